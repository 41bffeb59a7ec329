import type { Point } from "./map-geometry.js";

/** A stick that trembles by less than one of these does not count as moved. */
const STEPS = 100;
/** So many changes may be sent in so long, and a later one waits. Keys never do, and a stick sends 30 a second. */
const BURST = 3;
const BURST_MS = 100;

const STILL: Point = { x: 0, y: 0 };

/** The direction that a player holds, of which only changes are sent. */
export class HeldDirection {
  private wanted = STILL;
  private sent = STILL;
  private sentTimes: number[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (direction: Point) => void) {}

  hold(dx: number, dy: number): void {
    if (!Number.isFinite(dx) || !Number.isFinite(dy))
      throw new RangeError(`a direction is two finite numbers, not ${dx} and ${dy}`);
    const size = Math.max(1, Math.hypot(dx, dy));
    this.wanted = { x: Math.round((dx / size) * STEPS) / STEPS, y: Math.round((dy / size) * STEPS) / STEPS };
    this.flush();
  }

  /** Call it when the server has let go of the direction, as it does for a new connection or a new body. */
  resend(): void {
    this.sent = STILL;
    this.flush();
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private flush(): void {
    const { wanted, sent } = this;
    if (this.timer !== undefined || (wanted.x === sent.x && wanted.y === sent.y)) return;
    const now = performance.now();
    const waitMs = (this.sentTimes.at(-BURST) ?? -Infinity) + BURST_MS - now;
    if (waitMs > 0) {
      this.timer = setTimeout(() => {
        this.timer = undefined;
        this.flush();
      }, Math.ceil(waitMs));
      return;
    }
    this.sentTimes = [...this.sentTimes.slice(1 - BURST), now];
    this.sent = wanted;
    const size = Math.max(1, Math.hypot(wanted.x, wanted.y));
    this.send({ x: wanted.x / size, y: wanted.y / size });
  }
}
