import type { z } from "zod";
import { type Location, locate } from "../diagnostics/locations.js";
import { alternatives } from "../diagnostics/wording.js";
import { textField } from "./fields.js";
import type { Link } from "./reading.js";

export interface Reference<T> {
  readonly id: string;
  readonly at: Location;
  /** Set once all files are read, so a transform may keep the reference but must not read this. */
  readonly value: T;
  /** The `type` of the prototype that it resolved to. */
  readonly kind: string;
}

/** The id of a prototype of one of these kinds. An id that two of them have is an error. */
export function reference<T>(...kinds: string[]): z.ZodType<Reference<T>> {
  return idField(kinds, false, (link) => link.reference as Reference<T>);
}

/** An id that works even when no prototype has it. That is then only a warning. */
export function weakReference(kind: string): z.ZodType<string> {
  return idField([kind], true, (link) => link.reference.id);
}

function idField<T>(kinds: readonly string[], weak: boolean, result: (link: Link) => T): z.ZodType<T> {
  const expected = `the id of a prototype of type ${alternatives(kinds)}`;
  return textField({ expected, describe: () => ({ type: "id", kinds }) }, (node, { links }) => {
    const link = { kinds, weak, reference: { id: node.text, at: locate(node), value: undefined, kind: kinds[0] } };
    links.push(link);
    return result(link);
  });
}
