// The domain as data, from which our YAML, the peer's tree and the reference planner are all made.
import { Dice } from "../harness/dice.js";

export type Facts = Record<string, number | boolean>;
export type Test =
  readonly [key: string, relation: "<" | ">", value: number] | readonly [key: string, relation: "is", value: boolean];
export type Effect =
  readonly [key: string, change: "set", value: number | boolean] | readonly [key: string, change: "add", value: number];

export interface Primitive {
  readonly when: readonly Test[];
  readonly effect: Effect;
}

export interface Branch {
  readonly when: readonly Test[];
  readonly tasks: readonly string[];
}

export const ROOT = "Soldiering";
const SITUATIONS = 256;

/** No two have the same effect, so a plan can be read back from its operators. */
export const primitives: Readonly<Record<string, Primitive>> = {
  TakeCover: { when: [["CoverNear", "is", true]], effect: ["InCover", "set", true] },
  Heal: { when: [["Medkits", ">", 0]], effect: ["Stamina", "set", 100] },
  Flee: { when: [["EnemySeen", "is", true]], effect: ["EnemyDistance", "set", 40] },
  ThrowGrenade: { when: [["Grenades", ">", 0]], effect: ["Grenades", "add", -1] },
  Reload: { when: [["Magazines", ">", 0]], effect: ["Rounds", "set", 6] },
  Aim: { when: [["EnemyDistance", "<", 20]], effect: ["Stamina", "add", -1] },
  Fire: { when: [["Rounds", ">", 0]], effect: ["Rounds", "add", -1] },
  Advance: { when: [["EnemyDistance", ">", 10]], effect: ["EnemyDistance", "add", -10] },
  Charge: { when: [["EnemyDistance", "<", 12]], effect: ["EnemyDistance", "set", 1] },
  Strike: { when: [["EnemyDistance", "<", 2]], effect: ["Stamina", "add", -5] },
  Shout: { when: [], effect: ["HeardNoise", "set", true] },
  Investigate: { when: [["HeardNoise", "is", true]], effect: ["HeardNoise", "set", false] },
  Scavenge: { when: [["Magazines", "<", 1]], effect: ["Magazines", "add", 1] },
  Walk: { when: [], effect: ["InCover", "set", false] },
  Rest: { when: [], effect: ["Stamina", "add", 5] },
};

export const compounds: Readonly<Record<string, readonly Branch[]>> = {
  Soldiering: [
    { when: [["Stamina", "<", 30]], tasks: ["Recovering"] },
    { when: [["EnemySeen", "is", true]], tasks: ["Attacking"] },
    { when: [], tasks: ["Patrolling"] },
  ],
  Recovering: [
    { when: [["InCover", "is", true]], tasks: ["Heal"] },
    { when: [], tasks: ["TakeCover", "Heal"] },
    { when: [], tasks: ["Flee"] },
  ],
  Attacking: [
    { when: [["EnemyDistance", ">", 15]], tasks: ["ThrowGrenade", "TakeCover"] },
    { when: [["EnemyDistance", ">", 4]], tasks: ["Shooting"] },
    { when: [], tasks: ["Brawling"] },
    { when: [], tasks: ["Shout", "Advance"] },
  ],
  Shooting: [
    { when: [["Rounds", ">", 0]], tasks: ["Aim", "Fire"] },
    { when: [["Rounds", "<", 1]], tasks: ["Reload", "Aim", "Fire"] },
    { when: [], tasks: ["Advance", "Aim", "Fire"] },
  ],
  Brawling: [
    { when: [], tasks: ["Strike"] },
    { when: [], tasks: ["Charge", "Strike"] },
  ],
  Patrolling: [
    { when: [], tasks: ["Investigate", "Walk"] },
    { when: [["Rounds", "<", 1]], tasks: ["Scavenge", "Reload"] },
    { when: [], tasks: ["Walk", "Rest"] },
  ],
};

export function situations(): Facts[] {
  const dice = new Dice(5);
  return Array.from({ length: SITUATIONS }, () => ({
    Stamina: dice.below(100),
    Medkits: dice.below(2),
    EnemySeen: dice.chance(0.7),
    EnemyDistance: dice.below(35),
    Rounds: dice.below(3),
    Magazines: dice.below(2),
    Grenades: dice.below(2),
    InCover: dice.chance(0.3),
    CoverNear: dice.chance(0.5),
    HeardNoise: dice.chance(0.3),
  }));
}

export function holds(facts: Facts, [key, relation, value]: Test): boolean {
  if (relation === "is") return facts[key] === value;
  return relation === "<" ? Number(facts[key]) < value : Number(facts[key]) > value;
}

export function apply(facts: Facts, [key, change, value]: Effect): void {
  facts[key] = change === "add" ? Number(facts[key]) + value : value;
}
