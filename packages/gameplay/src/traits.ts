import { LoadedContent } from "@populace/behavior";
import { type ComponentDefinition, ContentError, type EntityPrototype } from "@populace/content";
import { type Entity, Store } from "@populace/core";
import type { z } from "zod";

/** A trait is a YAML component with no state: its fields are read from the prototype, with `Traits`, when they are needed. */
export function defineTrait<S extends z.ZodRawShape>(definition: {
  name: string;
  summary: string;
  fields: S;
  /** True if it is read only as an entity is spawned, so that a reload does not affect existing entities. */
  atSpawn?: boolean;
}): ComponentDefinition<z.output<z.ZodObject<S>>> {
  return { ...definition, add() {}, update: definition.atSpawn ? undefined : () => {} };
}

export class Traits extends Store {
  private readonly loaded = this.reads(LoadedContent);

  /** Undefined if there is none of that id, or it has errors. A reload replaces prototypes, so do not keep one. */
  prototype(id: string): EntityPrototype | undefined {
    try {
      return this.loaded.content.entity(id);
    } catch (error) {
      if (error instanceof ContentError) return undefined;
      throw error;
    }
  }

  /** The trait's fields, if the entity or the prototype with that id has it. */
  of<F>(trait: ComponentDefinition<F>, owner: Entity | string): F | undefined {
    const id = typeof owner === "string" ? owner : this.world.prototypes[owner];
    return this.prototype(id)?.components.find(({ definition }) => definition === trait)?.fields;
  }
}
