import { type Entity, type Place, Store, separationOf } from "@populace/core";
import {
  AgentProfiles,
  goalQuery,
  type Path,
  PathFlag,
  type PathQuery,
  PathQueue,
  Portals,
  Surfaces,
} from "@populace/navigation";

/** A shore that is this much further than the nearest is as good. */
const SLACK_METRES = 1.5;
/** Of two such shores, a metre nearer to the body is worth this many nearer to its goal. */
const WADING_WEIGHT = 2;

/** Whether a path was found for a body on ground that it keeps off. It serves only until the body is off that. */
export function isWayOut(path: Path | undefined): boolean {
  return path !== undefined && (path.agent.flags & PathFlag.Stranded) !== 0;
}

/** Leads a body off ground that it keeps off before it goes anywhere else, so that being in a river is no way across it. */
export class Shores extends Store {
  private readonly surfaces = this.reads(Surfaces);
  private readonly portals = this.reads(Portals);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly queue = this.reads(PathQueue);

  /** The request for the first part of a stranded body's way. With no shore nearer than a portal or a link, that is all of it. */
  wayOut(entity: Entity, query: PathQuery): PathQuery {
    const { agent, radius, from, to } = query;
    const shores = this.nearest(query);
    if (shores.length === 0 || this.portals.openTo(agent, from, shores[0].walked).length > 0) return query;
    const cost = ({ spot, walked }: Shore): number => WADING_WEIGHT * walked + separationOf(spot, to);
    const onwards = { ...query, agent: this.agentProfiles.ashore(entity) };
    const best = shores
      .toSorted((a, b) => cost(a) - cost(b))
      .find(({ spot }) => this.queue.isReachable({ ...onwards, from: spot }));
    return goalQuery(agent, radius, from, (best ?? shores[0]).spot);
  }

  /** Nearest first. */
  private nearest({ agent, radius, from }: PathQuery): Shore[] {
    const walk = this.surfaces.of(from)?.walkFrom(from, agent);
    const shores: Shore[] = [];
    while (walk?.next((shores[0]?.walked ?? Infinity) + SLACK_METRES)) {
      const { spot, walked } = walk;
      if (walk.isStandingRoom() && this.queue.isReachable(goalQuery(agent, radius, from, spot)))
        shores.push({ spot, walked });
    }
    return shores;
  }
}

interface Shore {
  readonly spot: Place;
  readonly walked: number;
}
