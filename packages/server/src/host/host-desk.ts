import { timingSafeEqual } from "node:crypto";
import type { Ack, Hello, Update } from "@populace/protocol";
import type { Simulation } from "@populace/simulation";
import type { TickLoop } from "../clock/tick-loop.js";
import type { Log } from "../log.js";
import { digest } from "../network/authenticator.js";
import type { Broadcast } from "../replication/broadcast.js";
import { type Fault, type HostLegacy, type HostLine, HostSession } from "./host-session.js";

/** Whose the clock is while there is no host: the server's, no one's, or that of a game that embeds the server. */
export type ClockOwner = "server" | "awaitedHost" | "embedder";

/** Keeps a server's one host: lets it in and back in, takes its updates, and settles who runs the clock. */
export class HostDesk {
  private session: HostSession | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly loop: TickLoop,
    private readonly broadcast: Broadcast,
    private readonly clockOwner: ClockOwner,
    private readonly log: Log,
  ) {
    this.setClock();
  }

  admit(hello: Hello, line: HostLine): Fault | undefined {
    const fault = hello.session === undefined ? this.faultInStarting() : this.faultInResuming(hello, hello.session);
    if (fault) return fault;
    if (hello.session === undefined) this.endSession();
    this.session ??= new HostSession(this.simulation, hello);
    // The old connection may be dead without the server knowing it yet.
    this.session.line?.refuse({ code: "refused", text: "another connection has resumed this session" });
    this.session.attach(line, hello.ack ?? 0);
    this.session.report(this.loop.paused);
    this.setClock();
    return undefined;
  }

  /** A message with a fault has no effect. */
  receive(message: Update | Ack, line: HostLine): Fault | undefined {
    const { session, loop } = this;
    if (session?.line !== line) return { code: "sessionLost", text: "this connection's session has ended" };
    const fault = session.faultIn(message);
    if (fault) return fault;
    session.outbox.acknowledge(message.ack ?? 0);
    if (message.type === "ack" || this.endIfOverfull()) return undefined;
    const ticks = session.apply(message) ? loop.advance(message.step ?? 0) : 0;
    session.report(loop.paused);
    if (ticks === 0 && session.lockstep) this.broadcast.publish(loop.paused);
    return undefined;
  }

  /** A host that is behind with its reading gets these ticks' news with a later one's. */
  ticked(): void {
    const { session } = this;
    if (!session || session.lockstep || this.endIfOverfull()) return;
    if (!session.line?.connection.congested) session.report(this.loop.paused);
  }

  leave(line: HostLine, forGood: boolean): void {
    if (this.session?.line !== line) return;
    this.session.line = undefined;
    if (forGood) this.endSession();
    this.setClock();
  }

  /** A host's own world cannot go back with ours. */
  get forbidsRewinding(): boolean {
    return this.session !== undefined;
  }

  bequeath(): HostLegacy | undefined {
    return this.session?.bequeath();
  }

  inherit(legacy: HostLegacy): void {
    this.session = new HostSession(this.simulation, legacy.terms);
    this.session.inherit(legacy);
    this.setClock();
  }

  close(): void {
    this.endSession();
  }

  private faultInStarting(): Fault | undefined {
    const refusal = (text: string): Fault => ({ code: "refused", text });
    if (this.clockOwner === "embedder") return refusal("this world is embedded in a game, which is its host");
    if (this.loop.held) return refusal("a rewind is under way; try again in a moment");
    if (this.session?.line) return refusal('this server has a host; to take its place, give its "session" and "ack"');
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
    this.session.line?.refuse({ code: "sessionLost", text });
    this.endSession();
    this.setClock();
    return true;
  }

  private endSession(): void {
    this.session?.end();
    this.session = undefined;
  }

  private setClock(): void {
    const { session } = this;
    if (session) this.loop.drive(session.lockstep || !(session.line || session.runsWhileAway));
    else this.loop.drive(this.clockOwner !== "server");
  }
}
