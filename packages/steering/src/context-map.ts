import { type Bodies, cos, type Entity, length, sin, TAU, type Transforms } from "@populace/core";
import { contains, type Grid, localX, localY, SOLID, tileAt } from "@populace/navigation";
import { Gait, type Motion, Stall } from "./motion.js";
import type { Neighbours } from "./neighbours.js";

export const DIRECTIONS = 12;
const TURN_COS = Float64Array.from({ length: DIRECTIONS }, (_, slot) => cos((slot * TAU) / DIRECTIONS));
const TURN_SIN = Float64Array.from({ length: DIRECTIONS }, (_, slot) => sin((slot * TAU) / DIRECTIONS));

/** A collision further off than this is no danger. */
const HORIZON_SECONDS = 0.6;
/** Bodies aim to pass this far apart. */
const BERTH_METRES = 0.12;
/** Someone going the same way is to be queued behind more than dodged. */
const FELLOW_WEIGHT = 0.25;
/** The direction that one who bears right seeks: 60° off its path. */
const BEARING_RIGHT = 2;
const MOMENTUM_INTEREST = 0.1;
/** With all else equal everyone keeps right, so that two who meet head on turn apart and not together. */
const KEEP_RIGHT_INTEREST = 0.06;
const WALL_LOOK_METRES = 0.25;
const WALL_DANGER = 0.6;
/** Less danger than this straight ahead cannot make the next direction the better one. */
const NEGLIGIBLE_DANGER = 0.02;

/**
 * Twelve directions, each with an interest and a danger; the body goes where interest most exceeds danger. The
 * directions turn with the wish, so the first points exactly along the path and a free body does not zigzag.
 */
export class ContextMap {
  readonly interest: Float64Array = new Float64Array(DIRECTIONS);
  readonly danger: Float64Array = new Float64Array(DIRECTIONS);
  readonly directionX: Float64Array = new Float64Array(DIRECTIONS);
  readonly directionY: Float64Array = new Float64Array(DIRECTIONS);

  constructor(
    private readonly transforms: Transforms,
    private readonly bodies: Bodies,
    private readonly motion: Motion,
    private readonly neighbours: Neighbours,
  ) {}

  /** Whether the wish is free of danger. It mostly is, and then it wins without the other eleven being weighed. */
  isClearAhead(entity: Entity): boolean {
    this.directionX[0] = this.motion.wishX[entity];
    this.directionY[0] = this.motion.wishY[entity];
    this.danger[0] = 0;
    this.avoidBodies(entity, 1);
    return this.danger[0] < NEGLIGIBLE_DANGER;
  }

  /** Fills the map, and returns the best direction. */
  choose(entity: Entity, grid: Grid, bearsRight: boolean): number {
    const { interest, danger } = this;
    this.seek(entity, bearsRight ? BEARING_RIGHT : 0);
    this.avoidWalls(entity, grid);
    this.avoidBodies(entity, DIRECTIONS);
    let best = 0;
    for (let slot = 1; slot < DIRECTIONS; slot++) {
      // A walker with no good way forward waits its turn; only one that is dodging ever turns back.
      if (TURN_COS[slot] < 0 && this.motion.gait[entity] !== Gait.Dodging) continue;
      if (interest[slot] - danger[slot] > interest[best] - danger[best]) best = slot;
    }
    return best;
  }

  private seek(entity: Entity, bearing: number): void {
    const { bodies, motion } = this;
    const wishX = motion.wishX[entity];
    const wishY = motion.wishY[entity];
    const momentumX = (bodies.vx[entity] / bodies.speed[entity]) * MOMENTUM_INTEREST;
    const momentumY = (bodies.vy[entity] / bodies.speed[entity]) * MOMENTUM_INTEREST;
    for (let slot = 0; slot < DIRECTIONS; slot++) {
      const x = wishX * TURN_COS[slot] - wishY * TURN_SIN[slot];
      const y = wishX * TURN_SIN[slot] + wishY * TURN_COS[slot];
      this.directionX[slot] = x;
      this.directionY[slot] = y;
      this.interest[slot] =
        (TURN_COS[Math.abs(slot - bearing)] + 1) / 2 +
        x * momentumX +
        y * momentumY +
        TURN_SIN[slot] * KEEP_RIGHT_INTEREST;
    }
  }

  private avoidWalls(entity: Entity, grid: Grid): void {
    const { x, y } = this.transforms;
    const reach = this.bodies.radius[entity] + WALL_LOOK_METRES;
    for (let slot = 0; slot < DIRECTIONS; slot++) {
      const probeX = x[entity] + this.directionX[slot] * reach;
      const probeY = y[entity] + this.directionY[slot] * reach;
      const tileX = Math.floor(localX(grid, probeX, probeY));
      const tileY = Math.floor(localY(grid, probeX, probeY));
      const solid = !contains(grid, tileX, tileY) || (grid.live[tileAt(grid, tileX, tileY)] & SOLID) !== 0;
      this.danger[slot] = solid ? WALL_DANGER : 0;
    }
    // The path knows better: what lies straight along it is a door to open or a corner to round.
    if (this.motion.gait[entity] === Gait.Walking) this.danger[0] = 0;
  }

  /** A direction is dangerous by how soon, how squarely and how hard going that way would hit someone. */
  private avoidBodies(entity: Entity, slots: number): void {
    const { bodies, motion, neighbours, danger, directionX, directionY } = this;
    const speed = motion.wishSpeed[entity];
    // Going round has not worked, so it goes straight up to whoever is there.
    if (motion.gait[entity] === Gait.Walking && motion.stalled[entity] >= Stall.Impatient) return;
    const horizon = Math.min(HORIZON_SECONDS, motion.remaining[entity] / speed);
    for (let i = 0; i < neighbours.count; i++) {
      const other = neighbours.entity[i];
      if (other === motion.quarry[entity]) continue;
      const dx = neighbours.dx[i];
      const dy = neighbours.dy[i];
      const theirX = bodies.vx[other];
      const theirY = bodies.vy[other];
      const apart = bodies.radius[entity] + bodies.radius[other] + BERTH_METRES;
      const clearance = neighbours.distanceSquared[i] - apart * apart;
      for (let slot = 0; slot < slots; slot++) {
        const closingX = directionX[slot] * speed - theirX;
        const closingY = directionY[slot] * speed - theirY;
        const approach = dx * closingX + dy * closingY;
        if (approach <= 0) continue;
        const closingSquared = closingX * closingX + closingY * closingY;
        const overlap = approach * approach - closingSquared * Math.max(0, clearance);
        if (overlap <= 0) continue;
        const depth = Math.sqrt(overlap);
        const soon = 1 - (approach - depth) / (closingSquared * horizon);
        if (soon <= 0) continue;
        const impact = depth / Math.min(apart, length(dx, dy));
        const alike = motion.wishX[entity] * motion.wishX[other] + motion.wishY[entity] * motion.wishY[other];
        const weight = motion.gait[other] === Gait.Walking && alike > 0.3 ? FELLOW_WEIGHT : 1;
        // The maximum, not the sum: three in a row block a direction no more than one does.
        danger[slot] = Math.max(danger[slot], weight * soon * Math.min(1, (1.5 * impact) / speed));
      }
    }
  }
}
