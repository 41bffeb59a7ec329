import { Blackboards, Keys } from "@populace/behavior";
import { type Entity, Factions, type Place, PointSet, Store, separationOf } from "@populace/core";
import { Rays } from "@populace/navigation";
import { type Blast, Missiles } from "../grenades/missiles.js";

/** The longest that an NPC takes to react. */
const LOOK_SECONDS = 0.1;
/** A grenade with longer to go is no reason to run yet. */
const HEEDED_SECONDS = 5;

/** The blasts that are about to come, and who knows of them. */
export class Blasts extends Store {
  /** What `upcoming` gave at the last `look`, which is good for that tick alone. */
  all: readonly Blast[] = [];
  /** NPCs look out for danger once in so many ticks. */
  readonly lookTicks: number = this.world.ticks(LOOK_SECONDS);
  private readonly points = new PointSet();
  private largestRadius = 0;

  private readonly missiles = this.reads(Missiles);
  private readonly rays = this.reads(Rays);
  private readonly factions = this.reads(Factions);
  private readonly blackboards = this.reads(Blackboards);

  get isLookDue(): boolean {
    return this.world.tick % this.lookTicks === 0;
  }

  look(): void {
    this.all = this.upcoming();
    if (this.all.length === 0) return;
    this.points.fillWith(this.all.map(({ centre }) => centre));
    this.largestRadius = this.all.reduce((most, { radius }) => Math.max(most, radius), 0);
  }

  upcoming(): Blast[] {
    const { world } = this;
    const latest = world.tick + world.ticks(HEEDED_SECONDS);
    return this.missiles.blasts().filter(({ burstsAt }) => burstsAt <= latest);
  }

  /** The thrower's friends know of a grenade from the throw, and others once it has landed. */
  isHeeded({ thrower, isPlain }: Blast, entity: Entity): boolean {
    const isKnown = isPlain || thrower === entity || this.factions.isFriendly(entity, thrower);
    return isKnown && this.blackboards.read(entity, Keys.AvoidsGrenades) !== false;
  }

  /** Whether it would hurt someone at that place, if it carried `margin` metres further. */
  reaches({ centre, radius }: Blast, place: Place, margin: number): boolean {
    return separationOf(centre, place) < radius + margin && this.rays.trace(centre, place) > 1;
  }

  /** Those that the entity knows of, and that are within so many metres of reaching it. */
  near(entity: Entity, place: Place, metres: number): Blast[] {
    const known: Blast[] = [];
    for (const item of this.points.itemsNear(place.x, place.y, this.largestRadius + metres)) {
      const blast = this.all[item];
      if (separationOf(blast.centre, place) < blast.radius + metres && this.isHeeded(blast, entity)) known.push(blast);
    }
    return known;
  }
}
