import { columnComponent } from "@populace/content";
import {
  CommandError,
  Component,
  type Entity,
  Life,
  NO_ENTITY,
  type Place,
  placeOf,
  Store,
  Transforms,
  Vitals,
} from "@populace/core";
import { Carried, Litter, spawnedEvent } from "@populace/gameplay";
import { Fixtures, Ground, Surfaces } from "@populace/navigation";
import { z } from "zod";
import { respawnFailedEvent } from "../events.js";
import { Origins, type SpawnSettings } from "./origins.js";
import { Spawner } from "./spawner.js";

const RETRY_SECONDS = 1;

/** The fields' names are part of the save format. */
interface Pending extends Place {
  readonly due: number;
  readonly proto: string;
  readonly options: SpawnSettings | undefined;
  readonly isFurniture: boolean;
  readonly isAnchored: boolean;
  /** Why the last try failed. */
  readonly failure?: string;
}

/** Those that are gone, and are yet to come back. */
export class RespawnQueue extends Store {
  override readonly savedAs = "respawnQueue";
  pending: Pending[] = [];
  private readonly spawner = this.writes(Spawner);
  private readonly surfaces = this.reads(Surfaces);
  private readonly origins = this.writes(Origins);

  run(): void {
    const { tick } = this.world;
    if (!this.pending.some(({ due }) => due <= tick)) return;
    const ready = this.pending.filter(({ due }) => due <= tick);
    this.pending = this.pending.filter(({ due }) => due > tick);
    for (const pending of ready) this.revive(pending);
  }

  override save(): Pending[] | undefined {
    return this.pending.length > 0 ? [...this.pending] : undefined;
  }

  override restore(pending: readonly Pending[]): void {
    this.pending = [...pending];
  }

  private revive(pending: Pending): void {
    const { proto, options, isFurniture, isAnchored } = pending;
    const { world } = this;
    try {
      const at = this.surfaces.needFloor(this.surfaces.resolve(pending));
      const anchored = this.surfaces.of(at)?.fixturesAt(at) ?? [];
      if (isAnchored && anchored.some((other) => world.prototypes[other] === proto)) return;
      const entity = this.spawner.spawn(this.spawner.prototype(proto), placeOf(at), options);
      this.origins.furniture[entity] = +isFurniture;
      world.events.emit(spawnedEvent, entity, { proto });
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      const reason = error.message;
      if (reason !== pending.failure) world.events.emit(respawnFailedEvent, NO_ENTITY, { proto, reason });
      if (this.stillHasPlace(pending))
        this.pending.push({ ...pending, due: world.tick + world.ticks(RETRY_SECONDS), failure: reason });
    }
  }

  /** Everything goes with its grid, and a part of the map goes with its tile. */
  private stillHasPlace(pending: Pending): boolean {
    const place = this.surfaces.resolve(pending);
    const ground = this.surfaces.of(place)?.groundAt(place);
    return pending.isFurniture ? ground === Ground.Floor : ground !== undefined;
  }
}

/** Replaces the dead and the destroyed with new entities, where they first stood. One despawned alive stays away. */
export class Respawning extends Component {
  readonly savedAs = "respawning";
  readonly after: Float64Array = this.floats("after");
  /** The tick at which a corpse is cleared away, or 0 for the living. */
  private readonly dueAt = this.integers("dueAt");

  private readonly vitals = this.reads(Vitals);
  private readonly origins = this.reads(Origins);
  private readonly queue = this.writes(RespawnQueue);
  private readonly transforms = this.reads(Transforms);
  private readonly carried = this.reads(Carried);
  private readonly litter = this.writes(Litter);
  private readonly fixtures = this.reads(Fixtures);

  run(): void {
    const { world, dueAt } = this;
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (this.vitals.life[entity] !== Life.Dead) continue;
      dueAt[entity] ||= world.tick + world.ticks(this.after[entity]);
      if (world.tick >= dueAt[entity]) world.destroy(entity);
    }
    this.queue.run();
  }

  protected override removed(entity: Entity): void {
    const { world, origins } = this;
    if (!origins.has[entity] || this.vitals.life[entity] !== Life.Dead || !this.transforms.has[entity]) {
      // It will never respawn, so it drops nothing more.
      for (const item of this.carried.loadOf(entity)) this.litter.liftTimeLimit(item);
      return;
    }
    this.queue.pending.push({
      due: this.dueAt[entity] || world.tick + world.ticks(this.after[entity]),
      proto: world.prototypes[entity],
      surface: origins.surface[entity],
      x: origins.x[entity],
      y: origins.y[entity],
      z: origins.z[entity],
      options: origins.options[entity],
      isFurniture: origins.furniture[entity] === 1,
      isAnchored: this.fixtures.has[entity] === 1,
    });
  }
}

export const respawnComponent = columnComponent(Respawning, {
  name: "Respawn",
  summary: "`after` this many seconds dead or destroyed, it is replaced by a new entity where it was spawned.",
  fields: {
    after: z.number().min(0).max(86_400).default(5),
    dropSeconds: z
      .number()
      .min(0)
      .default(120)
      .describe("How long the items that it is spawned with may lie on the floor, unless a player has had them."),
  },
  toColumns: ({ after }) => ({ after }),
});
