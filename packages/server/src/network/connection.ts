import { CloseCode, type Encoding, encodeFrame, type Frame, type ServerMessage, splitFrame } from "@populace/protocol";
import { type ServerSocket, SocketState } from "./server-socket.js";
import { TokenBucket } from "./token-bucket.js";
import type { Traffic } from "./traffic.js";
import type { WireLimits } from "./wire-limits.js";

export interface ConnectionHooks {
  /** A frame has come, or congestion has cleared. */
  wake(): void;
  /** The peer has been silent, or congested, for too long. */
  timedOut(cause: "silent" | "tooSlow"): void;
}

/** How a connection ended, according to the side that ended it. */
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
/** The close code that ws sends for each of its error codes. The rest are `BadFraming`. */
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
 * One socket, with bounded memory in both directions. Reading pauses while received frames are queued, while the
 * peer is over its rate, or while the peer is not reading, so a client cannot pile up replies that it never reads.
 */
export class Connection {
  encoding: Encoding = "binary";
  maxFrame = Infinity;
  /** True from when the unsent backlog passes its limit until all of it has been written. */
  congested = false;
  readonly closed: Promise<Ending>;

  private inbox: Frame[] = [];
  private backlogLimit: number;
  private isMetered = true;
  private readonly messages: TokenBucket;
  private rateTimer: NodeJS.Timeout | undefined;
  private unansweredPing: Buffer | undefined;
  /** Pings are counted rather than timed, so that a server that was itself stalled does not time its peers out. */
  private silentPings = 0;
  private ending: Ending | undefined;

  constructor(
    private readonly socket: ServerSocket,
    private readonly limits: WireLimits,
    private readonly traffic: Traffic,
    private readonly hooks: ConnectionHooks,
  ) {
    this.backlogLimit = limits.backlogBytes;
    this.messages = new TokenBucket(limits.messagesPerSecond, limits.messagesAtOnce);
    const pingTimer = setInterval(() => this.ping(), limits.pingSeconds * 1000);
    this.closed = new Promise((resolve) => {
      socket.once("close", (code) => {
        clearInterval(pingTimer);
        clearTimeout(this.rateTimer);
        if (this.congested) this.dropInbox();
        resolve(this.ending ?? { by: "peer", code, reason: "" });
      });
    });
    socket.on("error", (error) => this.failed(error));
    socket.on("ping", (data) => this.pinged(data));
    socket.on("pong", (data) => this.onReceived(data));
    socket.on("message", (data: Buffer, isBinary) => {
      traffic.messagesIn++;
      traffic.bytesIn += data.length;
      if (!this.ending) this.inbox.push(isBinary ? data : data.toString());
      this.onReceived(data);
      if (this.hasFrames) hooks.wake();
    });
  }

  get open(): boolean {
    return this.socket.readyState === SocketState.Open;
  }

  /** Whether the peer has kept up with all that it was sent. */
  get drained(): boolean {
    return this.socket.bufferedAmount === 0;
  }

  get hasFrames(): boolean {
    return this.inbox.length > 0;
  }

  /** For a host: it may send at any rate, and frames up to this size. */
  liftLimits(frameBytes: number): void {
    this.isMetered = false;
    // ws takes one limit for all sockets, and a stranger must not be able to make the server hold this much.
    // It has no public way to raise one socket's; host.test.ts fails if this field ceases to do so.
    const { _receiver: receiver } = this.socket as { _receiver?: { _maxPayload: number } };
    if (receiver) receiver._maxPayload = frameBytes;
  }

  /** The next frame to answer. Frames that came before the peer closed still count. */
  take(): Frame | undefined {
    if (this.congested || !this.hasFrames) return undefined;
    const frame = this.inbox.shift();
    if (!this.hasFrames) this.updateFlowControl();
    return frame;
  }

  send(message: ServerMessage): void {
    if (!this.open) return;
    const frame = encodeFrame(message, this.encoding);
    // Without this, a snapshot larger than the limit would cause congestion, and so another snapshot.
    if (message.type === "snapshot") this.backlogLimit = this.limits.backlogBytes + 2 * frame.length;
    this.sendFrame(frame);
  }

  sendFrame(frame: Frame): void {
    if (!this.open) return;
    for (const part of splitFrame(frame, this.maxFrame)) {
      this.traffic.messagesOut++;
      this.traffic.bytesOut += Buffer.byteLength(part);
      // A binary frame is a view into a buffer that other clients' frames share, so it is copied before it is queued.
      this.socket.send(typeof part === "string" || this.drained ? part : new Uint8Array(part), this.written);
    }
    this.checkBacklog();
  }

  close(code: number, reason: string): void {
    if (this.ending) return;
    this.ending = { by: "server", code, reason };
    this.socket.close(code, fitReason(reason));
    this.dropInbox();
    this.terminateSoon();
  }

  /** ws has found a fault in the framing, and has already sent a close with the fitting code. */
  private failed({ code: fault = "", message }: Error & { code?: string }): void {
    const code = CLOSE_CODE_OF_FAULT[fault] ?? CloseCode.BadFraming;
    this.traffic.refused(code === CloseCode.TooLarge ? "tooLarge" : "badMessage");
    this.ending ??= { by: "server", code, reason: message };
    this.dropInbox();
    this.terminateSoon();
  }

  private terminateSoon(): void {
    const timer = setTimeout(() => this.socket.terminate(), CLOSE_GRACE_MS);
    void this.closed.then(() => clearTimeout(timer));
  }

  private onReceived(data: Buffer): void {
    if (!this.congested) this.silentPings = 0;
    if (this.isMetered) this.messages.spend(1 + Math.floor(data.length / BYTES_A_MESSAGE));
    this.updateFlowControl();
  }

  /** When several pings come together, only the last needs an answer. */
  private pinged(data: Buffer): void {
    if (this.unansweredPing === undefined) {
      setImmediate(() => {
        if (this.open) this.socket.pong?.(this.unansweredPing, false, this.written);
        this.unansweredPing = undefined;
        this.checkBacklog();
      });
    }
    this.unansweredPing = data;
    this.onReceived(data);
  }

  private ping(): void {
    const { pingSeconds, silentSeconds } = this.limits;
    // A peer does not count as silent while the server has paused reading from it, or cannot ping it.
    if ((this.socket.isPaused || !this.socket.ping) && !this.congested) this.silentPings = 0;
    if (++this.silentPings * pingSeconds > silentSeconds) this.hooks.timedOut(this.congested ? "tooSlow" : "silent");
    else if (this.open && !this.congested) this.socket.ping?.(undefined, false, this.written);
  }

  /** Pauses or resumes reading. A closing socket is still read, within its rate, so that its close frame is seen. */
  private updateFlowControl(): void {
    const { waitMs } = this.messages;
    if (waitMs > 0 && !this.rateTimer && this.socket.readyState !== SocketState.Closed) {
      this.traffic.slowedSenders++;
      this.rateTimer = setTimeout(() => {
        this.rateTimer = undefined;
        this.updateFlowControl();
      }, Math.ceil(waitMs));
    }
    if (waitMs > 0 || (!this.ending && (this.congested || this.hasFrames))) this.socket.pause();
    else if (this.socket.isPaused) this.socket.resume();
  }

  private dropInbox(): void {
    this.inbox = [];
    this.updateFlowControl();
  }

  private checkBacklog(): void {
    if (this.congested || this.socket.bufferedAmount <= this.backlogLimit) return;
    this.congested = true;
    this.traffic.slowReaders++;
    this.updateFlowControl();
  }

  private readonly written = (): void => {
    if (!this.congested || !this.drained) return;
    this.congested = false;
    this.silentPings = 0;
    this.updateFlowControl();
    this.hooks.wake();
  };
}
