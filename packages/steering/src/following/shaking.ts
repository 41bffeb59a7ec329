import { Bodies, Component, type Entity } from "@populace/core";

/** A walker is shaking once it has turned back this many times, with never this long between two. */
const REVERSALS = 3;
const BETWEEN_SECONDS = 0.7;
const REST_SECONDS = 1.2;
const MOVING_SPEED = 0.3;

/**
 * Walkers that are held up by a standing body or an enemy, with no room on either side. Such a walker tries left and right in turn,
 * several times a second, so it is made to stand still for a while instead.
 */
export class Shaking extends Component {
  readonly savedAs = "shaking";
  /** The way that it last moved. */
  private readonly vx = this.floats("vx");
  private readonly vy = this.floats("vy");
  private readonly reversals = this.bytes("reversals");
  private readonly reversedAt = this.integers("reversedAt");
  readonly restsUntil: Int32Array = this.integers("restsUntil");

  private readonly bodies = this.reads(Bodies);

  /** Call after the bodies have moved, for a walker that is held up or is a member. */
  watch(entity: Entity, isHeldUp: boolean): void {
    const { world } = this;
    const vx = this.bodies.vx[entity];
    const vy = this.bodies.vy[entity];
    if (world.tick < this.restsUntil[entity]) return;
    if (!this.has[entity] || world.tick - this.reversedAt[entity] > world.ticks(BETWEEN_SECONDS)) {
      if (!isHeldUp) {
        this.remove(entity);
        return;
      }
      this.add(entity);
      this.reversals[entity] = 0;
      this.reversedAt[entity] = world.tick;
    }
    if (vx * vx + vy * vy < MOVING_SPEED * MOVING_SPEED) return;
    if (vx * this.vx[entity] + vy * this.vy[entity] < 0) {
      this.reversedAt[entity] = world.tick;
      if (++this.reversals[entity] === REVERSALS) this.restsUntil[entity] = world.tick + world.ticks(REST_SECONDS);
    }
    this.vx[entity] = vx;
    this.vy[entity] = vy;
  }
}
