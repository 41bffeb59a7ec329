import type { Loading, Saving } from "../saving/saving.js";
import type { Entity } from "./handle.js";
import type { StoreClass, World } from "./world.js";

/**
 * One feature's share of a world's state, with the code that keeps it. A world makes one of each. A store asks for the
 * others that it needs as it is made, with `reads` and `writes`, and never in a tick.
 */
export abstract class Store {
  constructor(readonly world: World) {
    world.stores.register(this);
  }

  /** Drops what is held about an entity that is leaving. */
  forget?(entity: Entity): void;
  /** The name of its section in a save. A store that carries anything from one tick to the next needs one. */
  declare readonly savedAs?: string;
  /** Set for a section that the hash leaves out, such as one that tells where things were written. */
  declare readonly unhashed?: boolean;
  /** All that can affect a later tick, as plain data that is free of bitECS ids; or undefined if there is nothing. */
  save?(saving: Saving): unknown;
  /** Runs in a new world, after the stores that this one uses. */
  restore?(stored: never, loading: Loading): void;
  columnNames?(): string[];
  /** Runs after `restore`, also when the save has no section for it, to work out what follows from the state. */
  restored?(): void;

  /** Another store, whose saved state this one only looks at. */
  protected reads<S extends object>(type: StoreClass<S>): S {
    return this.world.stores.get(type);
  }

  /** Another store, whose saved state this one changes. */
  protected writes<S extends object>(type: StoreClass<S>): S {
    return this.world.stores.getForWriting(type);
  }
}
