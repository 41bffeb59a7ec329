import type { BodyMotion, GroundState } from "@populace/protocol";
import type { Collider, Disc } from "../collider.js";
import type { Point } from "../map-geometry.js";
import type { Pose } from "./track.js";

// These are the server's, from the steering package. A test holds the prediction to a real server.
const LONGEST_STEP_SECONDS = 0.041;
const RESPONSE_SECONDS = 0.09;
const RESPONSE_METRES = 0.4;
const FACING_SPEED = 0.5;

/** What a body bumps into. */
export interface Surroundings {
  readonly collider: Collider;
  /** The kinds of ground, if they bear on its speed. */
  readonly grounds: readonly GroundState[];
  /** Other bodies. Each radius is how near the walker's centre may come. */
  readonly bodies: readonly Disc[];
}

/** Moves a body on from a state that the server sent, as the server moves a driven one. */
export class Walker {
  pose: Pose;
  direction: Point;

  private vx: number;
  private vy: number;
  private readonly speed: number;
  /** The server's step, and the share of the gap to the wanted velocity that is left after one. */
  private readonly stepSeconds: number;
  private readonly kept: number;

  constructor(
    { x, y, z, facing }: Pose,
    { dx, dy, vx, vy, speed }: BodyMotion,
    tickRate: number,
    private readonly surroundings: Surroundings,
  ) {
    this.pose = { x, y, z, facing };
    this.direction = { x: dx, y: dy };
    this.vx = vx;
    this.vy = vy;
    this.speed = speed;
    this.stepSeconds = 1 / tickRate / Math.ceil(1 / tickRate / LONGEST_STEP_SECONDS);
    this.kept = Math.max(0, 1 - this.stepSeconds * Math.max(1 / RESPONSE_SECONDS, speed / RESPONSE_METRES));
  }

  walk(seconds: number): void {
    for (let left = seconds; left > 1e-9; left -= this.stepSeconds) this.step(Math.min(left, this.stepSeconds));
  }

  /** The sum of the server's steps in closed form, so that a part of a step is as good as a whole one. */
  private step(seconds: number): void {
    const { pose, direction, kept, stepSeconds } = this;
    const { collider, grounds } = this.surroundings;
    const speed = this.speed * (grounds.length > 0 ? (grounds[collider.kindAt(pose) - 1]?.speed ?? 1) : 1);
    const [wantedX, wantedY] = [direction.x * speed, direction.y * speed];
    const decay = kept ** (seconds / stepSeconds);
    const lagSeconds = (stepSeconds * kept * (1 - decay)) / (1 - kept);
    let x = pose.x + wantedX * seconds + (this.vx - wantedX) * lagSeconds;
    let y = pose.y + wantedY * seconds + (this.vy - wantedY) * lagSeconds;
    this.vx = wantedX + (this.vx - wantedX) * decay;
    this.vy = wantedY + (this.vy - wantedY) * decay;
    for (const body of this.surroundings.bodies) {
      const distance = Math.hypot(x - body.x, y - body.y);
      if (distance >= body.radius || distance === 0) continue;
      x = body.x + ((x - body.x) * body.radius) / distance;
      y = body.y + ((y - body.y) * body.radius) / distance;
    }
    const scale = FACING_SPEED / Math.hypot(direction.x, direction.y);
    const facing =
      scale === Infinity ? pose.facing : Math.atan2(this.vy + direction.y * scale, this.vx + direction.x * scale);
    this.pose = { ...collider.slide(pose, x - pose.x, y - pose.y), facing };
  }
}
