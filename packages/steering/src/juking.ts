import { Bodies, Component, Crossings, cos, type Entity, length, sin, TAU, Transforms, Vitals } from "@populace/core";
import { ANY_FLOOR, Collider } from "@populace/navigation";
import { StuckDetector } from "./following/stuck-detector.js";
import { Gait, Motion } from "./motion.js";
import { Steering } from "./steering.js";

export const Juke = { Away: 1, AdjacentTile: 2 } as const;
export type Juke = (typeof Juke)[keyof typeof Juke];

const SIDESTEP_SECONDS = 0.5;
const REST_SECONDS = 0.5;
const SIDESTEP_METRES = 1;
const BACKING_SHARE = 0.6;

/** Combat footwork, which for a moment replaces a move's desired velocity. */
export class Juking extends Component {
  readonly savedAs = "juking";
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly crossings = this.reads(Crossings);
  private readonly collider = this.reads(Collider);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);
  private readonly stuckDetector = this.writes(StuckDetector);

  readonly style: Uint8Array = this.bytes("style");
  /** The tick at which the present dodge ends. */
  private readonly until = this.integers("until");
  // `Away`: from whom, and the distance at which it stops backing off.
  private readonly threat = this.handles("threat");
  private readonly comfort = this.floats("comfort");
  // `AdjacentTile`: where to.
  private readonly spotX = this.floats("spotX");
  private readonly spotY = this.floats("spotY");

  /** Called as a melee weapon starts to cool down. It does nothing unless the entity is juking `Away`. */
  backOff(entity: Entity, threat: Entity, seconds: number, comfort: number): void {
    if (this.style[entity] !== Juke.Away) return;
    this.until[entity] = this.world.tick + this.world.ticks(seconds);
    this.threat[entity] = this.world.handle(threat);
    this.comfort[entity] = comfort;
  }

  run(): void {
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (this.bodies.speed[entity] === 0 || !this.vitals.canAct(entity) || this.steering.ordered[entity]) continue;
      if (this.crossings.has[entity]) continue;
      if (this.style[entity] === Juke.Away) this.keepAway(entity);
      else if (!this.steering.has[entity] || this.steering.isHolding(entity)) this.sidestep(entity);
    }
  }

  private keepAway(entity: Entity): void {
    if (this.world.tick >= this.until[entity]) return;
    const threat = this.world.resolve(this.threat[entity]);
    if (!threat) return;
    const { x, y } = this.transforms;
    const { vx, vy, speed } = this.bodies;
    const dx = x[entity] - x[threat];
    const dy = y[entity] - y[threat];
    // One that is running away is chased, not backed off from.
    if (vx[threat] * dx + vy[threat] * dy < -length(dx, dy) * speed[entity] * BACKING_SHARE) return;
    const urge = 1 - this.transforms.distance(entity, threat) / this.comfort[entity];
    if (urge > 0) this.dodge(entity, dx, dy, speed[entity] * BACKING_SHARE * urge);
  }

  private sidestep(entity: Entity): void {
    const { world } = this;
    const { x, y } = this.transforms;
    if (world.tick >= this.until[entity] + world.ticks(REST_SECONDS)) {
      const angle = (Math.floor(world.random.next(entity) * 8) * TAU) / 8;
      const toX = x[entity] + cos(angle) * SIDESTEP_METRES;
      const toY = y[entity] + sin(angle) * SIDESTEP_METRES;
      if (!this.collider.canWalk(entity, toX, toY, ANY_FLOOR, this.bodies.radius[entity] * 0.9)) return;
      this.spotX[entity] = toX;
      this.spotY[entity] = toY;
      this.until[entity] = world.tick + world.ticks(SIDESTEP_SECONDS);
    }
    const dx = this.spotX[entity] - x[entity];
    const dy = this.spotY[entity] - y[entity];
    const distance = length(dx, dy);
    if (world.tick >= this.until[entity] || distance < 0.15) return;
    this.dodge(entity, dx, dy, Math.min(this.bodies.speed[entity], distance / Math.max(world.dt, 0.15)));
  }

  private dodge(entity: Entity, dx: number, dy: number, speed: number): void {
    const { motion } = this;
    const distance = length(dx, dy);
    if (distance === 0) return;
    motion.gait[entity] = Gait.Dodging;
    motion.chaseTarget[entity] = 0;
    motion.remaining[entity] = SIDESTEP_METRES;
    motion.desiredX[entity] = dx / distance;
    motion.desiredY[entity] = dy / distance;
    motion.desiredSpeed[entity] = speed;
    this.steering.cruisesUntil[entity] = 0;
    if (this.steering.has[entity]) this.stuckDetector.noteProgress(entity);
  }
}
