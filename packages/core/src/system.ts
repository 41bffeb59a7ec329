import type { World } from "./world.js";

/** The order of a tick. Within a phase, systems run in the order that their features list them. */
export const PHASES = ["navigation", "senses", "brains", "steering", "movement", "rules"] as const;

export type Phase = (typeof PHASES)[number];

export interface System {
  readonly name: string;
  readonly phase: Phase;
  run(world: World): void;
}
