import {
  type Area,
  type ClientMessage,
  type ErrorCode,
  type Frame,
  type Hello,
  PROTOCOL_VERSION,
  type Reply,
  readClientMessage,
  type ServerMessage,
} from "@populace/protocol";
import type { Simulation } from "@populace/simulation";
import type { WebSocket } from "ws";
import type { Broadcast, Subscriber } from "./broadcast.js";
import { Connection } from "./connection.js";
import type { Feed } from "./feed.js";
import type { Gate } from "./gate.js";
import type { Log } from "./log.js";
import { OverlayStream } from "./overlay-stream.js";
import type { Packet } from "./packet.js";
import type { Seat, Seating } from "./seat.js";
import type { TickLoop } from "./tick-loop.js";

/** What the sessions of one server share. */
export interface Hosting {
  readonly simulation: Simulation;
  readonly loop: TickLoop;
  readonly broadcast: Broadcast;
  readonly gate: Gate;
  readonly seating: Seating;
  readonly log: Log;
}

const LONGEST_MESSAGE_BYTES = 64 * 1024;
const HELLO_WITHIN_MS = 10_000;
/** One client's frames are answered for this long, and then the tick and the other clients have a turn. */
const TURN_MS = 4;
const POLICY_VIOLATION = 1008;
const INTERNAL_ERROR = 1011;

/** One client's conversation. Its frames are answered in order, between ticks. */
export class Session implements Subscriber {
  readonly connection: Connection;

  private readonly overlays: OverlayStream;
  private readonly helloTimer: NodeJS.Timeout | undefined;
  seat: Seat | undefined;
  private needsSnapshot = true;
  /** Held back until the state that they speak of has been sent. */
  private answers: ServerMessage[] = [];
  private turnTaken = false;
  private awaitingReply = false;

  constructor(
    socket: WebSocket,
    private readonly hosting: Hosting,
  ) {
    this.connection = new Connection(socket, hosting.broadcast.traffic, () => this.wake());
    this.overlays = new OverlayStream(hosting.simulation, (message) => this.connection.send(message));
    if (hosting.gate.needsToken) {
      this.helloTimer = setTimeout(() => this.refuse("unauthorized", "no hello came in time"), HELLO_WITHIN_MS);
    }
    void this.connection.closed.then(() => {
      clearTimeout(this.helloTimer);
      hosting.broadcast.unsubscribe(this);
      this.seat?.leave(true);
    });
  }

  update(feed: Feed, delta: Packet | undefined): void {
    const { connection } = this;
    if (connection.congested) {
      // Nothing is kept for a client that is behind: once it reads again, it gets the present.
      this.needsSnapshot ||= delta !== undefined;
      return;
    }
    const keptUp = connection.drained;
    if (this.needsSnapshot) connection.send(feed.snapshot());
    else if (delta) connection.sendFrame(delta.frame(connection.encoding));
    this.needsSnapshot = false;
    const urgent = this.answers.length > 0 || (this.hosting.loop.paused && !this.hosting.loop.stepping);
    if (urgent || keptUp) this.guarded(() => this.overlays.update(feed.view, urgent));
  }

  startOver(): void {
    this.needsSnapshot = true;
    this.overlays.commandRan();
    this.wake();
  }

  private wake(): void {
    if (this.turnTaken) return;
    this.turnTaken = true;
    setImmediate(() => {
      this.turnTaken = false;
      this.guarded(() => this.takeTurn());
    });
  }

  /** A fault in serving one client costs that client its connection, and no one else anything. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      const message = `dropped a client after an internal error: ${error instanceof Error ? error.stack : error}`;
      this.hosting.log({ level: "error", event: "clientError", message });
      this.connection.close(INTERNAL_ERROR, "the server failed while serving this client");
    }
  }

  private takeTurn(): void {
    const { broadcast, loop } = this.hosting;
    const deadline = performance.now() + TURN_MS;
    while (!this.awaitingReply) {
      const frame = this.connection.take();
      if (frame === undefined) break;
      this.receive(frame);
      if (performance.now() < deadline) continue;
      this.wake();
      break;
    }
    if (this.seat) broadcast.publish(loop.paused);
    this.sendAnswers();
  }

  private sendAnswers(): void {
    for (const answer of this.answers.splice(0)) this.connection.send(answer);
  }

  private receive(frame: Frame): void {
    this.connection.encoding = typeof frame === "string" ? "json" : "binary";
    if (Buffer.byteLength(frame) > LONGEST_MESSAGE_BYTES) {
      this.complain("tooLarge", `a message may be at most ${LONGEST_MESSAGE_BYTES} bytes`);
      return;
    }
    const read = readClientMessage(frame);
    if (read.status === "valid") this.handle(read.message);
    else if (read.id === undefined) this.complain("badMessage", read.problem);
    else this.answers.push({ type: "reply", id: read.id, ok: false, text: read.problem, data: {} });
  }

  private handle(message: ClientMessage): void {
    const greeted = this.seat !== undefined;
    if (!greeted) this.admit(message.type === "hello" ? message : { type: "hello" });
    if (!this.seat) return;
    if (message.type === "command") this.command(this.seat, message.id ?? null, message.line);
    else if (message.type === "view") this.watch(message.view);
    else if (message.type === "look") this.overlays.look(message.area);
    else if (greeted) this.complain("badMessage", "hello can only be a client's first message");
  }

  private admit(hello: Hello): void {
    const { version = PROTOCOL_VERSION, view = null, maxFrame = Infinity } = hello;
    if (version !== PROTOCOL_VERSION) {
      this.refuse("version", `this server speaks version ${PROTOCOL_VERSION} of the protocol, not ${version}`);
      return;
    }
    const seat = this.hosting.seating.admit(hello);
    if ("code" in seat) {
      this.refuse(seat.code, seat.text);
      return;
    }
    clearTimeout(this.helloTimer);
    this.seat = seat;
    this.connection.maxFrame = maxFrame;
    this.watch(view);
  }

  private watch(view: Area | null): void {
    this.needsSnapshot = true;
    if (this.connection.open) this.hosting.broadcast.subscribe(this, view);
  }

  private command(seat: Seat, id: Reply["id"], line: string): void {
    const { later, ...reply } = seat.execute(line, this.overlays.toggles);
    this.overlays.commandRan();
    if (later === undefined) {
      this.answers.push({ type: "reply", id, ...reply });
      return;
    }
    // Long work is done in slices. Its reply, and whatever this client sent after it, wait for the end.
    this.awaitingReply = true;
    void later.then(({ ok, text, data }) => {
      this.awaitingReply = false;
      this.answers.push({ type: "reply", id, ok, text, data });
      this.wake();
    });
  }

  private complain(code: ErrorCode, text: string): void {
    this.answers.push({ type: "error", ok: false, code, text });
  }

  private refuse(code: ErrorCode, text: string): void {
    this.complain(code, text);
    this.sendAnswers();
    this.connection.close(POLICY_VIOLATION, text);
  }
}
