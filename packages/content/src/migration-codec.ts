import type { Component, Entity, StoreClass, World } from "@populace/core";
import type { z } from "zod";

/**
 * State that an NPC, or an item that it carries, takes to another world. Everything else is made afresh there from the
 * prototype. `party` is the NPC and then its items, in the same order in both worlds.
 */
export interface MigrationCodec<T = unknown> {
  /** Part of the stored format. */
  readonly name: string;
  /** Only entities with this component pack this state. */
  readonly component: StoreClass<Component>;
  /** Whether one without the component packs all the same. */
  packsWithout?(world: World, entity: Entity): boolean;
  /** A player's next body gets this state from the one that died. */
  readonly outlastsDeath?: boolean;
  readonly schema: z.ZodType<T>;
  /** Returns plain JSON data, and must not change the world. */
  pack(world: World, entity: Entity, party: readonly Entity[]): T;
  /** The other world's prototype may differ, so the entity may lack the component. */
  unpack(world: World, entity: Entity, packed: T, party: readonly Entity[]): void;
}

export function defineMigrationCodec<T>(codec: MigrationCodec<T>): MigrationCodec {
  return codec;
}
