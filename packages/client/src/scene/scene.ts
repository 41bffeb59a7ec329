import type { EntityState, Mirror, WorldEvent } from "@populace/protocol";
import type { Point } from "../map-geometry.js";
import { activityOf, attackerIn } from "./activities.js";
import { Correction } from "./correction.js";
import { type DrawnProjectile, Flights } from "./flights.js";
import { Prediction } from "./prediction.js";
import { ServerClock } from "./server-clock.js";
import { type Pose, Track } from "./track.js";

/** An entity as it is to be drawn: `x`, `y`, `z` and `facing` are smoothed, and every body has an `activity`. */
export interface DrawnEntity extends Readonly<EntityState> {
  /** Metres a second of game time. */
  readonly vx: number;
  readonly vy: number;
}

export interface DrawnFrame {
  /** The body is among them. */
  readonly entities: readonly DrawnEntity[];
  readonly projectiles: readonly DrawnProjectile[];
  /** The player's own, as it is predicted. */
  readonly body: DrawnEntity | null;
}

interface Actor {
  readonly entity: EntityState;
  readonly track: Track;
  /** The ticks of its last two attacks. The later may not have been drawn yet. */
  attacks: readonly number[];
}

/** In m/s. What moves faster has been put somewhere else, and is not drawn on the way. */
const JUMP_SPEED = 40;
/** A longer frame, such as the first after a tab was hidden, counts as this long. */
const LONGEST_FRAME_MS = 1000;

/** Turns a mirror's steps into smooth frames, from one snapshot to the next. Times are `performance.now()`'s. */
export class Scene {
  private readonly actors = new Map<number, Actor>();
  private readonly clock = new ServerClock();
  private readonly correction = new Correction();
  private readonly prediction: Prediction;
  private readonly flights: Flights;
  private tick: number;
  private bodyId: number | null = null;
  private drawnAt: number | undefined;

  constructor(
    private readonly mirror: Mirror,
    now: number,
  ) {
    this.prediction = new Prediction(mirror, this.actors);
    this.flights = new Flights(mirror);
    this.tick = mirror.tick;
    this.observe([], now);
  }

  /** Call it when the mirror has taken a delta. */
  observe(events: readonly WorldEvent[], now: number): void {
    const { mirror, actors, clock } = this;
    const { tick, tickRate, motion } = mirror;
    clock.observe(mirror, now);
    const crossed = new Set(events.flatMap(({ type, entity }) => (type === "crossedPortal" ? entity : [])));
    const seconds = (tick - this.tick) / tickRate;
    const { oldestNeeded } = clock;
    for (const [id, { entity }] of actors) if (mirror.entities.get(id) !== entity) actors.delete(id);
    for (const [id, entity] of mirror.entities) {
      const track = actors.get(id)?.track;
      const jumpSpeed = id === motion?.id ? Math.max(JUMP_SPEED, 2 * motion.speed) : JUMP_SPEED;
      const hasJumped = track?.record(entity, this.tick, tick, crossed.has(id) ? 0 : jumpSpeed * seconds) ?? true;
      if (hasJumped && id === this.bodyId) this.correction.reset();
      if (track) track.forgetBefore(oldestNeeded);
      else actors.set(id, { entity, track: new Track(entity, tick), attacks: [] });
    }
    for (const event of events) {
      const actor = actors.get(attackerIn(event, mirror) ?? 0);
      if (actor) actor.attacks = [...actor.attacks.slice(-1), event.tick - 1];
    }
    this.flights.observe(oldestNeeded);
    this.prediction.observe();
    this.tick = tick;
  }

  /** Predicts a `drive` that is being sent. Returns the function to call with its outcome. */
  drive(direction: Point, now: number): (hasRun: boolean) => void {
    const input = { direction, sentAt: this.clock.arriving(now) };
    this.prediction.sent(input);
    return (hasRun) => this.prediction.answered(input, hasRun);
  }

  frame(bodyId: number | null, now: number): DrawnFrame {
    const elapsedMs = Math.min(LONGEST_FRAME_MS, Math.max(0, now - (this.drawnAt ?? now)));
    const tick = this.clock.advance(now, elapsedMs);
    if (bodyId !== this.bodyId) this.correction.reset();
    this.bodyId = bodyId;
    this.drawnAt = now;
    let body: DrawnEntity | null = null;
    const entities = Array.from(this.actors.values(), (actor) => {
      if (actor.entity.id !== bodyId) return this.interpolate(actor, tick);
      body = this.predict(actor, tick, now, elapsedMs) ?? this.interpolate(actor, tick);
      return body;
    });
    return { entities, projectiles: this.flights.at(tick), body };
  }

  private interpolate(actor: Actor, tick: number): DrawnEntity {
    return this.draw(actor, actor.track.at(tick), actor.track.velocityAt(tick, this.tick), tick);
  }

  /** While the server moves the body, it follows its track like any other. The correction joins the two up. */
  private predict(actor: Actor, drawnTick: number, now: number, elapsedMs: number): DrawnEntity | undefined {
    const { prediction, clock } = this;
    const { entity, track } = actor;
    const { motion } = this.mirror;
    const surroundings = motion?.id === entity.id && prediction.surroundingsOf(entity, motion);
    if (!surroundings) return undefined;
    const poseAt = (tick: number): Pose =>
      tick > this.tick
        ? prediction.poseAt(tick, entity, motion, surroundings)
        : track.at(Math.max(tick, track.jumpedAt));
    const isInControl = prediction.isInControl(motion);
    const tick = isInControl ? prediction.tickFor(clock.arriving(now)) : drawnTick;
    const ticks = elapsedMs * clock.ticksPerMs;
    const [before, target] = [poseAt(tick - ticks), poseAt(tick)];
    const movement = { x: target.x - before.x, y: target.y - before.y };
    const stride = { target, movement, seconds: elapsedMs / 1000, topSpeed: motion.speed };
    const velocity =
      isInControl && ticks > 0 ? { x: movement.x / ticks, y: movement.y / ticks } : track.velocityAt(tick, this.tick);
    return this.draw(actor, this.correction.follow(stride, surroundings.collider), velocity, drawnTick);
  }

  /** `velocity` is in metres a tick. */
  private draw({ entity, attacks }: Actor, { x, y, z, facing }: Pose, velocity: Point, tick: number): DrawnEntity {
    const { tickRate } = this.mirror;
    const [vx, vy] = [velocity.x * tickRate, velocity.y * tickRate];
    const sinceAttack = (tick - (attacks.findLast((at) => at <= tick) ?? -Infinity)) / tickRate;
    return { ...entity, x, y, z, facing, vx, vy, activity: activityOf(entity, Math.hypot(vx, vy), sinceAttack) };
  }
}
