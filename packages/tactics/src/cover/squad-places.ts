import type { Npc } from "@populace/behavior";
import type { Place } from "@populace/core";
import type { Squads } from "../squads/squads.js";

/** Where an NPC's squadmates stand, and where they are running to. */
export class SquadPlaces {
  /** x, y, x, y… Each mate has two places, which are the same for one that is not going anywhere. */
  private readonly places: number[] = [];
  private count = 0;

  constructor(private readonly squads: Squads) {}

  gather({ eid, transforms, steering }: Npc): void {
    const { places } = this;
    const { x, y } = transforms;
    this.count = 0;
    for (const mate of this.squads.membersWith(eid)) {
      if (mate === eid || transforms.areSeparated(eid, mate)) continue;
      places[this.count++] = x[mate];
      places[this.count++] = y[mate];
      places[this.count++] = steering.has[mate] ? steering.goalX[mate] : x[mate];
      places[this.count++] = steering.has[mate] ? steering.goalY[mate] : y[mate];
    }
  }

  anyWithin(spot: Place, metres: number): boolean {
    const { places } = this;
    for (let at = 0; at < this.count; at += 2) {
      const dx = places[at] - spot.x;
      const dy = places[at + 1] - spot.y;
      if (dx * dx + dy * dy < metres * metres) return true;
    }
    return false;
  }

  /** Whether one stands in the corridor that runs from the spot towards the target, and on without end. */
  anyInCorridor(spot: Place, target: Place, halfWidth: number): boolean {
    const { places } = this;
    const dx = target.x - spot.x;
    const dy = target.y - spot.y;
    const reach = halfWidth * Math.sqrt(dx * dx + dy * dy);
    for (let at = 0; at < this.count; at += 4) {
      const toX = places[at] - spot.x;
      const toY = places[at + 1] - spot.y;
      if (toX * dx + toY * dy > 0 && Math.abs(toX * dy - toY * dx) < reach) return true;
    }
    return false;
  }
}
