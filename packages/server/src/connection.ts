import { type Encoding, encodeFrame, type Frame, type ServerMessage, splitFrame } from "@populace/protocol";
import type { WebSocket } from "ws";
import type { Traffic } from "./traffic.js";

/** How far a reader may fall behind, on top of the size of its snapshot. */
const BACKLOG_BYTES = 1 << 20;
/** How long a peer has to answer a close before it is cut off. */
const CLOSE_GRACE_MS = 1000;

/**
 * One websocket, with memory bounded both ways. It is not read from while received frames wait or while the peer is
 * not reading, so a client cannot run up replies that it never takes.
 */
export class Connection {
  encoding: Encoding = "binary";
  maxFrame = Infinity;
  /** From when the backlog passes its limit until all of it has been written. */
  congested = false;
  readonly closed: Promise<void>;

  private inbox: Frame[] = [];
  private taken = 0;
  private backlogLimit = BACKLOG_BYTES;

  /** `wake` is called when a frame has come, and when congestion has cleared. */
  constructor(
    private readonly socket: WebSocket,
    private readonly traffic: Traffic,
    private readonly wake: () => void,
  ) {
    this.closed = new Promise((resolve) => socket.once("close", () => resolve()));
    // ws has already closed the socket with the fitting code. Without a listener, the error would end the process.
    socket.on("error", () => this.dropInbox());
    socket.on("ping", (data) => {
      socket.pong(data, false, this.written);
      this.checkBacklog();
    });
    socket.on("message", (data: Buffer, isBinary) => {
      if (!this.open) return;
      traffic.messagesIn++;
      traffic.bytesIn += data.length;
      this.inbox.push(isBinary ? data : data.toString());
      socket.pause();
      wake();
    });
  }

  get open(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** Whether the peer has kept up with all that it was sent. */
  get drained(): boolean {
    return this.socket.bufferedAmount === 0;
  }

  /** The next frame to answer. Frames that came before the peer closed still count. */
  take(): Frame | undefined {
    if (this.congested) return undefined;
    if (this.taken < this.inbox.length) return this.inbox[this.taken++];
    this.dropInbox();
    return undefined;
  }

  send(message: ServerMessage): void {
    const frame = encodeFrame(message, this.encoding);
    // Otherwise a snapshot above the limit would itself be the reason for another.
    if (message.type === "snapshot") this.backlogLimit = BACKLOG_BYTES + 2 * frame.length;
    this.sendFrame(frame);
  }

  sendFrame(frame: Frame): void {
    if (!this.open) return;
    for (const part of splitFrame(frame, this.maxFrame)) {
      this.traffic.messagesOut++;
      this.traffic.bytesOut += Buffer.byteLength(part);
      this.socket.send(part, this.written);
    }
    this.checkBacklog();
  }

  close(code: number, reason: string): void {
    this.socket.close(code, reason);
    this.dropInbox();
    const timer = setTimeout(() => this.socket.terminate(), CLOSE_GRACE_MS);
    void this.closed.then(() => clearTimeout(timer));
  }

  private dropInbox(): void {
    this.inbox = [];
    this.taken = 0;
    this.socket.resume();
  }

  private checkBacklog(): void {
    if (this.socket.bufferedAmount <= this.backlogLimit) return;
    this.congested = true;
    this.socket.pause();
  }

  private readonly written = (): void => {
    if (!this.congested || !this.drained) return;
    this.congested = false;
    this.wake();
  };
}
