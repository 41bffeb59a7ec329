import { cos, higher, lower, sin, TAU } from "@populace/core";
import { barredSteps } from "./ground.js";
import { MAX_NEIGHBOURS, type Neighbours } from "./neighbours.js";
import { Field, Flag, RECORD_WORDS } from "./records.js";
import { type Collisions, type CrowdTables, Frame } from "./tables.js";

export const DIRECTIONS = 12;
const TURN_COS: Float64Array = Float64Array.from({ length: DIRECTIONS }, (_, turn) => cos((turn * TAU) / DIRECTIONS));
const TURN_SIN: Float64Array = Float64Array.from({ length: DIRECTIONS }, (_, turn) => sin((turn * TAU) / DIRECTIONS));
/** Nearest to the direction sought first. */
const ORDER = Int32Array.of(0, 1, 11, 2, 10, 3, 9, 4, 8, 5, 7, 6);

/** A collision further off than this is no danger. */
const HORIZON_SECONDS = 0.6;
/** Bodies aim to pass this far apart. */
const PASSING_GAP_METRES = 0.12;
/**
 * Someone going the same way is less of a danger, so that the body queues behind it rather than dodging. Not so in a world with a
 * mesh, where all paths round a corner touch one point, and a queue would leave the rest of a wide passage empty.
 */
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
export interface ContextMap {
  readonly interests: Float64Array;
  readonly dangers: Float64Array;
  /** The best direction, among so many gathered neighbours. */
  choose(slot: number, count: number): number;
  /** Fills in every interest and danger, which choosing does not. */
  weighAll(slot: number, count: number): void;
}

export function createContextMap(tables: CrowdTables, collisions: Collisions, neighbours: Neighbours): ContextMap {
  const { floats, integers } = tables;
  const { x, y, item: entityIn } = tables.index;
  const { record, dx, dy, distance } = neighbours;
  const [interests, dangers] = [new Float64Array(DIRECTIONS), new Float64Array(DIRECTIONS)];
  /** By direction: the danger that rules it out, past which there is no need to look for more. */
  const limits = new Float64Array(DIRECTIONS);
  /** Its one number is the kinds of ground that stop the body which is choosing. */
  const barred = new Int32Array(1);
  // By neighbour, what is the same for every direction: its velocity; how far apart the two mean to pass; the square of
  // the way to where they would just do that; and how much it counts.
  const [velocityX, velocityY, apart, tangentSquared, weight] = Array.from(
    { length: 5 },
    () => new Float64Array(MAX_NEIGHBOURS),
  );
  // The neighbours that one direction would hit.
  const hit = new Int32Array(MAX_NEIGHBOURS);
  const [hitApproach, hitClosingSquared, hitOverlap] = Array.from(
    { length: 3 },
    () => new Float64Array(MAX_NEIGHBOURS),
  );

  /** Danger is weighed only for the directions whose interest could still win, which is seldom over three. */
  function choose(slot: number, gathered: number): number {
    const own = slot * RECORD_WORDS;
    const flags = integers[own + Field.Flags];
    const bearing = flags & Flag.BearsRight ? BEARING_RIGHT : 0;
    const count = noteBodies(own, gathered);
    barred[0] = barredSteps(tables, entityIn[slot]);
    let best = bearing;
    let highest = -Infinity;
    for (let i = 0; i < DIRECTIONS; i++) {
      if ((TURN_COS[ORDER[i]] + 1) / 2 + MOMENTUM_INTEREST + KEEP_RIGHT_INTEREST <= highest) break;
      const turn = (ORDER[i] + bearing) % DIRECTIONS;
      // A walker with no good way forward waits its turn; only one that is dodging ever turns back.
      if (TURN_COS[turn] < 0 && (flags & Flag.Dodging) === 0) continue;
      weighInterest(own, turn);
      limits[turn] = interests[turn] - highest;
      if (limits[turn] <= 0) continue;
      weighDanger(slot, turn, count);
      if (i === 0 && turn === 0 && dangers[0] < NEGLIGIBLE_DANGER) break;
      if (dangers[turn] >= limits[turn]) continue;
      highest = interests[turn] - dangers[turn];
      best = turn;
    }
    return best;
  }

  function weighAll(slot: number, gathered: number): void {
    const count = noteBodies(slot * RECORD_WORDS, gathered);
    barred[0] = barredSteps(tables, entityIn[slot]);
    limits.fill(Infinity);
    for (let turn = 0; turn < DIRECTIONS; turn++) {
      weighInterest(slot * RECORD_WORDS, turn);
      weighDanger(slot, turn, count);
    }
  }

  /** Returns how many of the neighbours count. */
  function noteBodies(own: number, count: number): number {
    // When going round has not worked, it goes straight up to whoever is there.
    if (integers[own + Field.Flags] & (Flag.Impatient | Flag.Gridlocked)) return 0;
    const reach = floats[own + Field.ContactRadius] + PASSING_GAP_METRES;
    const allowance = tables.frame[Frame.HasHeights] === 1 ? 0 : 1 - SAME_WAY_WEIGHT;
    const chased = integers[own + Field.ChaseTarget] * RECORD_WORDS;
    for (let i = 0; i < count; i++) {
      const other = record[i];
      const alike =
        floats[own + Field.DesiredX] * floats[other + Field.DesiredX] +
        floats[own + Field.DesiredY] * floats[other + Field.DesiredY];
      const goesSameWay = +((integers[other + Field.Flags] & Flag.Walking) !== 0) & +(alike > 0.3);
      velocityX[i] = floats[other + Field.VelocityX];
      velocityY[i] = floats[other + Field.VelocityY];
      apart[i] = lower(distance[i], reach + floats[other + Field.ContactRadius]);
      tangentSquared[i] = distance[i] * distance[i] - apart[i] * apart[i];
      weight[i] = other === chased ? 0 : 1 - goesSameWay * allowance;
    }
    return count;
  }

  function weighInterest(own: number, turn: number): void {
    const bearing = integers[own + Field.Flags] & Flag.BearsRight ? BEARING_RIGHT : 0;
    const desiredX = floats[own + Field.DesiredX];
    const desiredY = floats[own + Field.DesiredY];
    const along = floats[own + Field.VelocityX] * desiredX + floats[own + Field.VelocityY] * desiredY;
    const across = floats[own + Field.VelocityY] * desiredX - floats[own + Field.VelocityX] * desiredY;
    const momentum = lower(1, (along * TURN_COS[turn] + across * TURN_SIN[turn]) / floats[own + Field.TopSpeed]);
    interests[turn] =
      (TURN_COS[Math.abs(turn - bearing)] + 1) / 2 +
      momentum * MOMENTUM_INTEREST +
      TURN_SIN[turn] * KEEP_RIGHT_INTEREST;
  }

  function meetsWall(slot: number, turn: number): boolean {
    const own = slot * RECORD_WORDS;
    const collision = collisions[integers[own + Field.Surface]];
    const reach = floats[own + Field.Radius] + WALL_LOOK_METRES;
    const atX = x[slot] + turnedX(floats, own, turn) * reach;
    const atY = y[slot] + turnedY(floats, own, turn) * reach;
    return !collision || collision.isSolidAt(atX, atY, tables.heights[slot], barred[0]);
  }

  /** A direction is dangerous by how soon, how squarely and how hard going that way would hit someone. */
  function weighDanger(slot: number, turn: number, count: number): void {
    const own = slot * RECORD_WORDS;
    // Straight along the path there is no probe: what lies there is a door to open or a corner to round.
    const probes = turn > 0 || (integers[own + Field.Flags] & Flag.Walking) === 0;
    const speed = floats[own + Field.DesiredSpeed];
    const horizon = Math.min(HORIZON_SECONDS, floats[own + Field.Remaining] / speed);
    const goingX = turnedX(floats, own, turn) * speed;
    const goingY = turnedY(floats, own, turn) * speed;
    let danger = 0;
    let hits = 0;
    for (let i = 0; i < count; i++) {
      const closingX = goingX - velocityX[i];
      const closingY = goingY - velocityY[i];
      const approach = dx[i] * closingX + dy[i] * closingY;
      const closingSquared = closingX * closingX + closingY * closingY;
      // Above 0 only when it is closing in, and would pass too near.
      const overlap = approach * Math.abs(approach) - closingSquared * tangentSquared[i];
      hit[hits] = i;
      hitApproach[hits] = approach;
      hitClosingSquared[hits] = closingSquared;
      hitOverlap[hits] = overlap;
      hits += +(overlap > 0) & +(weight[i] > 0);
    }
    for (let at = 0; at < hits; at++) {
      const i = hit[at];
      const depth = Math.sqrt(hitOverlap[at]);
      const soon = 1 - (hitApproach[at] - depth) / (hitClosingSquared[at] * horizon);
      // The maximum, not the sum: three in a row block a direction no more than one does.
      danger = higher(danger, weight[i] * soon * lower(1, (1.5 * depth) / (apart[i] * speed)));
    }
    // Looking for a wall is the dearer test on a mesh, so it is left until it can matter.
    const mayMatter = probes && danger < WALL_DANGER && danger < limits[turn];
    dangers[turn] = mayMatter && meetsWall(slot, turn) ? WALL_DANGER : danger;
  }

  return { interests, dangers, choose, weighAll };
}
