import type { Area, Hello } from "@populace/protocol";
import type { Connection } from "../network/connection.js";
import { TokenBucket } from "../network/token-bucket.js";
import type { Seat } from "../players/seat.js";
import type { ServerContext } from "../server-context.js";
import type { Subscriber } from "./broadcast.js";
import type { Feed, Interest } from "./feed.js";
import { OverlayStream } from "./overlay-stream.js";
import type { Packet } from "./packet.js";
import { PrivateState } from "./private-state.js";

/** What a subscription needs of its session. `wake` asks for a call of `catchUp`. */
interface Owner {
  readonly connection: Connection;
  wake(): void;
  guarded(work: () => void): void;
}

/** All that one client is sent without asking each time: its snapshots, deltas, body and overlays. */
export class Subscription implements Subscriber {
  readonly overlays: OverlayStream;
  /** Charged for the entities that changes of view reveal. While it is overdrawn, the client's messages wait. */
  readonly revealed: TokenBucket;

  private readonly privateState: PrivateState;
  private interest: Interest = { view: null };
  private viewChanged = false;
  /** That of the last snapshot or delta. */
  private tick = -1;
  /** As last sent. */
  private view: Area | null = null;
  private body: number | null = null;
  private needsSnapshot = true;
  private hadSnapshot = false;

  constructor(
    private readonly session: Owner,
    private readonly seat: Seat,
    private readonly server: ServerContext,
    { view = null, follow, rate, look = null, toggles = {} }: Hello,
  ) {
    const { revealedPerSecond, revealedAtOnce } = server.broadcast.limits;
    this.revealed = new TokenBucket(revealedPerSecond, revealedAtOnce);
    this.overlays = new OverlayStream(server.simulation, (message) => session.connection.send(message));
    this.overlays.area = look;
    this.overlays.restore(toggles, !seat.hasLimitedSight);
    const perceiver = seat.hasLimitedSight ? () => seat.body : undefined;
    const isTrusted = seat.role === "admin" || seat.role === "host";
    this.privateState = new PrivateState(
      () => seat.body,
      () => server.loop.speed,
    );
    this.setInterest({
      view,
      follows: this.followed(follow),
      rate,
      perceiver,
      hidesPaths: !isTrusted,
      ownsAll: isTrusted,
    });
  }

  /** Only the last view that is set between two deltas costs anything. */
  setView(view: Area | null, follow?: boolean): void {
    this.viewChanged = true;
    this.setInterest({ ...this.interest, view, follows: this.followed(follow) });
  }

  setRate(rate: number | null): void {
    this.setInterest({ ...this.interest, rate: rate ?? undefined });
  }

  /** Sends what cannot wait for the next tick: a pending snapshot, or the state that replies are about to describe. */
  catchUp(hasAnswers: boolean): void {
    const { broadcast, loop } = this.server;
    if (!hasAnswers && !this.needsSnapshot && this.body === this.seat.body) return;
    broadcast.flush(this, loop.paused);
    this.drawOverlays();
  }

  /**
   * Whether a command's reply may go with no delta before it. Most of what players send is `drive`, which shows only once
   * a tick has run, and a refusal has nothing to show. The client must hold the present tick, as it takes that for the
   * one after which the command ran.
   */
  needsNoDelta(line: string, isDone: boolean): boolean {
    const { loop, simulation } = this.server;
    const isCurrent = !this.needsSnapshot && this.tick === simulation.world.tick && this.body === this.seat.body;
    return isCurrent && !loop.paused && (!isDone || line.startsWith("drive "));
  }

  update(feed: Feed, packet: Packet | undefined): void {
    if (this.viewChanged) this.revealed.spend(packet?.delta.added?.length ?? 0);
    this.viewChanged = false;
    // Deltas are not queued for a congested client. Once it reads again, it gets a new snapshot.
    if (this.session.connection.congested) this.needsSnapshot ||= packet !== undefined;
    else this.session.guarded(() => this.send(feed, packet));
  }

  hasNews(feed: Feed): boolean {
    return this.privateState.hasNews(feed);
  }

  startOver(): void {
    this.needsSnapshot = true;
    this.overlays.startOver();
    this.session.wake();
  }

  private followed(follow: boolean | undefined): Interest["follows"] {
    return follow ? () => this.seat.body : undefined;
  }

  private setInterest(interest: Interest): void {
    this.interest = interest;
    if (this.session.connection.open) this.server.broadcast.subscribe(this, interest);
  }

  private send(feed: Feed, packet: Packet | undefined): void {
    const [connection, overlays] = [this.session.connection, this.overlays];
    const { broadcast, loop } = this.server;
    const { body } = this.seat;
    const isStill = loop.paused && !loop.stepping;
    const wantsDrawing = overlays.isOn && (isStill || (overlays.isCooledDown && connection.drained));
    if (this.needsSnapshot) this.sendSnapshot(feed, packet);
    else {
      const own = packet?.amended(this.privateState.amendDelta(packet.delta, feed));
      if (own) connection.sendFrame(own.frame(connection.encoding));
      if (body !== this.body) connection.send({ type: "body", body });
    }
    this.body = body;
    this.view = feed.view;
    this.tick = feed.tick;
    if (wantsDrawing) broadcast.drawing.request(this.redraw);
  }

  /** It takes the place of a delta, and so carries that delta's events. */
  private sendSnapshot(feed: Feed, packet: Packet | undefined): void {
    const { role, key, body } = this.seat;
    const events = packet?.delta.events;
    if (this.hadSnapshot) this.server.broadcast.traffic.resyncs++;
    this.session.connection.send({
      ...this.privateState.amendSnapshot(feed.snapshot(role), feed),
      body,
      ...(key && { seat: key }),
      ...(events && { events }),
    });
    this.needsSnapshot = false;
    this.hadSnapshot = true;
  }

  private readonly redraw = (): unknown => this.needsSnapshot || this.session.guarded(() => this.drawOverlays());

  private drawOverlays(): void {
    if (this.session.connection.open && !this.session.connection.congested) this.overlays.update(this.view);
  }
}
