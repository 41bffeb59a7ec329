import type { Key } from "@populace/content";
import type { Command } from "@populace/core";
import { Blackboards } from "./blackboards.js";
import { describeValue, fromConsole } from "./value.js";

export const setCommand: Command = {
  name: "set",
  parameters: "ENTITY KEY VALUE…",
  summary: "Stores a number, true, false, a point (X Y), an entity or text on a blackboard; null removes the key",
  changesWorld: true,
  completions(world) {
    const { keys } = world.use(Blackboards);
    return { KEY: Array.from({ length: keys.size }, (_, key) => keys.name(key as Key)) };
  },
  run(args, { world }) {
    const entity = args.entity(0);
    const blackboards = world.use(Blackboards);
    const { keys } = blackboards;
    const name = args.words[1];
    const text = args.words.slice(2).join(" ");
    const known = keys.find(name);
    const kind = known === undefined ? "any" : keys.kind(known);
    const value = text === "null" ? undefined : fromConsole(world, name, kind, text);
    blackboards.write(entity, keys.slot(name), value);
    const outcome = value === undefined ? "removed" : `set to ${text}`;
    return {
      text: `${world.label(entity)}: ${name} ${outcome}${known === undefined ? " (no behaviour uses this key)" : ""}`,
      data: { id: world.serial[entity], key: name, value: value === undefined ? null : describeValue(value) },
    };
  },
};
