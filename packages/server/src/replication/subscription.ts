import type { Area, Hello } from "@populace/protocol";
import type { Simulation } from "@populace/simulation";
import type { TickLoop } from "../clock/tick-loop.js";
import type { Connection } from "../network/connection.js";
import { TokenBucket } from "../network/token-bucket.js";
import type { Seat } from "../players/seat.js";
import type { Broadcast, Subscriber } from "./broadcast.js";
import type { Feed, Interest } from "./feed.js";
import { OverlayStream } from "./overlay-stream.js";
import type { Packet } from "./packet.js";

export interface SubscriptionHooks {
  /** Asks for a call of `catchUp`. */
  wake(): void;
  failed(error: unknown): void;
}

/** All that one client is sent without asking each time: its snapshots, deltas, body and overlays. */
export class Subscription implements Subscriber {
  readonly overlays: OverlayStream;

  private interest: Interest = { view: null };
  private readonly revealed: TokenBucket;
  private viewChanged = false;
  /** As last sent. */
  private view: Area | null = null;
  private body: number | null = null;
  private needsSnapshot = true;
  private hadSnapshot = false;

  constructor(
    private readonly connection: Connection,
    private readonly seat: Seat,
    private readonly hosting: {
      readonly simulation: Simulation;
      readonly broadcast: Broadcast;
      readonly loop: TickLoop;
    },
    { view = null, follow, rate, look = null, toggles = {} }: Hello,
    private readonly hooks: SubscriptionHooks,
  ) {
    const { revealedPerSecond, revealedAtOnce } = hosting.broadcast.limits;
    this.revealed = new TokenBucket(revealedPerSecond, revealedAtOnce);
    this.overlays = new OverlayStream(hosting.simulation, (message) => connection.send(message));
    this.overlays.look(look);
    this.overlays.restore(toggles, !seat.hasLimitedSight);
    const perceiver = seat.hasLimitedSight ? () => seat.body : undefined;
    const hidesPaths = seat.role === "viewer" || seat.role === "player";
    this.want({ view, follows: this.followed(follow), rate, perceiver, hidesPaths });
  }

  /** How long its client's next message must wait, for the views that it has asked for. */
  get waitMs(): number {
    return this.revealed.waitMs;
  }

  /** Of the views asked for between two deltas, only the last costs anything. */
  watch(view: Area | null, follow?: boolean): void {
    this.viewChanged = true;
    this.want({ ...this.interest, view, follows: this.followed(follow) });
  }

  pace(rate: number | null): void {
    this.want({ ...this.interest, rate: rate ?? undefined });
  }

  end(): void {
    this.hosting.broadcast.unsubscribe(this);
  }

  /** Sends what cannot wait for the next tick: a snapshot that is owed, or the state that answers will speak of. */
  catchUp(hasAnswers: boolean): void {
    const { broadcast, loop } = this.hosting;
    if (!hasAnswers && !this.needsSnapshot && this.body === this.seat.body) return;
    broadcast.flush(this, loop.paused);
    if (this.connection.open && !this.connection.congested) this.overlays.update(this.view);
  }

  update(feed: Feed, packet: Packet | undefined): void {
    if (this.viewChanged) this.revealed.spend(packet?.delta.added?.length ?? 0);
    this.viewChanged = false;
    // Nothing is kept for a client that is behind: once it reads again, it gets the present.
    if (this.connection.congested) this.needsSnapshot ||= packet !== undefined;
    else {
      try {
        this.send(feed, packet);
      } catch (error) {
        this.hooks.failed(error);
      }
    }
  }

  startOver(): void {
    this.needsSnapshot = true;
    this.overlays.startOver();
    this.hooks.wake();
  }

  private followed(follow: boolean | undefined): Interest["follows"] {
    return follow ? () => this.seat.body : undefined;
  }

  private want(interest: Interest): void {
    this.interest = interest;
    if (this.connection.open) this.hosting.broadcast.subscribe(this, interest);
  }

  private send(feed: Feed, packet: Packet | undefined): void {
    const { connection, overlays } = this;
    const { broadcast, loop } = this.hosting;
    const { body } = this.seat;
    const isStill = loop.paused && !loop.stepping;
    const wantsDrawing = overlays.isOn && (isStill || (overlays.isRested && connection.drained));
    if (this.needsSnapshot) this.sendSnapshot(feed, packet);
    else {
      if (packet) connection.sendFrame(packet.frame(connection.encoding));
      if (body !== this.body) connection.send({ type: "body", body });
    }
    this.body = body;
    this.view = feed.view;
    if (wantsDrawing) broadcast.drawing.request(this.redraw);
  }

  /** It takes the place of a delta, and so carries that delta's events. */
  private sendSnapshot(feed: Feed, packet: Packet | undefined): void {
    const { role, key, body } = this.seat;
    const events = packet?.delta.events;
    if (this.hadSnapshot) this.hosting.broadcast.traffic.resyncs++;
    this.connection.send({ ...feed.snapshot(role), body, ...(key && { seat: key }), ...(events && { events }) });
    this.needsSnapshot = false;
    this.hadSnapshot = true;
  }

  private readonly redraw = (): void => {
    if (!this.connection.open || this.connection.congested || this.needsSnapshot) return;
    try {
      this.overlays.update(this.view);
    } catch (error) {
      this.hooks.failed(error);
    }
  };
}
