import { BEAT_MS, LEASE_MS } from "../settings.js";
import { Sleeper } from "../sleeper.js";
import type { Lease } from "./lease.js";

export interface LeaseRenewerHooks {
  load(): number;
  /** Redis has lost a checkpoint that it had confirmed. */
  rolledBack(): void;
  /** Another node has the world. */
  lost(): void;
  failed(error: Error): void;
}

/** Renews a lease, apart from checkpoints: a large world's checkpoint can take longer than a lease lasts. */
export class LeaseRenewer {
  private readonly sleeper = new Sleeper();
  /** When the last renewal that worked was sent. */
  private renewedAt = performance.now();
  private isOver = false;
  private waiting: (() => void)[] = [];

  constructor(
    private readonly lease: Lease,
    private readonly hooks: LeaseRenewerHooks,
  ) {
    void this.run();
  }

  /** While this is true, no other node can have claimed the world. */
  get isHeld(): boolean {
    return performance.now() - this.renewedAt < LEASE_MS;
  }

  /** Resolves when Redis next takes a renewal, or the renewing stops. */
  renewed(): Promise<void> {
    if (this.isOver) return Promise.resolve();
    this.sleeper.wake();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  end(): void {
    this.isOver = true;
    this.sleeper.wake();
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  private async run(): Promise<void> {
    while (!this.isOver) {
      await this.renew().catch((error) => this.isOver || this.hooks.failed(error));
      await this.sleeper.sleep(BEAT_MS);
    }
  }

  private async renew(): Promise<void> {
    const sentAt = performance.now();
    const answer = await this.lease.renew(this.hooks.load());
    if (this.isOver) return;
    if (answer === "lost") this.hooks.lost();
    else this.renewedAt = sentAt;
    if (answer === "behind") this.hooks.rolledBack();
    // A slow answer proves nothing about the present, so renew again at once.
    if (!this.isHeld) this.sleeper.wake();
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
