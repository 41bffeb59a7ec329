import { Blackboards, fromLiteral, mismatch, parseLiteral } from "@populace/behavior";
import { Domain, type PlanReport, planOnce } from "@populace/htn";
import { ROOM_TILES } from "../blank-worlds.js";
import { Spawner } from "../population/spawner.js";
import type { Simulation } from "../simulation.js";

/** Plans a compound for a lone NPC in the middle of `emptyRoom`, with values as they would be typed at a console. */
export function planAlone(
  { world }: Simulation,
  root: string,
  values: readonly (readonly [string, string])[],
): PlanReport {
  const spawner = world.use(Spawner);
  const blackboards = world.use(Blackboards);
  const entity = spawner.spawn(spawner.prototype("Walker"), spawner.floorAt(ROOM_TILES / 2, ROOM_TILES / 2));
  blackboards.add(entity);
  blackboards.defaults[entity] = world.use(Domain).get(root)?.defaults;
  for (const [name, text] of values) {
    const key = blackboards.keys.slot(name);
    // Any value will do for any key: often it is set only so that it exists.
    blackboards.write(entity, key, fromLiteral(parseLiteral(text), blackboards.keys.kind(key)));
  }
  const report = planOnce(world, entity, root);
  const { keys } = blackboards;
  const misfit = values
    .map(([name, text]) => mismatch(name, keys.kind(keys.slot(name)), parseLiteral(text)))
    .find(Boolean);
  return report.plan || misfit === undefined ? report : { problem: misfit, ...report };
}
