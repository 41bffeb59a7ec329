import type { Npc } from "@populace/behavior";
import type { Place } from "@populace/core";
import { BODY_METRES } from "@populace/navigation";
import type { Squads } from "../squads/squads.js";

/** Where an NPC's squadmates stand, and where they are running to. */
export class SquadPlaces {
  /** x, y, z, x, y, z… Each mate has two places, which are the same for one that is not going anywhere. */
  private readonly places: number[] = [];
  private count = 0;

  constructor(private readonly squads: Squads) {}

  gather({ eid, transforms, steering }: Npc): void {
    const { places } = this;
    const { x, y, z } = transforms;
    this.count = 0;
    for (const mate of this.squads.membersWith(eid)) {
      if (mate === eid || transforms.areSeparated(eid, mate)) continue;
      places[this.count++] = x[mate];
      places[this.count++] = y[mate];
      places[this.count++] = z[mate];
      places[this.count++] = steering.has[mate] ? steering.goalX[mate] : x[mate];
      places[this.count++] = steering.has[mate] ? steering.goalY[mate] : y[mate];
      places[this.count++] = steering.has[mate] ? steering.goalZ[mate] : z[mate];
    }
  }

  anyWithin(spot: Place, metres: number): boolean {
    const { places } = this;
    for (let at = 0; at < this.count; at += 3) {
      const dx = places[at] - spot.x;
      const dy = places[at + 1] - spot.y;
      if (dx * dx + dy * dy < metres * metres && Math.abs(places[at + 2] - spot.z) < BODY_METRES) return true;
    }
    return false;
  }

  /** Whether one stands in the corridor that runs from the spot towards the target, and on without end. */
  anyInCorridor(spot: Place, target: Place, halfWidth: number): boolean {
    const { places } = this;
    const dx = target.x - spot.x;
    const dy = target.y - spot.y;
    const reach = halfWidth * Math.sqrt(dx * dx + dy * dy);
    for (let at = 0; at < this.count; at += 6) {
      const toX = places[at] - spot.x;
      const toY = places[at + 1] - spot.y;
      const share = (toX * dx + toY * dy) / (dx * dx + dy * dy);
      const isLevel = Math.abs(places[at + 2] - spot.z - share * (target.z - spot.z)) < BODY_METRES;
      if (share > 0 && isLevel && Math.abs(toX * dy - toY * dx) < reach) return true;
    }
    return false;
  }
}
