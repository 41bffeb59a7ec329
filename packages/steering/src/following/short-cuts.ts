import { Bodies, type Entity, gap, type Place, placeAt, Store, Transforms } from "@populace/core";
import { AgentProfiles, GroundKinds, Surfaces } from "@populace/navigation";
import { Steering } from "../steering.js";

/** Where either end is on weighted ground, a straight line may cost this many metres more than its length on the cheaper. */
const EDGE_METRES = 1;
const ROUNDING_METRES = 1e-6;

/** Decides whether a straight line that is clear is also cheap enough, where some ground costs more than floor. */
export class ShortCuts extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly surfaces = this.reads(Surfaces);
  private readonly groundKinds = this.reads(GroundKinds);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly steering = this.reads(Steering);

  /** Whether no way round to a place could be much cheaper than the line, so that it needs no search. */
  isCheapLine(entity: Entity, to: Place): boolean {
    if (!this.groundKinds.hasAny) return true;
    const { weighted, costs } = this.agentProfiles.of(entity).ground;
    const here = this.transforms.placeOf(entity);
    const collision = this.surfaces.of(here)?.collision;
    if (weighted === 0 || !collision) return true;
    const ends = [here, to].map(({ x, y, z }) => costs[collision.groundKindAt(x, y, z)]);
    const slack = Math.max(...ends) > 1 ? EDGE_METRES : ROUNDING_METRES;
    return collision.costAlong(here, to.x, to.y, costs) <= gap(here, to) * Math.min(...ends) + slack;
  }

  /** Whether going straight to the point after its waypoint costs no more than going by that. */
  paysToSkip(entity: Entity, isHeldUp: boolean): boolean {
    if (!this.groundKinds.hasAny) return true;
    const { weighted, costs } = this.agentProfiles.of(entity).ground;
    const here = this.transforms.placeOf(entity);
    const collision = this.surfaces.of(here)?.collision;
    if (weighted === 0 || !collision) return true;
    const { wayX, wayY, wayZ, nextX, nextY, nextZ } = this.steering;
    const way = placeAt(here.surface, wayX[entity], wayY[entity], wayZ[entity]);
    const next = placeAt(here.surface, nextX[entity], nextY[entity], nextZ[entity]);
    const round = collision.costAlong(here, way.x, way.y, costs) + collision.costAlong(way, next.x, next.y, costs);
    // A way that keeps off weighted ground goes on doing so, with room for the body to swing wide.
    if (!isHeldUp && round <= gap(here, way) + gap(way, next) + ROUNDING_METRES)
      return collision.isClear(here, next.x, next.y, next.z, this.bodies.radius[entity] / 2, true, weighted);
    return collision.costAlong(here, next.x, next.y, costs) <= round + ROUNDING_METRES;
  }
}
