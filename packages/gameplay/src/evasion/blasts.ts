import { Blackboards, Keys } from "@populace/behavior";
import { type Entity, Factions, gap, Overlaps, type Place, Store } from "@populace/core";
import { Rays } from "@populace/navigation";
import { type Blast, Missiles } from "../grenades/missiles.js";

/** A grenade with longer to go is no reason to run yet. */
const HEEDED_SECONDS = 5;

/** The blasts that are about to come, and who knows of them. */
export class Blasts extends Store {
  /** What `upcoming` gave as this tick began. */
  all: readonly Blast[] = [];

  private readonly missiles = this.reads(Missiles);
  private readonly rays = this.reads(Rays);
  private readonly overlaps = this.reads(Overlaps);
  private readonly factions = this.reads(Factions);
  private readonly blackboards = this.reads(Blackboards);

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
    if (gap(centre, place) >= radius + margin || this.overlaps.separates(centre.surface, place.surface)) return false;
    return this.rays.trace(centre, place) > 1;
  }

  /** Those that the entity knows of, and that are within so many metres of reaching it. */
  near(entity: Entity, place: Place, metres: number): Blast[] {
    return this.all.filter((blast) => gap(blast.centre, place) < blast.radius + metres && this.isHeeded(blast, entity));
  }
}
