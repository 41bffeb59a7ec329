import { NO_ENTITY } from "../ecs/handle.js";
import type { Store } from "../ecs/store.js";
import type { World } from "../ecs/world.js";
import { Digest } from "./digest.js";
import { Loading, Saving } from "./saving.js";

/** All of a world between two ticks, as named plain data that shares nothing changeable with it. */
export interface WorldState {
  readonly seed: number;
  readonly tickRate: number;
  readonly capacity: number;
  readonly tick: number;
  /** The last public id given out. */
  readonly lastId: number;
  /** From the world's own random stream. */
  readonly draws: number;
  readonly entities: {
    readonly id: Float64Array;
    readonly proto: readonly string[];
    readonly name: readonly (string | null)[];
    readonly draws: Float64Array;
  };
  /** By each store's `savedAs`. */
  readonly sections: Readonly<Record<string, unknown>>;
  readonly shared: Readonly<Record<string, unknown>>;
  /** Sections that the hash leaves out. */
  readonly unhashed: Readonly<Record<string, unknown>>;
}

const storesOf = (world: World): Store[] => [...world.stores.all] as Store[];

/** A world's state, of which all that can change has been copied. The rest of the work can be done while the world runs on. */
export class Capture {
  readonly tick: number;
  /** Dropped at the end, as it holds on to the world. */
  private saving: Saving | undefined;
  private readonly state: WorldState;

  constructor(world: World) {
    this.tick = world.tick;
    this.saving = new Saving(world);
    this.state = copyWorld(world, this.saving);
  }

  /** Does a little of the work, and says whether there was any left. */
  step(): boolean {
    if (!this.saving?.step()) this.saving = undefined;
    return this.saving !== undefined;
  }

  /** Does all that is left. */
  finish(): WorldState {
    while (this.step());
    return this.state;
  }
}

export function captureWorld(world: World): WorldState {
  return new Capture(world).finish();
}

function copyEntities(world: World, saving: Saving): WorldState["entities"] {
  const all = world.entities().slice();
  const [prototypes, names] = [world.prototypes.slice(), world.names.slice()];
  const draws = world.random.draws.slice(0, world.highestEntity + 1);
  const entities = {
    id: saving.idsOf(all),
    proto: [] as string[],
    name: [] as (string | null)[],
    draws: new Float64Array(all.length),
  };
  saving.laterInSlices(all.length, (first, end) => {
    for (let i = first; i < end; i++) {
      entities.proto.push(prototypes[all[i]]);
      entities.name.push(names[all[i]] ?? null);
      entities.draws[i] = draws[all[i]];
    }
  });
  return entities;
}

function copyWorld(world: World, saving: Saving): WorldState {
  const { seed, tickRate, capacity, tick, spawned, random } = world;
  const entities = copyEntities(world, saving);
  const [sections, unhashed]: Record<string, unknown>[] = [{}, {}];
  // In the order of their names, so that no reshuffling of the code changes a hash.
  for (const store of storesOf(world).sort((a, b) => ((a.savedAs ?? "") < (b.savedAs ?? "") ? -1 : 1))) {
    const stored = store.save?.(saving);
    if (stored === undefined) continue;
    const into = store.unhashed ? unhashed : sections;
    if (store.savedAs === undefined || store.savedAs in into)
      throw new Error(`${store.constructor.name} needs a \`savedAs\` of its own`);
    into[store.savedAs] = stored;
  }
  return {
    seed,
    tickRate,
    capacity,
    tick,
    lastId: spawned,
    draws: random.draws[NO_ENTITY],
    entities,
    sections,
    shared: saving.release(),
    unhashed,
  };
}

/** Fills a world that has its stores and nothing else. Throws a `RangeError` that names what does not fit. */
export function restoreWorld(world: World, state: WorldState): void {
  const { id, proto, name, draws } = state.entities;
  const sections = { ...state.sections, ...state.unhashed };
  const stores = storesOf(world);
  const unknown = Object.keys(sections).find((section) => !stores.some(({ savedAs }) => savedAs === section));
  if (unknown !== undefined) throw new RangeError(`it holds "${unknown}", which no feature of this program reads`);
  world.tick = state.tick;
  world.random.draws[NO_ENTITY] = state.draws;
  for (let i = 0; i < id.length; i++) {
    world.spawned = id[i] - 1;
    world.random.draws[world.create(proto[i], name[i] ?? undefined)] = draws[i];
  }
  world.spawned = state.lastId;
  const loading = new Loading(world, state.shared);
  for (const store of stores) {
    const stored = store.savedAs === undefined ? undefined : sections[store.savedAs];
    try {
      if (stored !== undefined) store.restore?.(stored as never, loading);
      store.restored?.();
    } catch (error) {
      throw new RangeError(`its section "${store.savedAs}" cannot be read: ${(error as Error).message}`, {
        cause: error,
      });
    }
  }
}

function hashState({ capacity: _capacity, unhashed: _unhashed, ...state }: WorldState): string {
  const digest = new Digest();
  digest.data(state);
  return digest.toString();
}

/** Of all that a save would hold. */
export function hashWorld(world: World): string {
  return hashState(captureWorld(world));
}

/** A hash of the names that a world can save. Two programs that differ in it may hash one and the same run differently. */
export function shapeOf(world: World): string {
  const digest = new Digest();
  const names = storesOf(world).flatMap((store) =>
    store.savedAs ? [store.savedAs, ...(store.columnNames?.() ?? [])].join() : [],
  );
  digest.data(names.sort());
  return digest.toString();
}
