import { cos, sin, TAU } from "@populace/core";
import { isSolidAt } from "@populace/navigation";
import type { Neighbours } from "./neighbours.js";
import { type CrowdTables, Field, Flag, RECORD_WORDS } from "./records.js";

export const DIRECTIONS = 12;
const TURN_COS: Float64Array = Float64Array.from({ length: DIRECTIONS }, (_, turn) => cos((turn * TAU) / DIRECTIONS));
const TURN_SIN: Float64Array = Float64Array.from({ length: DIRECTIONS }, (_, turn) => sin((turn * TAU) / DIRECTIONS));
/** Nearest to the direction sought first. */
const ORDER = Int32Array.of(0, 1, 11, 2, 10, 3, 9, 4, 8, 5, 7, 6);

/** A collision further off than this is no danger. */
const HORIZON_SECONDS = 0.6;
/** Bodies aim to pass this far apart. */
const PASSING_GAP_METRES = 0.12;
/** Someone going the same way is less of a danger, so that the body queues behind it rather than dodging. */
const SAME_WAY_WEIGHT = 0.25;
/** The direction that one who bears right seeks: 60° off its path. */
const BEARING_RIGHT = 2;
const MOMENTUM_INTEREST = 0.1;
/** With all else equal everyone keeps right, so that two who meet head on turn apart and not together. */
const KEEP_RIGHT_INTEREST = 0.06;
const WALL_LOOK_METRES = 0.25;
const WALL_DANGER = 0.6;
/** A path with less danger than this is simply kept to. */
const NEGLIGIBLE_DANGER = 0.02;

/** A direction as a unit vector: the desired velocity of the record at `own`, turned. */
export function turnedX(floats: Float32Array, own: number, turn: number): number {
  return floats[own + Field.DesiredX] * TURN_COS[turn] - floats[own + Field.DesiredY] * TURN_SIN[turn];
}

export function turnedY(floats: Float32Array, own: number, turn: number): number {
  return floats[own + Field.DesiredX] * TURN_SIN[turn] + floats[own + Field.DesiredY] * TURN_COS[turn];
}

/**
 * Twelve directions, each with an interest and a danger; the body goes where interest most exceeds danger. They are
 * counted from the desired velocity, so the first points exactly along the path and a free body does not zigzag.
 */
export class ContextMap {
  readonly dangers: Float64Array = new Float64Array(DIRECTIONS);

  constructor(
    private readonly tables: CrowdTables,
    private readonly neighbours: Neighbours,
  ) {}

  /** The best direction. Danger is weighed only for those whose interest could still win, which is seldom over three. */
  choose(slot: number): number {
    const flags = this.tables.integers[slot * RECORD_WORDS + Field.Flags];
    const bearing = flags & Flag.BearsRight ? BEARING_RIGHT : 0;
    let best = bearing;
    let highest = -Infinity;
    for (let i = 0; i < DIRECTIONS; i++) {
      if ((TURN_COS[ORDER[i]] + 1) / 2 + MOMENTUM_INTEREST + KEEP_RIGHT_INTEREST <= highest) break;
      const turn = (ORDER[i] + bearing) % DIRECTIONS;
      // A walker with no good way forward waits its turn; only one that is dodging ever turns back.
      if (TURN_COS[turn] < 0 && (flags & Flag.Dodging) === 0) continue;
      const interest = this.interest(slot, turn);
      if (interest <= highest) continue;
      this.weigh(slot, turn);
      const danger = this.dangers[turn];
      if (i === 0 && turn === 0 && danger < NEGLIGIBLE_DANGER) break;
      if (interest - danger <= highest) continue;
      highest = interest - danger;
      best = turn;
    }
    return best;
  }

  interest(slot: number, turn: number): number {
    const { floats, integers } = this.tables;
    const own = slot * RECORD_WORDS;
    const bearing = integers[own + Field.Flags] & Flag.BearsRight ? BEARING_RIGHT : 0;
    const desiredX = floats[own + Field.DesiredX];
    const desiredY = floats[own + Field.DesiredY];
    const along = floats[own + Field.VelocityX] * desiredX + floats[own + Field.VelocityY] * desiredY;
    const across = floats[own + Field.VelocityY] * desiredX - floats[own + Field.VelocityX] * desiredY;
    const momentum = Math.min(1, (along * TURN_COS[turn] + across * TURN_SIN[turn]) / floats[own + Field.TopSpeed]);
    return (
      (TURN_COS[Math.abs(turn - bearing)] + 1) / 2 + momentum * MOMENTUM_INTEREST + TURN_SIN[turn] * KEEP_RIGHT_INTEREST
    );
  }

  /** Works out the danger of a direction, into `dangers`. */
  weigh(slot: number, turn: number): void {
    const flags = this.tables.integers[slot * RECORD_WORDS + Field.Flags];
    // Straight along the path there is no probe: what lies there is a door to open or a corner to round.
    this.dangers[turn] = (turn > 0 || (flags & Flag.Walking) === 0) && this.meetsWall(slot, turn) ? WALL_DANGER : 0;
    // When going round has not worked, it goes straight up to whoever is there.
    if ((flags & (Flag.Impatient | Flag.Gridlocked)) === 0) this.weighBodies(slot * RECORD_WORDS, turn);
  }

  private meetsWall(slot: number, turn: number): boolean {
    const { index, surfaces, floats, integers } = this.tables;
    const own = slot * RECORD_WORDS;
    const surface = surfaces[integers[own + Field.Surface]];
    const reach = floats[own + Field.Radius] + WALL_LOOK_METRES;
    const x = index.x[slot] + turnedX(floats, own, turn) * reach;
    return !surface || isSolidAt(surface, x, index.y[slot] + turnedY(floats, own, turn) * reach);
  }

  /** A direction is dangerous by how soon, how squarely and how hard going that way would hit someone. */
  private weighBodies(own: number, turn: number): void {
    const { floats, integers } = this.tables;
    const { count, record, dx, dy, distance } = this.neighbours;
    const speed = floats[own + Field.DesiredSpeed];
    const velocityX = turnedX(floats, own, turn) * speed;
    const velocityY = turnedY(floats, own, turn) * speed;
    const reach = floats[own + Field.ContactRadius] + PASSING_GAP_METRES;
    let danger = this.dangers[turn];
    for (let i = 0; i < count; i++) {
      const other = record[i];
      const closingX = velocityX - floats[other + Field.VelocityX];
      const closingY = velocityY - floats[other + Field.VelocityY];
      const approach = dx[i] * closingX + dy[i] * closingY;
      const closingSquared = closingX * closingX + closingY * closingY;
      const apart = Math.min(distance[i], reach + floats[other + Field.ContactRadius]);
      // Above 0 only when it is closing in, and would pass too near.
      const overlap = approach * Math.abs(approach) - closingSquared * (distance[i] * distance[i] - apart * apart);
      if (overlap <= 0 || other === integers[own + Field.ChaseTarget] * RECORD_WORDS) continue;
      const depth = Math.sqrt(overlap);
      const horizon = Math.min(HORIZON_SECONDS, floats[own + Field.Remaining] / speed);
      const soon = 1 - (approach - depth) / (closingSquared * horizon);
      const alike =
        floats[own + Field.DesiredX] * floats[other + Field.DesiredX] +
        floats[own + Field.DesiredY] * floats[other + Field.DesiredY];
      const weight = integers[other + Field.Flags] & Flag.Walking && alike > 0.3 ? SAME_WAY_WEIGHT : 1;
      // The maximum, not the sum: three in a row block a direction no more than one does.
      danger = Math.max(danger, weight * soon * Math.min(1, (1.5 * depth) / (apart * speed)));
    }
    this.dangers[turn] = danger;
  }
}
