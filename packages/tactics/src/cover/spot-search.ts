import { Keys, type Npc } from "@populace/behavior";
import { Overlaps, type Place, Store } from "@populace/core";
import { type SpotWalk, Surfaces } from "@populace/navigation";

const AT_SPOT_METRES = 0.2;

/** Says which spots will do. */
export interface SpotFilter {
  /** The spot on offer is `walk.spot`. */
  accepts(walk: SpotWalk): boolean;
  /** True once it knows that no spot will do, which ends the search. */
  readonly hasGivenUp?: boolean;
}

/** Offers a filter the spots on an NPC's surface that it can walk to, nearest first. It changes nothing in the world. */
export class SpotSearch extends Store {
  private readonly surfaces = this.reads(Surfaces);
  private readonly overlaps = this.reads(Overlaps);

  /** Where the NPC starts from, which in a plan is where it will be by then. Undefined if it is off the map or cannot move. */
  startOf({ blackboard, bodies, eid }: Npc): Place | undefined {
    const from = blackboard.point(Keys.OwnerCoordinates);
    return from && this.surfaces.of(from) && bodies.speed[eid] > 0 ? from : undefined;
  }

  /** The nearest spot that the filter accepts, within a walk of so many metres. `rival` is for `isRivalNearer`. */
  nearest(npc: Npc, from: Place, metres: number, filter: SpotFilter, rival?: Place): Place | undefined {
    const racing = rival && !this.overlaps.separates(from.surface, rival.surface) ? rival : undefined;
    const walk = this.surfaces.of(from)?.walkFrom(from, npc.agentProfiles.of(npc.eid), racing);
    while (!filter.hasGivenUp && walk?.next(metres)) {
      // The graph has the last word: it trails the terrain, and knows which side of a thin door the NPC is on.
      if (filter.accepts(walk) && walk.isStandingRoom() && npc.canReach(walk.spot, AT_SPOT_METRES)) return walk.spot;
    }
    return undefined;
  }
}
