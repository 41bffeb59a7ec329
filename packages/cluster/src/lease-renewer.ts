import { Alarm } from "./alarm.js";
import { BEAT_MS, LEASE_MS } from "./settings.js";
import type { Lease } from "./store.js";

export interface LeaseRenewerHooks {
  load(): number;
  /** Redis has lost a checkpoint that it had confirmed. */
  forgotten(): void;
  /** Another node has the world. */
  lost(): void;
  failed(error: Error): void;
}

/** Keeps a lease renewed, apart from the checkpoints, since a large world's can take longer than a lease lasts. */
export class LeaseRenewer {
  private readonly alarm = new Alarm();
  /** When the last renewal that worked was sent. */
  private renewedAt = performance.now();
  private isOver = false;
  private waiting: (() => void)[] = [];

  constructor(
    private readonly lease: Lease,
    private readonly hooks: LeaseRenewerHooks,
  ) {
    void this.keep();
  }

  /** While this holds, no one else can have claimed the world. */
  get isSure(): boolean {
    return performance.now() - this.renewedAt < LEASE_MS;
  }

  /** Resolves when Redis next takes a renewal, or the renewing stops. */
  renewed(): Promise<void> {
    if (this.isOver) return Promise.resolve();
    this.alarm.ring();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  end(): void {
    this.isOver = true;
    this.alarm.ring();
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  private async keep(): Promise<void> {
    while (!this.isOver) {
      await this.renew().catch((error) => this.isOver || this.hooks.failed(error));
      await this.alarm.sleep(BEAT_MS);
    }
  }

  private async renew(): Promise<void> {
    const sentAt = performance.now();
    const answer = await this.lease.renew(this.hooks.load());
    if (this.isOver) return;
    if (answer === "lost") this.hooks.lost();
    else this.renewedAt = sentAt;
    if (answer === "behind") this.hooks.forgotten();
    // An answer that was long on its way proves nothing about now.
    if (!this.isSure) this.alarm.ring();
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
