import { UsageError } from "@populace/core";
import {
  $internal,
  addComponent,
  entityExists,
  getId,
  type InternalWorld,
  observe,
  onRemove,
  removeComponent,
  type WorldContext,
} from "bitecs";

/**
 * The game's bitECS world, watched for the removal of chosen entities. `resetWorld` and `deleteWorld` call no observer, and
 * drop them all. They show only in that the world's tables have been replaced, or are gone.
 */
export class GameWorld {
  /** A component of the game's world, whose removal tells of the entity's. */
  readonly #tag = {};
  #tables: WorldContext["componentMap"] | undefined;
  #stopObserving: (() => void) | undefined;

  constructor(
    private readonly ecs: object,
    private readonly onRemoved: (entity: number) => void,
  ) {
    if (this.isDeleted) throw new UsageError("attach takes a world that createWorld of bitecs 0.4 has made");
    this.observeAgain();
  }

  get isDeleted(): boolean {
    return this.#context === undefined;
  }

  /** Whether it has been reset or deleted since `observeAgain`. */
  get wasEmptied(): boolean {
    return this.#context?.componentMap !== this.#tables;
  }

  observeAgain(): void {
    this.#tables = this.#context?.componentMap;
    this.#stopObserving = this.#tables && observe(this.ecs, onRemove(this.#tag), this.onRemoved);
  }

  /** The entity's id without its version, if the world has versions. */
  getId(entity: number): number {
    const index = this.#context?.entityIndex;
    return index?.versioning ? getId(index, entity) : entity;
  }

  needEntity(entity: number): void {
    if (this.isDeleted) throw new UsageError("the game's world has been deleted: attach the simulation to another");
    if (!entityExists(this.ecs, entity))
      throw new UsageError(`${entity} is no entity of the game's world: make it with addEntity first`);
  }

  watch(entity: number): void {
    addComponent(this.ecs, entity, this.#tag);
  }

  unwatch(entity: number): void {
    if (!this.wasEmptied && entityExists(this.ecs, entity)) removeComponent(this.ecs, entity, this.#tag);
  }

  close(): void {
    this.#stopObserving?.();
  }

  get #context(): WorldContext | undefined {
    return (this.ecs as Partial<InternalWorld> | undefined)?.[$internal];
  }
}
