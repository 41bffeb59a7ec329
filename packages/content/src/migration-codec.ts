import type { Component, Entity, StoreClass, World } from "@populace/core";
import type { z } from "zod";

/**
 * State that an NPC, or a thing that it carries, takes to another world. All else starts anew there, from the
 * prototype. `party` is the NPC and then all that it carries, in the same order on both sides.
 */
export interface MigrationCodec<T = unknown> {
  /** Part of the stored format. */
  readonly name: string;
  /** Only its members pack this. */
  readonly component: StoreClass<Component>;
  readonly schema: z.ZodType<T>;
  /** Plain JSON data. It must leave the run as it was. */
  pack(world: World, entity: Entity, party: readonly Entity[]): T;
  /** The prototype may be another there, and so lack the component. */
  unpack(world: World, entity: Entity, packed: T, party: readonly Entity[]): void;
}

export function defineMigrationCodec<T>(codec: MigrationCodec<T>): MigrationCodec {
  return codec;
}
