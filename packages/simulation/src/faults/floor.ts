import { type Entity, gap, type Place, separationOf, type World } from "@populace/core";
import { AgentProfiles, ANY_FLOOR, Collider, PathQueue, Rays, Surfaces } from "@populace/navigation";

/** Spots this near to each other are side by side. Those that touch only at a corner are further apart. */
const NEIGHBOUR_METRES = 1.1;

/** Questions about the map, asked on behalf of a body. None of them changes the run. */
export class Floor {
  readonly surfaces: Surfaces;
  readonly rays: Rays;
  private readonly collider: Collider;
  private readonly profiles: AgentProfiles;
  private readonly paths: PathQueue;

  constructor(world: World) {
    this.surfaces = world.use(Surfaces);
    this.rays = world.use(Rays);
    this.collider = world.use(Collider);
    this.profiles = world.use(AgentProfiles);
    this.paths = world.use(PathQueue);
  }

  /** The spots within so many metres, in a straight line, where a body of that radius fits. Some may be on other storeys. */
  spotsNear(centre: Place, metres: number, radius: number): Place[] {
    const square = [centre.x - metres, centre.y - metres, 2 * metres, 2 * metres] as const;
    const own = this.surfaces.of(centre);
    return this.surfaces.all
      .flatMap((each) => (each && (each === own || each.level !== own?.level) ? each.spotsIn(square, radius) : []))
      .filter((spot) => separationOf(centre, spot) <= metres && this.surfaces.isOffAvoided(spot, radius));
  }

  /** The spots that are one step away. */
  neighbours(spot: Place, radius: number): Place[] {
    return this.spotsNear(spot, NEIGHBOUR_METRES, radius).filter(
      (other) => gap(spot, other) > 0.1 && this.canWalkStraight(spot, other, radius),
    );
  }

  canWalkStraight(from: Place, to: Place, radius: number): boolean {
    const isElsewhere = to.surface !== from.surface && to.z !== from.z;
    return !isElsewhere && this.collider.isClearFrom(from, to.x, to.y, to.z, radius);
  }

  /** As `canWalkStraight`, to whichever floor lies at that offset. */
  canWalkBy(from: Place, dx: number, dy: number, radius: number): boolean {
    return this.collider.isClearFrom(from, from.x + dx, from.y + dy, ANY_FLOOR, radius);
  }

  hasClearShot(from: Place, to: Place): boolean {
    return this.rays.trace(from, to) > 1;
  }

  /** Whether the body could get from one place to within `range` of another, by all the means that it has. */
  canReach(body: Entity, from: Place, to: Place, range: number): boolean {
    return this.paths.isReachable({ ...this.profiles.queryTo(body, to, range), from });
  }

  /** The length of the body's path between two places, or Infinity if there is none. */
  walkingDistance(body: Entity, from: Place, to: Place): number {
    const result = this.paths.preview({ ...this.profiles.queryTo(body, to, 0.5), from });
    return result.status === "found" ? result.path.length : Infinity;
  }

  /** The spots within a walk of so many metres at which the body could stay, the nearest first. */
  spotsOnFoot(body: Entity, from: Place, metres: number): Place[] {
    const walk = this.surfaces.of(from)?.walkFrom(from, this.profiles.of(body));
    const spots: Place[] = [];
    while (walk?.next(metres)) if (walk.isStandingRoom()) spots.push({ ...walk.spot });
    return spots;
  }

  /** Whether a body of that radius, standing at the spot, is wholly out of the line of fire from a place. */
  isCover(spot: Place, radius: number, threat: Place): boolean {
    const scale = radius / (gap(spot, threat) || 1);
    const [sideX, sideY] = [(spot.y - threat.y) * scale, (threat.x - spot.x) * scale];
    return [0, 1, -1].every(
      (side) => !this.hasClearShot(threat, { ...spot, x: spot.x + side * sideX, y: spot.y + side * sideY }),
    );
  }

  /** Whether there is a way over bare floor, of at most so many steps, that keeps to the spots that are open. */
  hasWay(
    from: Place,
    radius: number,
    steps: number,
    isOpen: (spot: Place) => boolean,
    isGoal: (spot: Place) => boolean,
  ): boolean {
    const surface = this.surfaces.of(from);
    const seen = new Set<number | undefined>();
    let frontier = [from];
    for (let step = 0; step < steps && frontier.length > 0; step++) {
      frontier = frontier
        .flatMap((spot) => this.neighbours(spot, radius))
        .filter((spot) => !seen.has(surface?.patchAt(spot)) && seen.add(surface?.patchAt(spot)) && isOpen(spot));
      if (frontier.some(isGoal)) return true;
    }
    return false;
  }
}
