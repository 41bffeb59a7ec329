import type { Log } from "@populace/server";
import type { Simulation, WorldIdentity } from "@populace/simulation";
import type { SaveFolder, SaveReceipt } from "../storage/saves.js";
import { type Claim, inUse } from "./find-autosaves.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Writes one world's autosaves, and keeps count of how that goes. */
export class Autosaver {
  failures = 0;
  /** From a save that fails until one that does not. */
  isFailing = false;
  /** Of the last that worked, in seconds since 1970, or 0. */
  savedAt = 0;

  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly saves: SaveFolder,
    private readonly claim: Claim,
    private readonly identity: WorldIdentity | undefined,
    private readonly log: Log,
  ) {}

  /** Saves every so many seconds of real time, if that is above 0. */
  start(seconds: number): void {
    if (seconds === 0) return;
    const save = (): unknown => this.saves.isBusy || this.save().catch(() => undefined);
    this.timer = setInterval(save, Math.min(seconds * 1000, LONGEST_TIMER_MS));
  }

  /** Saves once more, and says whether it could. */
  async finish(): Promise<boolean> {
    clearInterval(this.timer);
    await this.saves.settled();
    const path = (await this.save().catch(() => undefined))?.path;
    if (path !== undefined) this.log({ level: "info", event: "saved", message: `Saved to ${path}.`, path });
    return path !== undefined;
  }

  async save(): Promise<SaveReceipt> {
    const { series, lock } = this.claim;
    try {
      const snapshot = { ...(this.simulation.leftBySeek ?? this.simulation.snapshot()), autosaveOf: this.identity };
      const receipt = await this.saves.enqueue(series.path, snapshot, async (bytes) => {
        const holder = await lock.take();
        if (holder) throw inUse(series, holder);
        await series.write(bytes);
      });
      this.isFailing = false;
      this.savedAt = Date.now() / 1000;
      return receipt;
    } catch (error) {
      this.failures++;
      this.isFailing = true;
      const message = `autosave failed, and the last one stands: ${(error as Error).message}`;
      this.log({ level: "error", event: "saveFailed", message });
      throw error;
    }
  }
}
