import {
  type Ack,
  type ClientMessage,
  CloseCode,
  type ErrorCode,
  type Frame,
  type Hello,
  PROTOCOL_VERSION,
  type Reply,
  readClientMessage,
  type ServerMessage,
  type Update,
} from "@populace/protocol";
import type { Simulation } from "@populace/simulation";
import type { WebSocket } from "ws";
import type { TickLoop } from "../clock/tick-loop.js";
import type { HostDesk } from "../host/host-desk.js";
import type { HostLine } from "../host/host-session.js";
import type { Log, LogEntry } from "../log.js";
import type { Seat, Seating } from "../players/seat.js";
import type { Broadcast } from "../replication/broadcast.js";
import { Subscription } from "../replication/subscription.js";
import type { Authenticator } from "./authenticator.js";
import { Connection, type Ending } from "./connection.js";
import { TokenBucket } from "./token-bucket.js";

/** What the sessions of one server share. */
export interface Hosting {
  readonly simulation: Simulation;
  readonly loop: TickLoop;
  readonly broadcast: Broadcast;
  readonly authenticator: Authenticator;
  readonly seating: Seating;
  readonly desk: HostDesk;
  readonly log: Log;
  /** Empty but in a cluster. */
  directions: readonly string[];
}

/** While the clock runs, one client's messages get this much of each second, after a start of so much. */
const ANSWERING_MS_PER_SECOND = 400;
const ANSWERING_MS_AT_ONCE = 100;
/** A peer that closes with one of these means to leave. Any other end is a lost connection. */
const FAREWELLS: ReadonlySet<number> = new Set([CloseCode.Normal, CloseCode.GoingAway, CloseCode.NoneGiven]);

/** One client's conversation. Its frames are answered in order, between ticks. */
export class Session {
  readonly connection: Connection;
  seat: Seat | undefined;

  /** What the log calls it. */
  private readonly client: number;
  private readonly time = new TokenBucket(ANSWERING_MS_PER_SECOND, ANSWERING_MS_AT_ONCE);
  private readonly helloTimer: NodeJS.Timeout;
  private heartbeatTimer: NodeJS.Timeout | undefined;
  private restTimer: NodeJS.Timeout | undefined;
  private subscription: Subscription | undefined;
  private hostLine: HostLine | undefined;
  /** Held back until the state that they speak of has been sent. */
  private answers: ServerMessage[] = [];
  private awaitingReply = false;
  private hasComplained = false;
  private ending: Ending | undefined;
  private lastFramesUntil = Infinity;
  private hasLeft = false;

  constructor(
    socket: WebSocket,
    private readonly hosting: Hosting,
  ) {
    const { limits, traffic } = hosting.broadcast;
    this.client = ++traffic.connections;
    this.connection = new Connection(socket, limits, traffic, {
      wake: () => this.wake(),
      timedOut: (cause) => {
        const failing = cause === "silent" ? "answered no ping" : "did not read what it was sent";
        this.refuse(cause, `the client ${failing} for ${limits.silentSeconds} s`, CloseCode.TimedOut);
      },
    });
    const { needsToken } = hosting.authenticator;
    const seconds = needsToken ? limits.helloSeconds : limits.openHelloSeconds;
    this.helloTimer = setTimeout(() => {
      if (needsToken) this.refuse("unauthorized", `no hello came in ${seconds} s`);
      else this.refuse("silent", `no valid message came in ${seconds} s`, CloseCode.TimedOut);
    }, seconds * 1000);
    void this.connection.closed.then((ending) => {
      this.ending = ending;
      this.lastFramesUntil = performance.now() + limits.lastFramesSeconds * 1000;
      clearTimeout(this.helloTimer);
      clearInterval(this.heartbeatTimer);
      this.subscription?.end();
      this.guarded(() => this.leaveIfDone());
    });
  }

  /** After its snapshot. A host that watches nothing is told nothing that it has not asked for. */
  direct(): void {
    const { directions: urls } = this.hosting;
    if (!this.subscription || urls.length === 0) return;
    this.answers.push({ type: "directions", urls });
    this.wake();
  }

  private wake(): void {
    if (this.restTimer || this.hasLeft) return;
    // A game waits on its host's messages, so they queue behind no one's and have no share to keep to.
    if (this.hostLine) {
      setImmediate(this.turn, Infinity);
      return;
    }
    const waitMs = this.connection.hasFrames ? Math.max(this.time.waitMs, this.subscription?.waitMs ?? 0) : 0;
    if (waitMs === 0) {
      this.hosting.broadcast.answering.request(this.turn);
      return;
    }
    this.hosting.broadcast.traffic.slowedSenders++;
    // It may outlast the socket, whose last frames still count, but must not hold up the end of the process.
    this.restTimer = setTimeout(() => {
      this.restTimer = undefined;
      this.wake();
    }, Math.ceil(waitMs)).unref();
  }

  private readonly turn = (deadline: number): void => {
    if (!this.hasLeft) this.guarded(() => this.takeTurn(deadline));
  };

  /** A fault in serving one client costs that client its connection, and no one else anything. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.log("error", "clientError", `was dropped after an internal error: ${(error as Error)?.stack ?? error}`);
    this.connection.close(CloseCode.InternalError, "the server failed while serving this client");
    if (this.ending) this.wake();
  }

  private takeTurn(deadline: number): void {
    const { connection } = this;
    const { broadcast, loop } = this.hosting;
    const start = performance.now();
    while (!this.awaitingReply) {
      const frame = connection.take();
      if (frame === undefined) break;
      this.receive(frame);
      if (performance.now() >= deadline) break;
    }
    this.subscription?.catchUp(this.answers.length > 0);
    this.sendAnswers();
    if (!loop.paused) this.time.spend(performance.now() - start);
    this.leaveIfDone();
    if (this.seat) broadcast.stir(loop.paused);
    if (connection.hasFrames && !connection.congested && !this.awaitingReply) this.wake();
  }

  /** The seat is given up only when the frames that came before the close have been answered, or their time is up. */
  private leaveIfDone(): void {
    const { ending, seat } = this;
    if (!ending || this.hasLeft) return;
    if (this.connection.hasFrames && performance.now() < this.lastFramesUntil) return;
    this.hasLeft = true;
    clearTimeout(this.restTimer);
    const { by, code, reason } = ending;
    const isFarewell = FAREWELLS.has(code);
    const how = by === "server" ? `was closed: ${reason}` : isFarewell ? "left" : "lost its connection";
    this.log("info", "disconnected", how, { code });
    if (this.hostLine) this.hosting.desk.leave(this.hostLine, isFarewell);
    seat?.leave(isFarewell || code === CloseCode.Refused);
    if (seat) this.hosting.broadcast.stir(this.hosting.loop.paused);
  }

  private sendAnswers(): void {
    for (const answer of this.answers.splice(0)) this.connection.send(answer);
  }

  private receive(frame: Frame): void {
    const { messageBytes } = this.hosting.broadcast.limits;
    this.connection.encoding = typeof frame === "string" ? "json" : "binary";
    if (!this.hostLine && Buffer.byteLength(frame) > messageBytes) {
      this.complain("tooLarge", `a message may be at most ${messageBytes} bytes`);
      return;
    }
    const read = readClientMessage(frame);
    if (read.status === "valid") this.handle(read.message);
    else if (read.id === undefined) this.complain("badMessage", read.problem);
    else {
      this.hosting.broadcast.traffic.refused("badMessage");
      this.answers.push({ type: "reply", id: read.id, ok: false, text: read.problem, data: {} });
    }
  }

  private handle(message: ClientMessage): void {
    if (message.type === "update" || message.type === "ack") {
      this.hearHost(message);
      return;
    }
    const greeted = this.seat !== undefined;
    if (!greeted) this.admit(message.type === "hello" ? message : { type: "hello" });
    const { seat, subscription } = this;
    if (!seat) return;
    if (message.type === "command") this.command(seat, message.id ?? null, message.line);
    else if (message.type === "hello") {
      if (greeted) this.complain("badMessage", "hello can only be a client's first message");
    } else if (!subscription) this.complain("badMessage", `"${message.type}" is for a host whose hello had a "view"`);
    else if (message.type === "view") subscription.watch(message.view, message.follow);
    else if (message.type === "rate") subscription.pace(message.rate);
    else subscription.overlays.look(message.look);
  }

  private hearHost(message: Update | Ack): void {
    if (!this.hostLine) {
      const text = `only a host may send "${message.type}": open with { "type": "hello", "role": "host" }`;
      this.complain("badMessage", text);
      return;
    }
    // The report must not overtake the answers to earlier messages.
    this.subscription?.catchUp(this.answers.length > 0);
    this.sendAnswers();
    const fault = this.hosting.desk.receive(message, this.hostLine);
    if (fault) this.complain(fault.code, fault.text);
  }

  private admitHost(hello: Hello): boolean {
    const { connection, hosting } = this;
    const line: HostLine = { connection, refuse: ({ code, text }) => this.refuse(code, text) };
    const fault = hosting.desk.admit(hello, line);
    if (fault) line.refuse(fault);
    else {
      this.hostLine = line;
      connection.trust(hosting.broadcast.limits.hostMessageBytes);
    }
    return !fault;
  }

  private admit(hello: Hello): void {
    const { connection, hosting } = this;
    const { version = PROTOCOL_VERSION, maxFrame = Infinity, heartbeat } = hello;
    connection.maxFrame = maxFrame;
    if (version !== PROTOCOL_VERSION) {
      this.refuse("version", `this server speaks version ${PROTOCOL_VERSION} of the protocol, not ${version}`);
      return;
    }
    const seat = hosting.seating.admit(hello);
    if ("code" in seat) {
      this.refuse(seat.code, seat.text);
      return;
    }
    clearTimeout(this.helloTimer);
    this.seat = seat;
    if (seat.role === "host" && !this.admitHost(hello)) return;
    this.log("info", "connected", `connected as ${seat.role}`, { role: seat.role });
    if (seat.role !== "host" || hello.view !== undefined)
      this.subscription = new Subscription(connection, seat, hosting, hello, {
        wake: () => this.wake(),
        failed: (error) => this.fail(error),
      });
    this.direct();
    if (heartbeat === undefined || !connection.open) return;
    this.heartbeatTimer = setInterval(() => {
      if (!connection.congested) connection.send({ type: "heartbeat" });
    }, heartbeat * 1000);
  }

  private command(seat: Seat, id: Reply["id"], line: string): void {
    const overlays = this.subscription?.overlays;
    const { later, ...reply } = seat.execute(line, overlays?.toggles ?? new Map());
    overlays?.commandRan();
    if (later === undefined) {
      this.answers.push({ type: "reply", id, ...reply });
      return;
    }
    // Long work is done in slices. Its reply, and whatever this client sent after it, wait for the end.
    this.awaitingReply = true;
    void later.then(({ ok, text, data }) => {
      this.awaitingReply = false;
      this.answers.push({ type: "reply", id, ok, text, data });
      this.hosting.broadcast.stir(this.hosting.loop.paused);
      this.wake();
    });
  }

  /** Only the first is logged, so that no client can fill the log. */
  private complain(code: ErrorCode, text: string): void {
    this.hosting.broadcast.traffic.refused(code);
    if (!this.hasComplained) this.log("warn", "refused", `was refused: ${text}`, { code });
    this.hasComplained = true;
    this.answers.push({ type: "error", ok: false, code, text });
  }

  private refuse(code: ErrorCode, text: string, closeCode: number = CloseCode.Refused): void {
    if (this.connection.open) {
      this.hasComplained = false;
      this.complain(code, text);
      this.sendAnswers();
    }
    this.connection.close(closeCode, text);
  }

  private log(level: LogEntry["level"], event: string, what: string, fields = {}): void {
    const { client } = this;
    this.hosting.log({ level, event, message: `client ${client} ${what}`, client, ...fields });
  }
}
