// Kinds of ground, and what each means to a body. A set of kinds is a mask, with a bit for each kind's index.
import { meetsNeed, PathFlag } from "../path-flags.js";

/** Their indices run from 1. Index 0 is plain floor. */
export const MOST_GROUND_KINDS = 30;
/** In place of the kinds that stop a body, for one that flies. None does, and neither does void within a grid. */
export const FLIES = 1;
/** What a metre costs a body on ground that it keeps off, once it is there: so much that it takes about the shortest way out. */
const STRANDED_COST = 50;

/** A prototype's `Ground`. The fields' names are part of the save format. */
export interface GroundKind {
  readonly id: string;
  /** Multiplies the speed of whoever has its centre there. */
  readonly speed: number;
  /** Of a metre of path. It is at least 1, so a straight line is still a lower bound. */
  readonly cost: number;
  /** Each second. */
  readonly damage: number;
  /** The `PathFlag` without which it stops a body as a wall does, or 0. */
  readonly needs: number;
  /** Whether paths, steering and shoves keep off it. A player may still walk onto it. */
  readonly avoid: boolean;
}

export const PLAIN_FLOOR: GroundKind = { id: "", speed: 1, cost: 1, damage: 0, needs: 0, avoid: false };

/** A prototype's own costs, by the id of a kind. They replace its `cost` and `avoid`, but not what it needs. */
export type GroundCosts = Readonly<Record<string, number | "avoid">>;
export const NO_GROUND_COSTS: GroundCosts = {};

/** The kinds as one agent profile sees them. */
export interface GroundView {
  /** By kind: what a metre costs, or Infinity. */
  readonly costs: readonly number[];
  /** The kinds that it keeps off, and so where no path of its ends; or `FLIES`. */
  readonly avoided: number;
  /** The kinds that cost Infinity. They are the avoided ones, unless it is stranded. */
  readonly closed: number;
  /** The others that cost more than 1. */
  readonly weighted: number;
}

/** Whether a mask has a kind. None has plain floor. */
export function hasKind(mask: number, kind: number): boolean {
  return (mask & ~FLIES & (1 << kind)) !== 0;
}

/** What a metre of a kind costs one with these `PathFlag` bits, or Infinity if it keeps off. */
export function costOfGround(kind: GroundKind, flags: number, own: GroundCosts): number {
  if (flags & PathFlag.Fly) return 1;
  const cost = Object.hasOwn(own, kind.id) ? own[kind.id] : kind.avoid ? "avoid" : kind.cost;
  return cost === "avoid" || !meetsNeed(flags, kind.needs) ? Infinity : cost;
}

/** The kinds that it keeps off; or `FLIES`. */
export function avoidedKinds(kinds: readonly GroundKind[], flags: number, own: GroundCosts): number {
  let avoided = flags & PathFlag.Fly ? FLIES : 0;
  for (let kind = 1; kind < kinds.length; kind++)
    if (costOfGround(kinds[kind], flags, own) === Infinity) avoided |= 1 << kind;
  return avoided;
}

export function groundViewOf(kinds: readonly GroundKind[], flags: number, own: GroundCosts): GroundView {
  const costs = new Array<number>(MOST_GROUND_KINDS + 1).fill(1);
  let [closed, weighted] = [0, 0];
  for (let kind = 1; kind < kinds.length; kind++) {
    const cost = costOfGround(kinds[kind], flags, own);
    costs[kind] = cost === Infinity && flags & PathFlag.Stranded ? STRANDED_COST : cost;
    if (costs[kind] === Infinity) closed |= 1 << kind;
    else if (costs[kind] > 1) weighted |= 1 << kind;
  }
  return { costs, avoided: avoidedKinds(kinds, flags, own), closed, weighted };
}
