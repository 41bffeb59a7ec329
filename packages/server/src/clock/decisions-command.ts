import { type Command, table, type WorldEvent } from "@populace/core";
import type { Playhead } from "@populace/simulation";

/** The text stops here. The data does not. */
const MOST_ROWS = 40;

function rowOf({ tick, type, entity: _entity, name: _name, ...detail }: WorldEvent): string[] {
  const fields = Object.entries(detail).flatMap(([field, value]) => (value === null ? [] : `${field}=${value}`));
  return [`${tick}`, type, fields.join(" ")];
}

export function decisionsCommand({ decisions }: Playhead): Command {
  return {
    name: "decisions",
    parameters: "ENTITY [SINCE]",
    summary: "Lists what an NPC has decided, and what befell it, from a tick on",
    changesWorld: false,
    role: "viewer",
    run(args, { world }) {
      const id = /^#\d+$/.test(args.words[0]) ? Number(args.words[0].slice(1)) : world.serial[args.entity(0)];
      const since = args.words.length > 1 ? args.number(1) : 0;
      const events = decisions.of(id).filter(({ tick }) => tick >= since);
      return {
        text: events.length > 0 ? table(events.slice(-MOST_ROWS).map(rowOf)) : "none are kept",
        data: { id, revision: decisions.revision, events },
      };
    },
  };
}
