import { type Guest, Guests } from "@populace/behavior";
import type { World } from "@populace/core";
import { ActionTable } from "./action-table.js";
import { Execution } from "./execution.js";
import type { Mind } from "./mind.js";
import { givePersonality, Minds } from "./minds.js";
import { Stacks } from "./stacks.js";

export function rebindMinds(world: World): void {
  const minds = world.use(Minds);
  for (const entity of minds.members().slice()) {
    const mind = minds.mind[entity];
    if (!mind) continue;
    rebindMind(world, mind, undefined);
    // If its prototype now names another role, `update` gives it a new mind.
    if (!world.use(ActionTable).roles.has(mind.role.id)) minds.remove(entity);
  }
}

/** Moves a mind over to content that has been loaded anew. Only the goals that can reach a change are given up. */
export function rebindMind(world: World, mind: Mind, guest: Guest | undefined): void {
  const actionTable = world.use(ActionTable);
  const entity = world.resolve(mind.owner);
  const before = mind.role;
  const role = actionTable.roles.get(before.id);
  const shunned = (each: Mind["role"] | undefined): string => Array.from(each?.without ?? [], ({ id }) => id).join();
  world.use(Guests).within(entity, guest, () => {
    const { run } = mind;
    const action = run && actionTable.actions.get(run.action.id);
    if (run && action?.fingerprint() === run.action.fingerprint()) run.action = action;
    else world.use(Execution).stop(mind, "interrupted");
    for (const pursuit of mind.pursuits.toReversed()) {
      const goal = actionTable.goals.get(pursuit.goal.id);
      const isWanted =
        goal && (role?.goals.includes(goal) || mind.errand?.goal.id === goal.id) && shunned(role) === shunned(before);
      if (!mind.pursuits.includes(pursuit)) continue;
      if (!isWanted || goal.fingerprint() !== pursuit.goal.fingerprint()) {
        world.use(Stacks).cancel(mind, pursuit, "reloaded");
        continue;
      }
      pursuit.goal = goal;
      for (const step of pursuit.stacks.flatMap(({ steps }) => steps)) step.use = actionTable.uses.need(step.use.id);
    }
  });
  if (!role) return;
  mind.role = role;
  givePersonality(world, entity, role, before);
}
