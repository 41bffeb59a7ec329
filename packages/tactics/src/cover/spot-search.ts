import { Keys, type Npc } from "@populace/behavior";
import { type Place, Store, separationOf } from "@populace/core";
import { LINE_RADIUS, Portals, portalCost, type SpotWalk, Surfaces } from "@populace/navigation";

const AT_SPOT_METRES = 0.2;
/** A walk has come to a mouth when one of its spots is this near. */
const MOUTH_METRES = 1;
/** A search walks out from its start, and from the far ends of the nearest few portals and links. */
const MOST_LEGS = 5;

/** Says which spots will do. */
export interface SpotFilter {
  /** The spot on offer is `walk.spot`. */
  accepts(walk: SpotWalk): boolean;
  /** True once it knows that no spot will do, which ends the search. */
  readonly hasGivenUp?: boolean;
}

/** A place to walk out from, and the metres to it. */
interface Leg {
  readonly from: Place;
  readonly walked: number;
}

interface Search {
  readonly npc: Npc;
  readonly filter: SpotFilter;
  readonly rival: Place | undefined;
  /** The best spot so far; and the walk to it or, with none, the longest that will do. */
  best: Place | undefined;
  metres: number;
  readonly ahead: Leg[];
}

/** Offers a filter the spots that an NPC can walk to, also by the portals and links that it may take. It changes nothing in the world. */
export class SpotSearch extends Store {
  private readonly surfaces = this.reads(Surfaces);
  private readonly portals = this.reads(Portals);

  /** Where the NPC starts from, which in a plan is where it will be by then. Undefined if it is off the map or cannot move. */
  startOf({ blackboard, bodies, eid }: Npc): Place | undefined {
    const from = blackboard.point(Keys.OwnerCoordinates);
    return from && this.surfaces.of(from) && bodies.speed[eid] > 0 ? from : undefined;
  }

  /** The nearest spot that the filter accepts, within a walk of so many metres. `rival` is for `isRivalNearer`. */
  nearest(npc: Npc, from: Place, metres: number, filter: SpotFilter, rival?: Place): Place | undefined {
    const search: Search = { npc, filter, rival, metres, best: undefined, ahead: [] };
    const started: Place[] = [];
    let leg: Leg | undefined = { from, walked: 0 };
    while (leg && started.length < MOST_LEGS) {
      started.push(leg.from);
      this.walk(search, leg);
      const isNew = (each: Leg): boolean =>
        started.every((start) => start.surface !== each.from.surface || separationOf(start, each.from) > MOUTH_METRES);
      leg = search.ahead.sort((a, b) => a.walked - b.walked).find((each) => each.walked < search.metres && isNew(each));
    }
    return search.best;
  }

  /** Tries the spots of one surface, and notes where the mouths that it passes lead. */
  private walk(search: Search, { from, walked }: Leg): void {
    const { npc, filter, rival } = search;
    const surface = this.surfaces.of(from);
    if (!surface) return;
    const agent = npc.agentProfiles.of(npc.eid);
    const left = search.metres - walked;
    const mouths = this.portals.openTo(agent, from, left).filter(({ near }) => near.surface === from.surface);
    const walk = surface.walkFrom(from, agent, rival?.surface === from.surface ? rival : undefined);
    // A filter gives up on what lies round the start.
    const isTried = (): boolean => walked > 0 || !filter.hasGivenUp;
    while ((isTried() || mouths.length > 0) && walk.next(left)) {
      const { spot } = walk;
      for (let at = mouths.length - 1; at >= 0; at--) {
        const { near, far, portal } = mouths[at];
        if (separationOf(spot, near) > MOUTH_METRES) continue;
        if (!surface.collision.isClear(spot, near.x, near.y, near.z, LINE_RADIUS, true)) continue;
        mouths.splice(at, 1);
        if (!walk.isRivalNearer()) search.ahead.push({ from: far, walked: walked + walk.walked + portalCost(portal) });
      }
      // The graph has the last word: it trails the terrain, and knows which side of a thin door the NPC is on.
      if (isTried() && filter.accepts(walk) && walk.isStandingRoom() && npc.canReach(spot, AT_SPOT_METRES)) {
        search.best = spot;
        search.metres = walked + walk.walked;
        return;
      }
    }
  }
}
