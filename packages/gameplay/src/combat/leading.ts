import { Bodies, Component, type Entity, length, type Place, placeAt, Transforms } from "@populace/core";
import { Surfaces } from "@populace/navigation";
import { straightMetres } from "./flights.js";

/** A shot that comes this long after the last tells nothing of how the target moves. */
const RECENT_SECONDS = 3;
const DODGING_SECONDS = 1;
/** A target keeps its course if it has crossed the shooter's view by what its velocity promised, to within this share. */
const STEADY_SHARE = 0.3;
/** At a target that has lately turned back, so many shots get the whole lead, and the rest a random share from this up. */
const WHOLE_LEAD_CHANCE = 0.25;
const MIN_LEAD_SHARE = -0.6;

/** Where something that flies at `speed` meets a target that keeps its velocity. If it never would, the nearest guess. */
export function intercept(from: Place, target: Place, vx: number, vy: number, speed: number): Place {
  if (vx === 0 && vy === 0) return target;
  const distance = straightMetres(from, target);
  const receding = (target.x - from.x) * vx + (target.y - from.y) * vy;
  const surplus = speed * speed - vx * vx - vy * vy;
  const seconds =
    surplus > 0
      ? (receding + Math.sqrt(receding * receding + surplus * distance * distance)) / surplus
      : distance / speed;
  return placeAt(target.surface, target.x + vx * seconds, target.y + vy * seconds, target.z);
}

/**
 * How each shooter's target was moving at its last shot. A perfect lead never hits one who zigzags, so the shooter
 * guesses for a while after the target has not kept its course.
 */
export class Leading extends Component {
  readonly savedAs = "leading";
  private readonly target = this.handles("target");
  private readonly shotAt = this.integers("shotAt");
  /** Until this tick the target counts as dodging. */
  private readonly dodgesUntil = this.integers("dodgesUntil");
  private readonly x = this.floats("x");
  private readonly y = this.floats("y");
  private readonly vx = this.floats("vx");
  private readonly vy = this.floats("vy");

  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly surfaces = this.reads(Surfaces);

  /** Where to aim the shot that is being fired now. */
  aim(shooter: Entity, target: Entity, speed: number): Place {
    const { world, transforms, bodies } = this;
    const place = transforms.placeOf(target);
    const [vx, vy] = this.expectedVelocity(shooter, target, place);
    this.add(shooter);
    this.target[shooter] = world.handle(target);
    this.shotAt[shooter] = world.tick;
    this.x[shooter] = place.x;
    this.y[shooter] = place.y;
    this.vx[shooter] = bodies.vx[target];
    this.vy[shooter] = bodies.vy[target];
    const lead = intercept(transforms.placeOf(shooter), place, vx, vy, speed);
    return this.surfaces.of(place)?.beside(place, lead.x, lead.y) ?? lead;
  }

  private expectedVelocity(shooter: Entity, target: Entity, { x, y }: Place): [number, number] {
    const { world, transforms, bodies } = this;
    const [vx, vy] = [bodies.vx[target], bodies.vy[target]];
    const seconds = (world.tick - this.shotAt[shooter]) * world.dt;
    if (this.target[shooter] !== world.handle(target) || seconds === 0 || seconds > RECENT_SECONDS) return [vx, vy];
    const [meanX, meanY] = [(x - this.x[shooter]) / seconds, (y - this.y[shooter]) / seconds];
    // One that a game moves by setting its position has no velocity but this.
    if (vx === 0 && vy === 0) {
      const wasStill = this.vx[shooter] === 0 && this.vy[shooter] === 0;
      return wasStill && length(meanX, meanY) <= 2 * bodies.speed[target] ? [meanX, meanY] : [0, 0];
    }
    const [dx, dy] = [x - transforms.x[shooter], y - transforms.y[shooter]];
    const [wasX, wasY] = [this.x[shooter] - transforms.x[shooter], this.y[shooter] - transforms.y[shooter]];
    const promised = (dx * vy - dy * vx + wasX * this.vy[shooter] - wasY * this.vx[shooter]) / 2;
    const crossed = (wasX * dy - wasY * dx) / seconds;
    const isSteady =
      Math.abs(crossed - promised) <= STEADY_SHARE * Math.abs(promised) &&
      this.vx[shooter] * vx + this.vy[shooter] * vy >= 0;
    if (!isSteady) this.dodgesUntil[shooter] = world.tick + world.ticks(DODGING_SECONDS);
    const isGuessing = world.tick < this.dodgesUntil[shooter] && world.random.next(shooter) >= WHOLE_LEAD_CHANCE;
    const share = isGuessing ? world.random.between(shooter, MIN_LEAD_SHARE, 1) : 1;
    return [vx * share, vy * share];
  }
}
