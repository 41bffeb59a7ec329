import type { Identity, LogEntry } from "@populace/embedding";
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
import { UnreadableAccount } from "../accounts/account-record.js";
import type { Fault, HostConnection } from "../host/host-session.js";
import { type Admission, admit } from "../players/admission.js";
import type { Redirect, Seat } from "../players/seat.js";
import { Subscription } from "../replication/subscription.js";
import type { ServerContext } from "../server-context.js";
import { Connection, type Ending } from "./connection.js";
import type { ServerSocket } from "./server-socket.js";
import { TokenBucket } from "./token-bucket.js";

/** While the clock runs, one client's messages may take this much of each second, with this much as a burst. */
const ANSWERING_MS_PER_SECOND = 400;
const ANSWERING_MS_AT_ONCE = 100;
/** A peer that closes with one of these means to leave. Any other end is a lost connection. */
const DELIBERATE_CLOSES: ReadonlySet<number> = new Set([CloseCode.Normal, CloseCode.GoingAway, CloseCode.NoneGiven]);

/** One client's session. Its frames are answered in order, between ticks. */
export class Session implements HostConnection {
  readonly connection: Connection;
  seat: Seat | undefined;

  /** The client's number in the log. */
  private readonly client: number;
  private readonly time = new TokenBucket(ANSWERING_MS_PER_SECOND, ANSWERING_MS_AT_ONCE);
  private helloTimer: NodeJS.Timeout;
  private heartbeatTimer: NodeJS.Timeout | undefined;
  private throttleTimer: NodeJS.Timeout | undefined;
  private subscription: Subscription | undefined;
  private isHost = false;
  /** Replies are held back until the state that they describe has been sent. */
  private answers: ServerMessage[] = [];
  private askedEncoding: Hello["encoding"];
  private awaitingReply = false;
  private hasLoggedError = false;
  private ending: Ending | undefined;
  private lastFramesUntil = Infinity;
  private hasLeft = false;

  constructor(
    socket: ServerSocket,
    private readonly server: ServerContext,
    private readonly identity?: Identity,
    /** The key of the seat that this client had, if its transport knows it. It overrides the hello's. */
    private readonly heldSeat?: string,
  ) {
    const { limits, traffic } = server.broadcast;
    this.client = ++traffic.connections;
    this.connection = new Connection(socket, limits, traffic, {
      wake: () => this.wake(),
      timedOut: (cause) => {
        const failing = cause === "silent" ? "answered no ping" : "did not read what it was sent";
        this.refuse(cause, `the client ${failing} for ${limits.silentSeconds} s`, CloseCode.TimedOut);
      },
    });
    const needsToken = server.authenticator.needsToken && !identity;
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
      if (this.subscription) server.broadcast.unsubscribe(this.subscription);
      this.guarded(() => this.leaveIfDone());
    });
  }

  /** Queued, so that they follow the snapshot. A host with no view gets none, as it has not subscribed. */
  sendDirections(): void {
    const { directions: urls } = this.server;
    if (!this.subscription || urls.length === 0) return;
    this.answers.push({ type: "directions", urls });
    this.wake();
  }

  wake(): void {
    if (this.throttleTimer || this.hasLeft) return;
    // The game is waiting for the answer, so a host's messages skip the queue and have no time limit.
    if (this.isHost) {
      setImmediate(this.turn, Infinity);
      return;
    }
    const waitMs = this.connection.hasFrames ? Math.max(this.time.waitMs, this.subscription?.revealed.waitMs ?? 0) : 0;
    if (waitMs === 0) {
      this.server.broadcast.answering.request(this.turn);
      return;
    }
    this.server.broadcast.traffic.slowedSenders++;
    // The timer may outlive the socket, whose last frames still count, but must not keep the process alive.
    this.throttleTimer = setTimeout(() => {
      this.throttleTimer = undefined;
      this.wake();
    }, Math.ceil(waitMs)).unref();
  }

  private readonly turn = (deadline: number): void => {
    if (!this.hasLeft) this.guarded(() => this.takeTurn(deadline));
  };

  /** An exception while serving one client closes that client's connection, and affects no one else. */
  guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.log("error", "clientError", `was dropped after an internal error: ${(error as Error)?.stack ?? error}`);
      this.connection.close(CloseCode.InternalError, "the server failed while serving this client");
      if (this.ending) this.wake();
    }
  }

  private takeTurn(deadline: number): void {
    const { connection } = this;
    const { broadcast, loop } = this.server;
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
    if (this.seat) broadcast.publishSoon(loop.paused);
    if (connection.hasFrames && !connection.congested && !this.awaitingReply) this.wake();
  }

  /** The seat is given up only when the frames that came before the close have been answered, or their time is up. */
  private leaveIfDone(): void {
    const { ending, seat } = this;
    if (!ending || this.hasLeft) return;
    if (this.connection.hasFrames && performance.now() < this.lastFramesUntil) return;
    this.hasLeft = true;
    clearTimeout(this.throttleTimer);
    const { by, code, reason } = ending;
    const isDeliberate = DELIBERATE_CLOSES.has(code);
    const how = by === "server" ? `was closed: ${reason}` : isDeliberate ? "left" : "lost its connection";
    this.log("info", "disconnected", how, { code });
    this.server.hostEndpoint.leave(this, isDeliberate);
    seat?.leave(isDeliberate || code === CloseCode.Refused);
    if (seat) this.server.broadcast.publishSoon(this.server.loop.paused);
  }

  private sendAnswers(): void {
    for (const answer of this.answers.splice(0)) this.connection.send(answer);
  }

  private receive(frame: Frame): void {
    const { messageBytes } = this.server.broadcast.limits;
    this.connection.encoding = this.askedEncoding ?? (typeof frame === "string" ? "json" : "binary");
    if (!this.isHost && Buffer.byteLength(frame) > messageBytes) {
      this.sendError("tooLarge", `a message may be at most ${messageBytes} bytes`);
      return;
    }
    const read = readClientMessage(frame);
    if (read.status === "valid") this.handle(read.message);
    else if (read.id === undefined) this.sendError("badMessage", read.problem);
    else {
      this.server.broadcast.traffic.refused("badMessage");
      this.answers.push({ type: "reply", id: read.id, ok: false, text: read.problem, data: {} });
    }
  }

  private handle(message: ClientMessage): void {
    if (message.type === "update" || message.type === "ack") {
      this.handleHostMessage(message);
      return;
    }
    const { seat, subscription } = this;
    if (!seat) this.greet(message);
    else if (message.type === "command") this.command(seat, message.id ?? null, message.line);
    else if (message.type === "hello") this.sendError("badMessage", "hello can only be a client's first message");
    else if (!subscription) this.sendError("badMessage", `"${message.type}" is for a host whose hello had a "view"`);
    else if (message.type === "view") subscription.setView(message.view, message.follow);
    else if (message.type === "rate") subscription.setRate(message.rate);
    else subscription.overlays.area = message.look;
  }

  private handleHostMessage(message: Update | Ack): void {
    if (!this.isHost) {
      const text = `only a host may send "${message.type}": open with { "type": "hello", "role": "host" }`;
      this.sendError("badMessage", text);
      return;
    }
    // The report must not overtake the answers to earlier messages.
    this.subscription?.catchUp(this.answers.length > 0);
    this.sendAnswers();
    const fault = this.server.hostEndpoint.receive(message, this);
    if (fault) this.sendError(fault.code, fault.text);
  }

  /** A first message that is no hello counts as an empty one, and is then answered. */
  private greet(first: ClientMessage): void {
    const { connection, server } = this;
    const hello: Hello = first.type === "hello" ? first : { type: "hello" };
    const { version = PROTOCOL_VERSION, maxFrame = Infinity } = hello;
    connection.maxFrame = maxFrame;
    this.askedEncoding = hello.encoding;
    connection.encoding = hello.encoding ?? connection.encoding;
    if (version !== PROTOCOL_VERSION) {
      this.refuse("version", `this server speaks version ${PROTOCOL_VERSION} of the protocol, not ${version}`);
      return;
    }
    const carryOn = (admission: Admission): void => {
      const why = admission && "role" in admission ? this.sitDown(admission, hello) : admission;
      if (why) this.dismiss(why);
      else if (this.seat && first !== hello) this.handle(first);
    };
    const admission = admit(
      server,
      { ...hello, seat: this.heldSeat ?? hello.seat },
      this.identity,
      () => connection.open,
    );
    if (admission instanceof Promise) this.waitForAdmission(admission, carryOn);
    else carryOn(admission);
  }

  /** Whatever else the client sends waits too. A failure may pass, so its close code lets the client try again. */
  private waitForAdmission(admission: Promise<Admission>, carryOn: (admission: Admission) => void): void {
    const { loginSeconds } = this.server.broadcast.limits;
    const fail = (cause: string): void => {
      this.log("error", "loginFailed", `could not log in: ${cause}`);
      this.connection.close(CloseCode.InternalError, "the server could not log this client in; its log has the cause");
    };
    this.awaitingReply = true;
    clearTimeout(this.helloTimer);
    this.helloTimer = setTimeout(() => fail(`that took over ${loginSeconds} s`), loginSeconds * 1000);
    void admission
      .then(
        (outcome) => this.guarded(() => carryOn(outcome)),
        (error) => fail((error instanceof UnreadableAccount ? error.message : error?.stack) ?? String(error)),
      )
      .then(() => {
        clearTimeout(this.helloTimer);
        this.awaitingReply = false;
        this.wake();
      });
  }

  private dismiss(why: Fault | Redirect): void {
    if ("code" in why) {
      this.refuse(why.code, why.text);
      return;
    }
    this.answers.push({ type: "directions", urls: why.urls });
    this.sendAnswers();
    this.connection.close(CloseCode.Moved, "the player is in another world");
  }

  private sitDown(seat: Seat, hello: Hello): Fault | undefined {
    const { connection, server } = this;
    const { heartbeat } = hello;
    clearTimeout(this.helloTimer);
    this.seat = seat;
    seat.onDismissed = (why) => this.dismiss(why);
    const fault = seat.role === "host" ? server.hostEndpoint.admit(hello, this) : undefined;
    if (fault) return fault;
    this.isHost = seat.role === "host";
    if (this.isHost) connection.liftLimits(server.broadcast.limits.hostMessageBytes);
    this.log("info", "connected", `connected as ${seat.role}`, { role: seat.role });
    if (seat.role !== "host" || hello.view !== undefined)
      this.subscription = new Subscription(this, seat, server, hello);
    // Those of its joining, which have waited for its subscription.
    server.simulation.world.events.deliver();
    this.sendDirections();
    const beat = (): unknown => connection.congested || connection.send({ type: "heartbeat" });
    if (heartbeat !== undefined && connection.open) this.heartbeatTimer = setInterval(beat, heartbeat * 1000);
    return undefined;
  }

  private command(seat: Seat, id: Reply["id"], line: string): void {
    const overlays = this.subscription?.overlays;
    const { later, ...reply } = seat.execute(line, overlays?.toggles ?? new Map());
    overlays?.commandRan();
    if (later === undefined) this.answers.push({ type: "reply", id, ...reply });
    if (this.answers.length === 1 && this.subscription?.needsNoDelta(line, reply.ok)) this.sendAnswers();
    // Long work is done in slices. Its reply, and whatever this client sent after it, wait for the end.
    this.awaitingReply = later !== undefined;
    void later?.then(({ ok, text, data }) => {
      this.awaitingReply = false;
      this.answers.push({ type: "reply", id, ok, text, data });
      this.server.broadcast.publishSoon(this.server.loop.paused);
      this.wake();
    });
  }

  /** Only the first error is logged, so that no client can fill the log. */
  private sendError(code: ErrorCode, text: string): void {
    this.server.broadcast.traffic.refused(code);
    if (!this.hasLoggedError) this.log("warn", "refused", `was refused: ${text}`, { code });
    this.hasLoggedError = true;
    this.answers.push({ type: "error", ok: false, code, text });
  }

  refuse(code: ErrorCode, text: string, closeCode: number = CloseCode.Refused): void {
    if (this.connection.open) {
      this.hasLoggedError = false;
      this.sendError(code, text);
      this.sendAnswers();
    }
    this.connection.close(closeCode, text);
  }

  private log(level: LogEntry["level"], event: string, what: string, fields = {}): void {
    const { client } = this;
    this.server.log({ level, event, message: `client ${client} ${what}`, client, ...fields });
  }
}
