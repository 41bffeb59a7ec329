import type { World } from "@populace/core";
import { ScheduleBrains } from "./brains.js";
import { State } from "./prototypes.js";
import { ScheduleTable } from "./schedule-table.js";

/** Moves each brain over to content that has been loaded anew. Only one whose schedule or archetype changed starts afresh. */
export function rebindBrains(world: World): void {
  const brains = world.use(ScheduleBrains);
  const scheduleTable = world.use(ScheduleTable);
  for (const entity of brains.members().slice()) {
    if (brains.rebind(entity)) continue;
    brains.halt(entity);
    // Or it would die all over again.
    if (brains.state[entity] === State.Dead) brains.nextThinkAt[entity] = Infinity;
    brains.archetype[entity] = scheduleTable.archetypes.get(brains.archetype[entity]?.id ?? "");
  }
}
