import { CloseCode, type Encoding, encodeFrame, type Frame, type ServerMessage, splitFrame } from "@populace/protocol";
import type { WebSocket } from "ws";
import { TokenBucket } from "./token-bucket.js";
import type { Traffic } from "./traffic.js";
import type { WireLimits } from "./wire-limits.js";

export interface ConnectionHooks {
  /** A frame has come, or congestion has cleared. */
  wake(): void;
  /** The peer has said nothing, or has stayed behind, for as long as it may. */
  timedOut(cause: "silent" | "tooSlow"): void;
}

/** How a connection ended, as told by the side that ended it. */
export interface Ending {
  readonly by: "server" | "peer";
  readonly code: number;
  /** Empty unless the server ended it. */
  readonly reason: string;
}

/** How long a peer has to answer a close before it is cut off. */
const CLOSE_GRACE_MS = 1000;
/** The websocket protocol's own limit. */
const LONGEST_REASON_BYTES = 123;
const BYTES_A_MESSAGE = 1024;
/** What ws closes with, by its error's code, where that is not `BadFraming`. */
const CLOSE_CODE_OF_FAULT: Readonly<Record<string, number>> = {
  WS_ERR_INVALID_UTF8: 1007,
  WS_ERR_TOO_MANY_BUFFERED_PARTS: CloseCode.Refused,
  WS_ERR_UNSUPPORTED_DATA_PAYLOAD_LENGTH: CloseCode.TooLarge,
  WS_ERR_UNSUPPORTED_MESSAGE_LENGTH: CloseCode.TooLarge,
};

function fitReason(reason: string): string {
  return reason.slice(0, new TextEncoder().encodeInto(reason, new Uint8Array(LONGEST_REASON_BYTES)).read);
}

/**
 * One websocket, with memory bounded both ways. It is not read from while received frames wait, while the peer is
 * over its rate, or while the peer is not reading, so a client cannot run up replies that it never takes.
 */
export class Connection {
  encoding: Encoding = "binary";
  maxFrame = Infinity;
  /** From when the backlog passes its limit until all of it has been written. */
  congested = false;
  readonly closed: Promise<Ending>;

  private inbox: Frame[] = [];
  private taken = 0;
  private backlogLimit: number;
  private isMetered = true;
  private readonly messages: TokenBucket;
  private rateTimer: NodeJS.Timeout | undefined;
  private unansweredPing: Buffer | undefined;
  /** Counted, not timed, so that a server that was itself held up does not blame its peers. */
  private silentBeats = 0;
  private ending: Ending | undefined;

  constructor(
    private readonly socket: WebSocket,
    private readonly limits: Readonly<WireLimits>,
    private readonly traffic: Traffic,
    private readonly hooks: ConnectionHooks,
  ) {
    this.backlogLimit = limits.backlogBytes;
    this.messages = new TokenBucket(limits.messagesPerSecond, limits.messagesAtOnce);
    const pulse = setInterval(() => this.beat(), limits.pingSeconds * 1000);
    this.closed = new Promise((resolve) => {
      socket.once("close", (code) => {
        clearInterval(pulse);
        clearTimeout(this.rateTimer);
        if (this.congested) this.dropInbox();
        resolve(this.ending ?? { by: "peer", code, reason: "" });
      });
    });
    socket.on("error", (error) => this.failed(error));
    socket.on("ping", (data) => this.pinged(data));
    socket.on("pong", (data) => this.heard(data));
    socket.on("message", (data: Buffer, isBinary) => {
      traffic.messagesIn++;
      traffic.bytesIn += data.length;
      if (!this.ending) this.inbox.push(isBinary ? data : data.toString());
      this.heard(data);
      if (this.hasFrames) hooks.wake();
    });
  }

  get open(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** Whether the peer has kept up with all that it was sent. */
  get drained(): boolean {
    return this.socket.bufferedAmount === 0;
  }

  get hasFrames(): boolean {
    return this.taken < this.inbox.length;
  }

  /** For a host: it may send at any rate, and frames up to this size. */
  trust(frameBytes: number): void {
    this.isMetered = false;
    // ws takes one limit for all sockets, and a stranger must not be able to make the server hold this much.
    // It has no public way to raise one socket's; host.test.ts fails if this field ceases to do so.
    (this.socket as unknown as { _receiver: { _maxPayload: number } })._receiver._maxPayload = frameBytes;
  }

  /** The next frame to answer. Frames that came before the peer closed still count. */
  take(): Frame | undefined {
    if (this.congested || !this.hasFrames) return undefined;
    const frame = this.inbox[this.taken++];
    if (!this.hasFrames) this.dropInbox();
    return frame;
  }

  send(message: ServerMessage): void {
    if (!this.open) return;
    const frame = encodeFrame(message, this.encoding);
    // Otherwise a snapshot above the limit would itself be the reason for another.
    if (message.type === "snapshot") this.backlogLimit = this.limits.backlogBytes + 2 * frame.length;
    this.sendFrame(frame);
  }

  sendFrame(frame: Frame): void {
    if (!this.open) return;
    for (const part of splitFrame(frame, this.maxFrame)) {
      this.traffic.messagesOut++;
      this.traffic.bytesOut += Buffer.byteLength(part);
      // Bytes are a window on a buffer that holds other clients' frames, all of which a waiting one would keep alive.
      this.socket.send(typeof part === "string" || this.drained ? part : new Uint8Array(part), this.written);
    }
    this.checkBacklog();
  }

  close(code: number, reason: string): void {
    if (this.ending) return;
    this.ending = { by: "server", code, reason };
    this.socket.close(code, fitReason(reason));
    this.dropInbox();
    this.cutOffSoon();
  }

  /** ws has found a fault in the framing, and has already sent a close with the fitting code. */
  private failed({ code: fault = "", message }: Error & { code?: string }): void {
    const code = CLOSE_CODE_OF_FAULT[fault] ?? CloseCode.BadFraming;
    this.traffic.refused(code === CloseCode.TooLarge ? "tooLarge" : "badMessage");
    this.ending ??= { by: "server", code, reason: message };
    this.dropInbox();
    this.cutOffSoon();
  }

  private cutOffSoon(): void {
    const timer = setTimeout(() => this.socket.terminate(), CLOSE_GRACE_MS);
    void this.closed.then(() => clearTimeout(timer));
  }

  private heard(data: Buffer): void {
    if (!this.congested) this.silentBeats = 0;
    if (this.isMetered) this.messages.spend(1 + Math.floor(data.length / BYTES_A_MESSAGE));
    this.regulate();
  }

  /** Of pings that come together, only the last need be answered. */
  private pinged(data: Buffer): void {
    if (this.unansweredPing === undefined) {
      setImmediate(() => {
        if (this.open) this.socket.pong(this.unansweredPing, false, this.written);
        this.unansweredPing = undefined;
        this.checkBacklog();
      });
    }
    this.unansweredPing = data;
    this.heard(data);
  }

  private beat(): void {
    const { pingSeconds, silentSeconds } = this.limits;
    // A peer is not silent when it is the server that is not listening.
    if (this.socket.isPaused && !this.congested) this.silentBeats = 0;
    if (++this.silentBeats * pingSeconds > silentSeconds) this.hooks.timedOut(this.congested ? "tooSlow" : "silent");
    else if (this.open && !this.congested) this.socket.ping(undefined, false, this.written);
  }

  /** Reads from the socket, or stops. One that is closing is read, within its rate, so that its answer is seen. */
  private regulate(): void {
    const { waitMs } = this.messages;
    if (waitMs > 0 && !this.rateTimer && this.socket.readyState !== this.socket.CLOSED) {
      this.traffic.slowedSenders++;
      this.rateTimer = setTimeout(() => {
        this.rateTimer = undefined;
        this.regulate();
      }, Math.ceil(waitMs));
    }
    if (waitMs > 0 || (!this.ending && (this.congested || this.hasFrames))) this.socket.pause();
    else if (this.socket.isPaused) this.socket.resume();
  }

  private dropInbox(): void {
    this.inbox = [];
    this.taken = 0;
    this.regulate();
  }

  private checkBacklog(): void {
    if (this.congested || this.socket.bufferedAmount <= this.backlogLimit) return;
    this.congested = true;
    this.traffic.slowReaders++;
    this.regulate();
  }

  private readonly written = (): void => {
    if (!this.congested || !this.drained) return;
    this.congested = false;
    this.silentBeats = 0;
    this.regulate();
    this.hooks.wake();
  };
}
