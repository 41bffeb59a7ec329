import type { Account } from "@populace/content";
import { Bodies, type Entity, type World } from "@populace/core";
import { meetsNeed, nameOfNeed, PathFlag } from "../path-flags.js";
import { AgentProfiles } from "../paths/agent-profiles.js";
import { type GroundKind, hasKind } from "./ground-kind.js";
import { GroundKinds } from "./ground-kinds.js";

/** As in "NavSwim". */
function keyOfNeed(needs: number): string {
  return `Nav${nameOfNeed(needs)?.replace(/^./, (first) => first.toUpperCase())}`;
}

/** Why one with these `PathFlag` bits keeps off a kind that it does keep off. */
export function whyAvoided({ needs, avoid, damage }: GroundKind, flags: number): string {
  if (!meetsNeed(flags, needs)) return `which needs ${keyOfNeed(needs)}`;
  if (!avoid) return "as its GroundCosts say";
  return damage > 0 ? `which does ${damage} damage a second` : "which has `avoid`";
}

/** What a body stands on, and what it keeps off. */
export function whyGround(world: World, entity: Entity): Account | undefined {
  const [{ all, hasAny }, profiles] = [world.use(GroundKinds), world.use(AgentProfiles)];
  const flags = profiles.flags[entity];
  if (!hasAny || !world.use(Bodies).has[entity]) return undefined;
  const under = profiles.groundUnder(entity);
  const avoided = all.filter((_, kind) => hasKind(profiles.avoidedBy(entity), kind));
  const { id, speed, damage } = all[under];
  const effects = [
    ...(speed === 1 ? [] : [`moves at ${Math.round(100 * speed)}% of its speed`]),
    ...(damage === 0 ? [] : [`is dealt ${damage} damage a second`]),
  ];
  const lines = [
    ...(flags & PathFlag.Fly ? ["It flies, so no ground bears on it."] : []),
    ...(under === 0 ? [] : [`It is on ${id}${effects.length > 0 ? `, where a body ${effects.join(" and ")}` : ""}.`]),
    ...avoided.map((kind) => `It keeps off ${kind.id}, ${whyAvoided(kind, flags)}.`),
  ];
  return { lines, data: { ground: { on: under === 0 ? null : id, avoids: avoided.map((kind) => kind.id) } } };
}
