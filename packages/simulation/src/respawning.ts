import { defineComponent } from "@populace/content";
import { CommandError, Component, type Digest, type Entity, Life, NO_ENTITY, Transforms, Vitals } from "@populace/core";
import { Fixtures, Terrain, tileAt, tileUnder } from "@populace/navigation";
import { z } from "zod";
import { type Origin, Spawner } from "./spawner.js";

interface Pending {
  readonly due: number;
  readonly origin: Origin;
  readonly isFurniture: boolean;
  readonly isAnchored: boolean;
}

/** Replaces the dead and the destroyed with new entities, where they first stood. One despawned alive stays away. */
export class Respawning extends Component {
  readonly after: Float64Array = this.floats();
  /** The tick at which a corpse is cleared away, or 0 for the living. */
  private readonly dueAt = this.integers();

  private pending: Pending[] = [];
  private readonly vitals = this.world.use(Vitals);
  private readonly spawner = this.world.use(Spawner);

  run(): void {
    const { world, dueAt } = this;
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (this.vitals.life[entity] !== Life.Dead) continue;
      dueAt[entity] ||= world.tick + world.ticks(this.after[entity]);
      if (world.tick >= dueAt[entity]) world.destroy(entity);
    }
    if (!this.pending.some(({ due }) => due <= world.tick)) return;
    const ready = this.pending.filter(({ due }) => due <= world.tick);
    this.pending = this.pending.filter(({ due }) => due > world.tick);
    for (const pending of ready) this.revive(pending);
  }

  /** The prototypes of those that are yet to come back. */
  awaited(): string[] {
    return this.pending.map(({ origin }) => origin.prototype.id);
  }

  override digest(digest: Digest): void {
    super.digest(digest);
    for (const { due, origin } of this.pending) digest.text(`${due} ${origin.prototype.id} ${origin.x} ${origin.y}`);
  }

  protected override removed(entity: Entity): void {
    const { world, spawner } = this;
    const origin = spawner.origins[entity];
    if (!origin || this.vitals.life[entity] !== Life.Dead || !world.use(Transforms).has[entity]) return;
    this.pending.push({
      due: this.dueAt[entity] || world.tick + world.ticks(this.after[entity]),
      origin,
      isFurniture: spawner.furniture.has(entity),
      isAnchored: world.use(Fixtures).has[entity] === 1,
    });
  }

  private revive({ origin: { prototype, x, y, options }, isFurniture, isAnchored }: Pending): void {
    const { spawner, world } = this;
    try {
      const grid = spawner.floorAt(x, y);
      const tile = tileAt(grid, ...tileUnder(grid, x, y));
      const isReplaced = world
        .use(Terrain)
        .anchoredAt(grid, tile)
        .some((other) => world.prototypes[other] === prototype.id);
      if (isAnchored && isReplaced) return;
      const entity = spawner.spawn(spawner.prototype(prototype.id), x, y, options, grid);
      if (isFurniture) spawner.furniture.add(entity);
      world.events.emit("spawned", entity, { proto: prototype.id });
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      world.events.emit("respawnFailed", NO_ENTITY, { proto: prototype.id, reason: error.message });
    }
  }
}

export const respawnComponent = defineComponent({
  name: "Respawn",
  summary: "`after` this many seconds dead or destroyed, it is replaced by a new entity where it was spawned.",
  fields: { after: z.number().min(0).max(86_400).default(5) },
  add(world, entity, { after }) {
    const respawning = world.use(Respawning);
    respawning.add(entity);
    respawning.after[entity] = after;
  },
  update(world, entity, { after }) {
    world.use(Respawning).after[entity] = after;
  },
});
