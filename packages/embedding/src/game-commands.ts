import { type Arguments, type Command, CommandError, type World } from "@populace/core";
import { applyUpdate, Hosted, readUpdate } from "@populace/simulation";
import { WorldControls } from "./controls.js";
import type { AnyDefinition } from "./definitions.js";
import type { FieldData } from "./fields.js";
import { atOnce, schemaOf } from "./game-tags.js";
import type { Space } from "./space.js";
import { UsageError } from "./usage-error.js";

function readWord(args: Arguments, index: number, name: string, field: FieldData, world: World): unknown {
  const word = args.words[index];
  if (word === undefined) return field.default;
  if (field.type === "entity") return world.use(Hosted).refOf(world.serial[args.entity(index)]);
  const value =
    field.type === "number"
      ? args.number(index)
      : field.type === "boolean"
        ? ({ true: true, false: false }[word] ?? word)
        : word;
  const { error } = schemaOf(field).safeParse(value);
  if (error) throw new CommandError(`${name.toUpperCase()} cannot be "${word}": ${error.issues[0].message}`);
  return value;
}

/** The line is what is recorded, so what the command does is not recorded again. */
export function commandOf(definition: Extract<AnyDefinition, { defines: "command" }>, space: Space): Command {
  const { name, summary = "", readOnly = false } = definition;
  const fields = Object.entries((definition.fields ?? {}) as Record<string, FieldData>);
  const needed = fields.findLastIndex(([, field]) => field.default === undefined);
  return {
    name,
    summary,
    parameters: fields
      .map(([label], index) => (index > needed ? `[${label.toUpperCase()}]` : label.toUpperCase()))
      .join(" "),
    changesWorld: !readOnly,
    role: readOnly ? "viewer" : undefined,
    run(args, { world }) {
      const values = Object.fromEntries(
        fields.map(([label, field], index) => [label, readWord(args, index, label, field, world)]),
      );
      const controls = new WorldControls(
        () => world,
        space,
        (update) => {
          if (readOnly) throw new UsageError(`${name} is readOnly, and so may change nothing`);
          const read = readUpdate(update);
          return "problems" in read ? read.problems : applyUpdate(world, read.update);
        },
      );
      try {
        const text = atOnce(definition.run(values, controls), "run");
        return { text: typeof text === "string" ? text : "done" };
      } catch (error) {
        throw new CommandError(error instanceof Error ? error.message : String(error));
      }
    },
  };
}
