import { type Entity, NO_ENTITY, type World } from "@populace/core";
import { Missiles } from "../grenades/missiles.js";
import type { Flight } from "./flights.js";
import { Projectiles } from "./projectiles.js";

export interface InFlight {
  /** The same object for as long as it flies. */
  readonly flight: Readonly<Flight>;
  readonly kind: "shot" | "thrown" | "grenade";
  /** The entity that flies, and the one that launched it. Either may be `NO_ENTITY`. */
  readonly body: Entity;
  readonly by: Entity;
}

/** All that is in the air. A grenade that has landed is not. */
export function inFlight(world: World): InFlight[] {
  const all = world
    .use(Projectiles)
    .flights.map((flight): InFlight => ({ flight, kind: "shot", body: NO_ENTITY, by: world.resolve(flight.shooter) }));
  for (const flight of world.use(Missiles).flights) {
    const [body, by] = [world.resolve(flight.body), world.resolve(flight.thrower)];
    if (body && flight.metresLeft > 0)
      all.push({ flight, kind: "burstsAt" in flight ? "grenade" : "thrown", body, by });
  }
  return all;
}
