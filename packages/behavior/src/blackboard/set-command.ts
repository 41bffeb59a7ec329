import { defineCommand, field } from "@populace/content";
import { Overlaps } from "@populace/core";
import { LoadedContent } from "../loaded-content.js";
import { Blackboards } from "./blackboards.js";
import { describeValue, fromConsole } from "./value.js";

export const setCommand = defineCommand({
  name: "set",
  summary:
    "Stores a number, true, false, a point (X Y or X Y Z), an entity or text on a blackboard; null removes the key",
  fields: { entity: field.eid(), key: field.text(), value: field.words() },
  uses: { blackboards: Blackboards, loaded: LoadedContent },
  completions(world) {
    world.use(LoadedContent).content.readAll();
    return { KEY: world.use(Blackboards).keys.names };
  },
  run({ entity, key: name, value: words, blackboards, loaded }, { world }) {
    const { keys } = blackboards;
    const text = words.join(" ");
    if (keys.find(name) === undefined) loaded.content.readAll();
    const known = keys.find(name);
    const kind = known === undefined ? "any" : keys.kind(known);
    const value = text === "null" ? undefined : fromConsole(world, name, kind, text);
    blackboards.write(entity, keys.slot(name), value);
    const outcome = value === undefined ? "removed" : `set to ${text}`;
    return {
      text: `${world.label(entity)}: ${name} ${outcome}${known === undefined ? " (no behaviour uses this key)" : ""}`,
      data: {
        id: world.serial[entity],
        key: name,
        value: value === undefined ? null : describeValue(value, world.use(Overlaps)),
      },
    };
  },
});
