import { LoadedContent } from "@populace/behavior";
import { type ComponentDefinition, ContentError, type EntityPrototype } from "@populace/content";
import type { World } from "@populace/core";
import type { z } from "zod";

/** Undefined if there is none of that id, or it has errors. A reload replaces prototypes, so do not keep one. */
export function findPrototype(world: World, id: string): EntityPrototype | undefined {
  try {
    return world.use(LoadedContent).content.entity(id);
  } catch (error) {
    if (error instanceof ContentError) return undefined;
    throw error;
  }
}

/** A component that is no state of its own: what its prototype says is looked up when it matters. */
export interface Trait<F> extends ComponentDefinition {
  /** Its fields in the prototype of that id, if that has it. */
  of(world: World, prototypeId: string): F | undefined;
}

export function defineTrait<S extends z.ZodRawShape>(definition: {
  name: string;
  summary: string;
  fields: S;
  /** True if it is looked up only as an entity is spawned, so that a reload does not reach the living. */
  atSpawn?: boolean;
}): Trait<z.output<z.ZodObject<S>>> {
  const trait: Trait<z.output<z.ZodObject<S>>> = {
    ...definition,
    add() {},
    update: definition.atSpawn ? undefined : () => {},
    of: (world, id) => findPrototype(world, id)?.components.find((listed) => listed.definition === trait)?.fields,
  };
  return trait;
}
