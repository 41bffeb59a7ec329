import type { BodyMotion, EntityState, Mirror } from "@populace/protocol";
import { STEPS_PER_METRE } from "@populace/protocol/client";
import { colliderAround, type Disc, FLIES } from "../collider.js";
import { FLOOR_REACH_METRES, type Point } from "../map-geometry.js";
import type { Pose, Track } from "./track.js";
import { type Surroundings, Walker } from "./walker.js";

/** A `drive` that has been sent. */
export interface Input {
  readonly direction: Point;
  /** The tick that was arriving when it was sent. */
  readonly sentAt: number;
}

/** A body is predicted no further than this past the newest delta, and so stops when the server is silent. */
const HORIZON_SECONDS = 1;
/** How much further than it can walk in that time a body may be drawn from where the server has it. */
const SPARE_REACH_METRES = 4;
/** Only bodies slower than this, in m/s, stop the prediction. The others will have moved on. */
const STANDING_SPEED = 1;

/** Where a player's body will be when the server has run the inputs sent so far: the newest state, and those replayed. */
export class Prediction {
  private readonly unanswered: Input[] = [];
  /** How many ticks after its `sentAt` the latest input ran. Those that follow are expected to take as long. */
  private leadTicks = 0;
  /** The direction of an input that has run since the newest delta. */
  private accepted: Point | undefined;
  private cached: Surroundings | undefined;

  constructor(
    private readonly mirror: Mirror,
    private readonly tracks: ReadonlyMap<number, { readonly track: Track }>,
  ) {}

  sent(input: Input): void {
    this.unanswered.push(input);
  }

  /** A reply follows the delta of the tick after which its command ran, so the mirror's tick says when that was. */
  answered(input: Input, hasRun: boolean): void {
    const index = this.unanswered.indexOf(input);
    if (index < 0) return;
    this.unanswered.splice(index, 1);
    if (!hasRun) return;
    this.accepted = input.direction;
    this.expectLead(this.mirror.tick - input.sentAt);
  }

  /** Call it with each delta. */
  observe(): void {
    this.accepted = undefined;
    this.cached = undefined;
    const [oldest] = this.unanswered;
    if (oldest) this.expectLead(Math.max(this.leadTicks, this.mirror.tick - oldest.sentAt));
  }

  /** Whether the player's inputs, and not the server, decide where the body goes. */
  isInControl({ steered, speed }: BodyMotion): boolean {
    return speed > 0 && (!steered || this.accepted !== undefined || this.unanswered.length > 0);
  }

  /** The tick at which an input that is sent now would run. */
  tickFor(arriving: number): number {
    return this.mirror.paused ? this.mirror.tick : arriving + this.leadTicks;
  }

  /** The pose at a tick that is not before the mirror's. */
  poseAt(tick: number, body: EntityState, motion: BodyMotion, surroundings: Surroundings): Pose {
    const { tick: newest, tickRate } = this.mirror;
    const end = Math.min(tick, newest + HORIZON_SECONDS * tickRate);
    const walker = new Walker(body, motion, tickRate, surroundings);
    walker.direction = this.accepted ?? walker.direction;
    let reached = newest;
    for (const { direction, sentAt } of this.unanswered) {
      const runsAt = Math.min(end, Math.max(reached, sentAt + this.leadTicks));
      walker.walk((runsAt - reached) / tickRate);
      walker.direction = direction;
      reached = runsAt;
    }
    walker.walk((end - reached) / tickRate);
    return walker.pose;
  }

  /** Undefined for a body that is on no grid or mesh. */
  surroundingsOf(body: EntityState, motion: BodyMotion): Surroundings | undefined {
    const { grid: id, speed, barred } = motion;
    const { mirror } = this;
    const { grids, meshes = [] } = mirror.map;
    const surface = [...grids, ...meshes].find((each) => each.id === id);
    if (!surface || body.radius === 0) return undefined;
    const reach = speed * HORIZON_SECONDS + SPARE_REACH_METRES;
    // A position that has been rounded may lie this far inside a wall.
    const disc = { x: body.x, y: body.y, radius: body.radius - 0.5 / STEPS_PER_METRE };
    this.cached ??= {
      collider: colliderAround(mirror, surface, disc, reach, motion),
      grounds: barred === FLIES ? [] : (mirror.map.grounds ?? []),
      bodies: this.standingNear(body, reach),
    };
    return this.cached;
  }

  private standingNear(body: EntityState, reach: number): Disc[] {
    const { entities, tick, tickRate } = this.mirror;
    const discs: Disc[] = [];
    for (const { id, x, y, z, radius, life, altitude } of entities.values()) {
      if (id === body.id || radius === 0 || altitude > 0 || (life ?? "alive") !== "alive") continue;
      if (Math.abs(z - body.z) > FLOOR_REACH_METRES) continue;
      const distance = Math.hypot(x - body.x, y - body.y);
      const velocity = distance < reach + radius ? this.tracks.get(id)?.track.velocityAt(tick, tick) : undefined;
      // The server lets friends overlap, so one that the body is already inside does not push it out.
      if (velocity && Math.hypot(velocity.x, velocity.y) * tickRate < STANDING_SPEED)
        discs.push({ x, y, radius: Math.min(distance, radius + body.radius) });
    }
    return discs;
  }

  private expectLead(ticks: number): void {
    this.leadTicks = Math.min(ticks, HORIZON_SECONDS * this.mirror.tickRate);
  }
}
