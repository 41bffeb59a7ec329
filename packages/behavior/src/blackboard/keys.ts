import type { Key, KeyKind } from "@populace/content";

/** The keys that the engine itself reads, with their defaults. They take the first slots, in this order. */
const BUILT_IN = {
  NavInteract: ["boolean", false],
  NavPry: ["boolean", false],
  NavSmash: ["boolean", false],
  NavClimb: ["boolean", false],
  NavJump: ["boolean", false],
  NavSwim: ["boolean", false],
  NavFly: ["boolean", false],
  Owner: ["entity"],
  OwnerCoordinates: ["coordinates"],
  CanMove: ["boolean"],
  Access: ["text"],
  ActiveHand: ["number"],
  ActiveHandFree: ["boolean"],
  ActiveItem: ["entity"],
  FreeHands: ["number"],
  Inventory: ["number"],
  Buckled: ["boolean", false],
  Pulled: ["boolean", false],
  InContainer: ["boolean", false],
  Target: ["entity"],
  FollowTarget: ["coordinates"],
  CurrentOrders: ["text"],
  CurrentOrderedTarget: ["entity"],
  Enemy: ["entity"],
  LastKnownPosition: ["coordinates"],
  BestSound: ["coordinates"],
  BestSoundRadius: ["number"],
  BestScent: ["coordinates"],
  LastAttacker: ["coordinates"],
  Disturbance: ["coordinates"],
  StoredPosition: ["coordinates"],
  Prisoner: ["boolean", false],
  NoTarget: ["boolean", false],
  AvoidsGrenades: ["boolean", true],
  AvoidsSnipers: ["boolean", true],
  WaitTillSeen: ["boolean", false],
  Gagged: ["boolean", false],
  Squad: ["text"],
  SquadLeader: ["boolean", false],
  Team: ["text"],
  Seeking: ["text"],
  Threat: ["coordinates"],
  TracePlans: ["boolean", false],
  Greed: ["number", 1],
  Aggression: ["number", 1],
  Caution: ["number", 1],
  Curiosity: ["number", 1],
  Loyalty: ["number", 1],
  BufferRange: ["number", 10],
  FollowCloseRange: ["number", 3],
  FollowRange: ["number", 7],
  IdleRange: ["number", 7],
  InteractRange: ["number", 1.5],
  MinimumIdleTime: ["number", 2],
  MaximumIdleTime: ["number", 7],
  MedibotInjectRange: ["number", 4],
  MeleeMissChance: ["number", 0.3],
  MeleeRange: ["number", 1],
  MovementRange: ["number", 1.5],
  MovementRangeClose: ["number", 0.2],
  RangedRange: ["number", 10],
  RotateSpeed: ["number", Number.MAX_VALUE],
  VisionRadius: ["number", 10],
  AggroVisionRadius: ["number"],
  ActiveItemWielded: ["boolean"],
  ActiveItemActivated: ["boolean"],
} as const satisfies Record<string, readonly [KeyKind, (number | boolean)?]>;

type KeyName = keyof typeof BUILT_IN;
export type Defaults = readonly (number | boolean | undefined)[];

const NAMES = Object.keys(BUILT_IN) as KeyName[];

export const Keys = Object.fromEntries(NAMES.map((name, slot) => [name, slot])) as Readonly<Record<KeyName, Key>>;
export const keySeeds: readonly (readonly [string, KeyKind])[] = NAMES.map((name) => [name, BUILT_IN[name][0]]);

/** By slot. */
export const DEFAULTS: Defaults = NAMES.map((name) => BUILT_IN[name].at(1) as number | boolean | undefined);

export function defaultsWith(changed: Partial<Record<KeyName, number>>): Defaults {
  return NAMES.map((name, slot) => changed[name] ?? DEFAULTS[slot]);
}
