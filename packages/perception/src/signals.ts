import { z } from "zod";

/** The conditions that senses and brains raise, and what each means. Saves hold their bits, so the list may only grow at its end. */
export const SIGNAL_MEANINGS = {
  SeeEnemy: "Its enemy is in view",
  SeeDislike: "Someone that it dislikes is in view",
  SeeHate: "Someone that it is hostile to is in view",
  SeeNemesis: "A nemesis is in view",
  SeeFear: "Someone that it fears is in view",
  SeePlayer: "An `Observer` is in view",
  HearSound: "It hears a sound",
  HearDanger: "The best sound that it hears is `Danger`",
  Smell: "It smells something",
  SmellFood: "It smells meat or a carcass, and is hungry",
  NewEnemy: "It has just chosen, recalled or been given its enemy",
  Occluded: "Something blocks the line to its enemy",
  EnemyDead: "Its enemy is dead or gone, or may no longer be attacked",
  TooFar: "Its enemy is `farRange` away or more",
  EnemyFacingMe: "It is in its enemy's view cone",
  CanRange1: "It could make its first ranged attack",
  CanRange2: "It could make its second",
  CanMelee1: "It could make its first melee attack",
  CanMelee2: "It could make its second",
  LightDamage: "It has just been hit",
  HeavyDamage: "It has just been hit for `heavyDamage` or more",
  NoAmmo: "Its magazine is empty",
  NoFire: "A squadmate was in the way of its shot",
  Provoked: "Its behaviour has said so",
  Moving: "It is on its way somewhere",
  Landed: "It has just touched down",
  TaskFailed: "A task has failed",
  ScheduleDone: "Its schedule has run to the end",
} as const;

type SignalName = keyof typeof SIGNAL_MEANINGS;
const NAMES = Object.keys(SIGNAL_MEANINGS) as SignalName[];

export const Signal = Object.fromEntries(NAMES.map((name, bit) => [name, 1 << bit])) as Readonly<
  Record<SignalName, number>
>;

/** Each holds when any of its parts does. */
export const SignalGroup = {
  Damage: Signal.LightDamage | Signal.HeavyDamage,
  CanRange: Signal.CanRange1 | Signal.CanRange2,
  CanMelee: Signal.CanMelee1 | Signal.CanMelee2,
  CanAttack: Signal.CanRange1 | Signal.CanRange2 | Signal.CanMelee1 | Signal.CanMelee2,
} as const;

export const SIGHTINGS = Signal.SeeDislike | Signal.SeeHate | Signal.SeeNemesis | Signal.SeeFear | Signal.SeePlayer;

const MASKS: Readonly<Record<string, number>> = { ...Signal, ...SignalGroup };

/** The name of a condition or of a group of them, given as its bits. */
export const signalField: z.ZodType<number> = z.enum(Object.keys(MASKS) as [string]).transform((name) => MASKS[name]);

export function signalNames(mask: number): string[] {
  return NAMES.filter((name) => mask & Signal[name]);
}
