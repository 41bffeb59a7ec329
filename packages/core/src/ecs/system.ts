import type { None } from "../definitions/definition.js";
import type { StoreClasses, StoresOf } from "./stores.js";
import type { World } from "./world.js";

/** The order of a tick. Within a phase, systems run in the order that their features list them. */
export const PHASES = ["navigation", "senses", "brains", "steering", "movement", "rules"] as const;

export type Phase = (typeof PHASES)[number];

export interface System<Reads extends StoreClasses = StoreClasses, Writes extends StoreClasses = StoreClasses> {
  readonly name: string;
  readonly phase: Phase;
  readonly reads?: Reads;
  /** It may also change whatever these stores say that they write. */
  readonly writes?: Writes;
  /** Runs once a tick, with the stores that are named above. */
  update(stores: StoresOf<Reads & Writes>, world: World): void;
}

export function defineSystem<Reads extends StoreClasses = None, Writes extends StoreClasses = None>(
  system: System<Reads, Writes>,
): System {
  return system as System;
}
