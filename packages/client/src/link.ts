import {
  type ClientMessage,
  CloseCode,
  decodeFrame,
  type Encoding,
  encodeFrame,
  type Frame,
  type Hello,
  PartJoiner,
  type ServerMessage,
} from "@populace/protocol";
import type { Socket } from "./socket.js";

export interface LinkSettings {
  readonly url: string;
  readonly encoding: Encoding;
  readonly timeoutSeconds: number;
  readonly heartbeatSeconds: number;
}

/** A refusal would be the same on another try. A world that has moved can be asked for again at once. */
export type Loss = "lost" | "silent" | "refused" | "moved";

export interface LinkHooks {
  /** Asked for when the socket has opened, so that it holds the latest wishes. */
  hello(): Hello;
  received(message: ServerMessage): void;
  /** Called at most once, and never after `close`. */
  lost(reason: string, kind: Loss): void;
}

/** A server that is full or shutting down now may not be on the next try. */
const PASSING_CAUSES: ReadonlySet<string> = new Set(["refused", "silent"]);
/** Counted, not timed, so that a page or a process that was itself asleep does not blame the server. */
const MISSED_HEARTBEATS = 4;
/** How long a server has to answer a close. `ws` would keep the process alive for half a minute. */
const CLOSE_GRACE_MS = 1000;

/** One socket's life: the greeting, whole messages both ways, and the watch for a server that has gone quiet. */
export class Link {
  /** From the first snapshot until the end. */
  isLive = false;

  private readonly parts = new PartJoiner();
  private state: "opening" | "open" | "ended" = "opening";
  private timer: ReturnType<typeof setInterval>;
  private silentBeats = 0;

  constructor(
    private readonly socket: Socket,
    private readonly settings: LinkSettings,
    private readonly hooks: LinkHooks,
  ) {
    const { url, timeoutSeconds } = settings;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      if (this.state === "opening") this.state = "open";
      this.send(hooks.hello());
    };
    socket.onmessage = ({ data }) => this.receive(typeof data === "string" ? data : new Uint8Array(data));
    socket.onclose = ({ code, reason }) => {
      const kind = code === CloseCode.Refused ? "refused" : code === CloseCode.Moved ? "moved" : "lost";
      this.fail(reason || `the connection to ${url} was lost`, kind);
    };
    socket.onerror = ({ message, error }) => {
      const cause = error?.code === "ECONNREFUSED" ? "nothing is listening there" : message;
      this.fail(`${this.isLive ? "lost the connection to" : "cannot connect to"} ${url}${cause ? `: ${cause}` : ""}`);
    };
    this.timer = setInterval(() => this.fail(`${url} did not answer in ${timeoutSeconds} s`), timeoutSeconds * 1000);
  }

  /** Does nothing unless the socket is open. */
  send(message: ClientMessage): void {
    if (this.state === "open") this.socket.send(encodeFrame(message, this.settings.encoding));
  }

  /** Says goodbye, so that the server keeps nothing for this client. */
  close(): void {
    this.end(CloseCode.Normal);
  }

  /** Gives the connection up for lost. */
  fail(reason: string, kind: Loss = "lost"): void {
    if (this.end(CloseCode.TimedOut)) this.hooks.lost(reason, kind);
  }

  private end(code: number): boolean {
    if (this.state === "ended") return false;
    const { socket } = this;
    this.state = "ended";
    this.isLive = false;
    clearInterval(this.timer);
    socket.close(code);
    if (socket.terminate) setTimeout(() => socket.terminate?.(), CLOSE_GRACE_MS).unref?.();
    return true;
  }

  private receive(frame: Frame): void {
    if (this.state === "ended") return;
    this.silentBeats = 0;
    const message = this.read(frame);
    if (message === undefined) return;
    if (message.type === "error" && !this.isLive) {
      this.fail(
        `${this.settings.url} refused the client: ${message.text}`,
        PASSING_CAUSES.has(message.code) ? "lost" : "refused",
      );
      return;
    }
    if (message.type === "snapshot" && !this.isLive) this.goLive();
    this.hooks.received(message);
  }

  /** Undefined until a message is whole. */
  private read(frame: Frame): ServerMessage | undefined {
    try {
      const message = decodeFrame(frame) as ServerMessage;
      if (message.type !== "part") return message;
      const whole = this.parts.add(message);
      return whole === undefined ? undefined : this.read(whole);
    } catch (error) {
      this.fail(`${this.settings.url} does not speak the Populace protocol: ${(error as Error).message}`);
      return undefined;
    }
  }

  private goLive(): void {
    const { url, heartbeatSeconds } = this.settings;
    this.isLive = true;
    clearInterval(this.timer);
    this.timer = setInterval(() => {
      if (++this.silentBeats <= MISSED_HEARTBEATS) return;
      this.fail(`${url} has been silent for ${MISSED_HEARTBEATS * heartbeatSeconds} s`, "silent");
    }, heartbeatSeconds * 1000);
  }
}
