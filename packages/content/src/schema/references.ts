import type { z } from "zod";
import type { Location } from "../diagnostics/diagnostics.js";
import { alternatives } from "../diagnostics/wording.js";
import { locate, textOf } from "../yaml/node.js";
import { type Link, refuse } from "./reading.js";
import { fieldSchema } from "./schema-anatomy.js";

export interface Reference<T> {
  readonly id: string;
  readonly at: Location;
  /** Linked once all files are read, so a transform may keep the reference but not look through it. */
  readonly value: T;
  /** The `type` of the prototype that it resolved to. */
  readonly kind: string;
}

/** The id of a prototype of one of these kinds. An id that two of them have is an error. */
export function reference<T>(...kinds: string[]): z.ZodType<Reference<T>> {
  return idField(kinds, false, (link) => link.reference as Reference<T>);
}

/** An id that is useful even when no prototype has it, which is then only a warning. */
export function weakReference(kind: string): z.ZodType<string> {
  return idField([kind], true, (link) => link.reference.id);
}

function idField<T>(kinds: readonly string[], weak: boolean, result: (link: Link) => T): z.ZodType<T> {
  const expected = `the id of a prototype of type ${alternatives(kinds)}`;
  return fieldSchema<T>({
    expected,
    describe: () => ({ type: "id", kinds }),
    written: textOf,
    read(node, reading, label) {
      const id = textOf(node);
      if (id === undefined) return refuse(node, reading, label, `expected ${expected}`);
      const link = { kinds, weak, reference: { id, at: locate(node), value: undefined, kind: kinds[0] } };
      reading.links.push(link);
      return result(link);
    },
  });
}
