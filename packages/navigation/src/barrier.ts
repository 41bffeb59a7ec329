import { DEFAULT_SPEED, Intent } from "@populace/core";
import type { GroundCosts, GroundView } from "./grounds/ground-kind.js";
import { PathFlag } from "./path-flags.js";

export { meetsNeed, PathFlag } from "./path-flags.js";

/** All that searches know about a body. Bodies that are alike share one, and what is cached for it. */
export interface AgentProfile {
  readonly index: number;
  /** The body's radius, rounded up to an eighth of a tile: the step by which the half-widths of gaps differ. */
  readonly clearance: number;
  /** The side, in tiles, of the square of floor that it needs. */
  readonly size: number;
  readonly flags: number;
  readonly access: readonly string[];
  readonly groundCosts: GroundCosts;
  /** These three follow from the rest and the kinds of ground. `Navigation` replaces them when those change. */
  ground: GroundView;
  /** The number of the layer of each grid on which it is searched for, and of the one of single tiles on which its paths are smoothed. */
  layer: number;
  tileLayer: number;
  /** See `expectingShutDoors`. */
  readonly expectsShutDoors?: boolean;
}

/** The `clearance` of a body with this radius. */
export function clearanceOf(radius: number): number {
  return Math.ceil(radius * 8 - 1e-9) / 8;
}

/** All that searches know about an anchored entity. A time or health of 0 means that it cannot be done. */
export interface Barrier {
  readonly door: "none" | "shut" | "open";
  readonly locked: boolean;
  /** Any one of these opens the door. With none listed, anyone can. */
  readonly access: readonly string[];
  readonly pryTime: number;
  readonly climbTime: number;
  readonly health: number;
}

/** Costs are in metres: the detour that a body would rather walk. */
export const OPENING_COST = 0.5;
const SMASHING_COST = 10;
const SMASHING_COST_PER_HEALTH = 0.1;

const WAYS: readonly Intent[] = [Intent.Open, Intent.Climb, Intent.Pry, Intent.Smash];

/** The same profile, but that a door which it can open costs the same open as shut. What is built for it outlasts the door's moving. */
export function expectingShutDoors(agent: AgentProfile): AgentProfile {
  return { ...agent, expectsShutDoors: true };
}

function canOpen(door: Barrier, { flags, access }: AgentProfile): boolean {
  if (!(flags & PathFlag.Interact) || door.locked) return false;
  return door.access.length === 0 || door.access.some((tag) => access.includes(tag));
}

function costOfWay(way: Intent, barrier: Barrier, agent: AgentProfile): number {
  const { flags } = agent;
  if (way === Intent.Open && barrier.door === "shut" && canOpen(barrier, agent)) {
    return OPENING_COST;
  } else if (way === Intent.Climb && flags & PathFlag.Climb && barrier.climbTime > 0) {
    return OPENING_COST + barrier.climbTime * DEFAULT_SPEED;
  } else if (way === Intent.Pry && flags & PathFlag.Pry && barrier.pryTime > 0) {
    return 2 * OPENING_COST + barrier.pryTime * DEFAULT_SPEED;
  } else if (way === Intent.Smash && flags & PathFlag.Smash && barrier.health > 0) {
    return SMASHING_COST + barrier.health * SMASHING_COST_PER_HEALTH;
  }
  return Infinity;
}

/** The cheapest thing to do about a barrier. Searches and steering both ask here, so they cannot disagree. */
export function wayPast(barrier: Barrier, agent: AgentProfile): Intent | undefined {
  let best: Intent | undefined;
  let lowest = Infinity;
  for (const way of WAYS) {
    const cost = costOfWay(way, barrier, agent);
    if (cost < lowest) {
      lowest = cost;
      best = way;
    }
  }
  return best;
}

/** Infinity if the agent cannot pass. */
export function costPast(barrier: Barrier, agent: AgentProfile): number {
  if (barrier.door === "open") return agent.expectsShutDoors && canOpen(barrier, agent) ? OPENING_COST : 0;
  const way = wayPast(barrier, agent);
  return way === undefined ? Infinity : costOfWay(way, barrier, agent);
}
