import { CommandError } from "@populace/core";
import type { Area, ServerMessage } from "@populace/protocol";
import type { Simulation } from "@populace/simulation";

const LIVE_REDRAW_MS = 90;
/** Redrawing for one client takes at most about a tenth of the server's time, however large its overlays. */
const COOLDOWN_PER_MS_DRAWN = 9;

/** One client's debug toggles, and the overlays that it is sent for them. */
export class OverlayStream {
  /** Handed to commands, which flip them. */
  readonly toggles = new Map<string, number>();

  /** The area to draw for, or null for the client's view. */
  area: Area | null = null;

  private announced = "{}";
  /** By view: what its last drawing depended on. */
  private readonly drawn = new Map<string, string>();
  private commands = 0;
  private cooldownUntil = 0;

  constructor(
    private readonly simulation: Simulation,
    private readonly send: (message: ServerMessage) => void,
  ) {}

  /** Whether there is anything to draw. */
  get isOn(): boolean {
    return this.toggles.size > 0;
  }

  /** Whether enough time has passed since the last drawing for an automatic redraw. */
  get isCooledDown(): boolean {
    return performance.now() >= this.cooldownUntil;
  }

  /** Turns on the views from a reconnecting client's hello, if it may have any. Unknown views are skipped. */
  restore(views: Readonly<Record<string, number>>, isAllowed: boolean): void {
    // The client is told which views were restored, even if none was.
    if (Object.keys(views).length > 0) this.announced = "";
    if (!isAllowed) return;
    for (const [name, focus] of Object.entries(views)) {
      try {
        this.simulation.viewRevision(name);
        this.toggles.set(name, focus);
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
      }
    }
  }

  /** Call it when the world is replaced, since revisions of different worlds cannot be compared. */
  startOver(): void {
    this.drawn.clear();
  }

  /** A command may change what a live view shows with no tick passing. */
  commandRan(): void {
    this.commands++;
  }

  /** Sends what is new. */
  update(view: Area | null): void {
    const start = performance.now();
    this.announceToggles();
    const { simulation } = this;
    const { tick } = simulation.world;
    const area = this.area ?? view ?? undefined;
    for (const [name, focus] of this.toggles) {
      const inputs = `${focus} ${area} ${simulation.viewRevision(name) ?? `${tick} ${this.commands}`}`;
      if (this.drawn.get(name) === inputs) continue;
      this.drawn.set(name, inputs);
      const { shapes, truncated } = simulation.draw(name, focus, area);
      this.send({ type: "overlay", view: name, tick, shapes, truncated });
      const now = performance.now();
      this.cooldownUntil = now + Math.max(LIVE_REDRAW_MS, (now - start) * COOLDOWN_PER_MS_DRAWN);
    }
  }

  private announceToggles(): void {
    const views = Object.fromEntries(this.toggles);
    const text = JSON.stringify(views);
    if (text === this.announced) return;
    this.announced = text;
    for (const name of this.drawn.keys()) if (!this.toggles.has(name)) this.drawn.delete(name);
    this.send({ type: "toggles", toggles: views });
  }
}
