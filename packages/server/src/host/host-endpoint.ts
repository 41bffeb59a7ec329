import { timingSafeEqual } from "node:crypto";
import type { Ack, Hello, Update } from "@populace/protocol";
import type { Simulation } from "@populace/simulation";
import type { TickLoop } from "../clock/tick-loop.js";
import type { Log } from "../log.js";
import { digest } from "../network/authenticator.js";
import type { Broadcast } from "../replication/broadcast.js";
import { type Fault, type HostConnection, type HostHandoverState, HostSession } from "./host-session.js";

/** Who runs the clock while there is no host: the server, no one, or a game that embeds the server. */
export type ClockOwner = "server" | "awaitedHost" | "embedder";

/** Serves a world's one host: starts and resumes its session, applies its updates, and decides who runs the clock. */
export class HostEndpoint {
  session: HostSession | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly loop: TickLoop,
    private readonly broadcast: Broadcast,
    private readonly clockOwner: ClockOwner,
    private readonly log: Log,
  ) {
    this.updateClockOwner();
  }

  admit(hello: Hello, link: HostConnection): Fault | undefined {
    const fault = hello.session === undefined ? this.faultInStarting() : this.faultInResuming(hello, hello.session);
    if (fault) return fault;
    if (hello.session === undefined) this.endSession();
    this.session ??= new HostSession(this.simulation, hello);
    // The old connection may be dead without the server knowing it yet.
    this.session.link?.refuse("refused", "another connection has resumed this session");
    this.session.attach(link, hello.ack ?? 0);
    this.session.report(this.loop.paused);
    this.updateClockOwner();
    return undefined;
  }

  /** A message with a fault has no effect. */
  receive(message: Update | Ack, link: HostConnection): Fault | undefined {
    const { session, loop } = this;
    if (session?.link !== link) return { code: "sessionLost", text: "this connection's session has ended" };
    const fault = session.faultIn(message);
    if (fault) return fault;
    session.outbox.acknowledge(message.ack ?? 0);
    if (message.type === "ack" || this.endIfOverfull()) return undefined;
    const ticks = session.apply(message) ? loop.advance(message.step ?? 0) : 0;
    session.report(loop.paused);
    if (ticks === 0 && session.terms.lockstep) this.broadcast.publish(loop.paused);
    return undefined;
  }

  /** A congested host gets no report now. Its next one covers these ticks too. */
  ticked(): void {
    const { session } = this;
    if (!session || session.terms.lockstep || this.endIfOverfull()) return;
    if (!session.link?.connection.congested) session.report(this.loop.paused);
  }

  leave(link: HostConnection, forGood: boolean): void {
    if (this.session?.link !== link) return;
    this.session.link = undefined;
    if (forGood) this.endSession();
    this.updateClockOwner();
  }

  importState(state: HostHandoverState): void {
    this.session = new HostSession(this.simulation, state.terms);
    this.session.importState(state);
    this.updateClockOwner();
  }

  private faultInStarting(): Fault | undefined {
    const refusal = (text: string): Fault => ({ code: "refused", text });
    if (this.clockOwner === "embedder") return refusal("this world is embedded in a game, which is its host");
    if (this.loop.held) return refusal("a rewind is under way; try again in a moment");
    if (this.session?.link) return refusal('this server has a host; to take its place, give its "session" and "ack"');
    return undefined;
  }

  private faultInResuming(hello: Hello, key: string): Fault | undefined {
    if (!this.session || !timingSafeEqual(digest(key), digest(this.session.key)))
      return { code: "sessionLost", text: 'there is no such session any more: leave out "session" to start a new one' };
    if (hello.ack === undefined)
      return { code: "refused", text: 'to resume, also give "ack": the "n" of the last report that was dealt with' };
    return this.session.faultIn(hello);
  }

  private endIfOverfull(): boolean {
    const { keptEvents } = this.broadcast.limits;
    if (!this.session || this.session.outbox.size <= keptEvents) return false;
    const text = `over ${keptEvents} events were not acknowledged: send each report's "n" back as "ack"`;
    this.log({ level: "warn", event: "sessionLost", message: `the host's session has ended, as ${text}` });
    this.session.link?.refuse("sessionLost", text);
    this.endSession();
    this.updateClockOwner();
    return true;
  }

  endSession(): void {
    this.session?.end();
    this.session = undefined;
  }

  private updateClockOwner(): void {
    const { session } = this;
    if (session) this.loop.drive(session.terms.lockstep || !(session.link || session.terms.runWhileAway));
    else this.loop.drive(this.clockOwner !== "server");
  }
}
