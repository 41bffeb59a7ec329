import type { Collider } from "../collider.js";
import { FLOOR_REACH_METRES, type Point } from "../map-geometry.js";
import { type Pose, turnTowards } from "./track.js";

/** A small error fades over the first time. A larger one closes at a share of the body's speed, or over the second. */
const FADE_SECONDS = 0.12;
const SLOWEST_FADE_SECONDS = 0.4;
const SHARE_OF_SPEED = 0.4;
const LEAST_CLOSING_SPEED = 1;
const TURN_SECONDS = 0.04;
/** An error is not hidden if it is over this, plus what the body walks in `SLOWEST_FADE_SECONDS`. */
const LARGEST_ERROR_METRES = 2;
/** Nor is it once a wall has kept it from closing for this long. */
const LONGEST_BLOCKED_SECONDS = 0.5;
const BLOCKED_METRES = 0.1;

/** One frame of a prediction: where it has the body now, and how far that is from where it has it a frame ago. */
export interface Stride {
  readonly target: Pose;
  readonly movement: Point;
  readonly seconds: number;
  readonly topSpeed: number;
}

/** The body as it is drawn. It moves as the prediction does, closes any gap to it gradually, and collides all the way. */
export class Correction {
  private shown: Pose | undefined;
  private blockedSeconds = 0;

  /** The next frame shows the prediction as it is. */
  reset(): void {
    this.shown = undefined;
  }

  follow({ target, movement, seconds, topSpeed }: Stride, collider: Collider): Pose {
    const shown = this.shown ?? { ...target, x: target.x - movement.x, y: target.y - movement.y };
    const [errorX, errorY] = [target.x - movement.x - shown.x, target.y - movement.y - shown.y];
    const error = Math.hypot(errorX, errorY);
    const isHidden =
      this.shown !== undefined &&
      Math.abs(target.z - shown.z) < FLOOR_REACH_METRES &&
      error < LARGEST_ERROR_METRES + topSpeed * SLOWEST_FADE_SECONDS &&
      this.blockedSeconds < LONGEST_BLOCKED_SECONDS;
    const closingSpeed = Math.max(LEAST_CLOSING_SPEED, SHARE_OF_SPEED * topSpeed);
    const fadeSeconds = Math.max(FADE_SECONDS, Math.min(SLOWEST_FADE_SECONDS, error / closingSpeed));
    const share = 1 - Math.exp(-seconds / fadeSeconds);
    const { x, y, z } = isHidden
      ? collider.slide(shown, movement.x + errorX * share, movement.y + errorY * share)
      : target;
    const left = Math.hypot(target.x - x, target.y - y);
    const isBlocked = left > BLOCKED_METRES && left > error * (1 - share / 4);
    this.blockedSeconds = isBlocked ? this.blockedSeconds + seconds : 0;
    const quickShare = 1 - Math.exp(-seconds / TURN_SECONDS);
    this.shown = {
      x,
      y,
      z: z + (target.z - z) * quickShare,
      facing: turnTowards(shown.facing, target.facing, quickShare),
    };
    return this.shown;
  }
}
