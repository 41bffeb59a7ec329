import type { ClientMessage, Frame, Hello, ServerMessage } from "@populace/protocol";
import { CloseCode, PartJoiner } from "@populace/protocol/client";
import { decode } from "./codec.js";
import type { OpenSocket, SocketLike } from "./socket.js";

export interface ConnectionSettings {
  readonly timeoutSeconds: number;
  readonly heartbeatSeconds: number;
  readonly openSocket: OpenSocket;
}

/** Why a connection ended. After `refused`, retrying is useless. After `moved`, the client can retry at once. */
export type Loss = "lost" | "silent" | "refused" | "moved";

export interface ConnectionHooks {
  /** Called once the socket is open, so that the hello has the latest view, rate and toggles. */
  hello(): Hello;
  received(message: ServerMessage): void;
  /** Called at most once, and never after `close`. */
  lost(reason: string, kind: Loss): void;
}

/** A server that is full or shutting down may accept the next try. */
const TEMPORARY_ERRORS: ReadonlySet<string> = new Set(["refused", "silent"]);
/** Heartbeats are counted rather than timed, so that a client that was itself suspended does not time the server out. */
const MISSED_HEARTBEATS = 4;
/** How long a server has to answer a close. `ws` would keep the process alive for half a minute. */
const CLOSE_GRACE_MS = 1000;
const READY_STATE_OPEN = 1;

/** One websocket: it sends the hello, joins split messages, and detects a server that has gone silent. */
export class Connection {
  /** From the first snapshot until the end. */
  isLive = false;

  private readonly parts = new PartJoiner();
  private socket: SocketLike | undefined;
  private state: "opening" | "open" | "ended" = "opening";
  private timer: ReturnType<typeof setInterval>;
  private silentBeats = 0;

  constructor(
    private readonly url: string,
    private readonly settings: ConnectionSettings,
    private readonly hooks: ConnectionHooks,
  ) {
    const { timeoutSeconds, openSocket } = settings;
    this.timer = setInterval(() => this.fail(`${url} did not answer in ${timeoutSeconds} s`), timeoutSeconds * 1000);
    new Promise<SocketLike>((resolve) => resolve(openSocket(url)))
      .then((socket) => this.attach(socket))
      .catch((error: unknown) => this.onError(error));
  }

  /** Does nothing unless the socket is open. */
  send(message: ClientMessage): void {
    if (this.state === "open") this.socket?.send(JSON.stringify(message));
  }

  /** Closes normally, so that the server keeps no seat for this client. */
  close(): void {
    this.end(CloseCode.Normal);
  }

  /** Treats the connection as lost. */
  fail(reason: string, kind: Loss = "lost"): void {
    if (this.end(CloseCode.TimedOut)) this.hooks.lost(reason, kind);
  }

  private attach(socket: SocketLike): void {
    const onOpen = (): void => {
      if (this.state !== "opening") return;
      this.state = "open";
      this.send(this.hooks.hello());
    };
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = onOpen;
    socket.onmessage = ({ data }) =>
      this.receive(typeof data === "string" ? data : new Uint8Array(data as ArrayBuffer));
    socket.onclose = ({ code, reason }) => {
      const kind = code === CloseCode.Refused ? "refused" : code === CloseCode.Moved ? "moved" : "lost";
      this.fail(reason || `the connection to ${this.url} was lost`, kind);
    };
    socket.onerror = (event) => this.onError(event);
    if (this.state === "ended") this.closeSocket(CloseCode.TimedOut);
    else if (socket.readyState === READY_STATE_OPEN) onOpen();
  }

  /** Takes a socket's error event, or what `openSocket` threw. */
  private onError(event: unknown): void {
    const { message, error } = (event ?? {}) as { message?: string; error?: { code?: string } };
    const cause = error?.code === "ECONNREFUSED" ? "nothing is listening there" : message;
    const what = this.isLive ? "lost the connection to" : "cannot connect to";
    this.fail(`${what} ${this.url}${cause ? `: ${cause}` : ""}`);
  }

  private end(code: number): boolean {
    if (this.state === "ended") return false;
    this.state = "ended";
    this.isLive = false;
    clearInterval(this.timer);
    this.closeSocket(code);
    return true;
  }

  private closeSocket(code: number): void {
    const { socket } = this;
    socket?.close(code);
    if (socket?.terminate) setTimeout(() => socket.terminate?.(), CLOSE_GRACE_MS).unref?.();
  }

  private receive(frame: Frame): void {
    if (this.state === "ended") return;
    this.silentBeats = 0;
    const message = this.read(frame);
    if (message === undefined) return;
    if (message.type === "error" && !this.isLive) {
      this.fail(
        `${this.url} refused the client: ${message.text}`,
        TEMPORARY_ERRORS.has(message.code) ? "lost" : "refused",
      );
      return;
    }
    if (message.type === "snapshot" && !this.isLive) this.goLive();
    this.hooks.received(message);
  }

  /** Returns undefined until all parts of a message have come. */
  private read(frame: Frame): ServerMessage | undefined {
    try {
      const message = decode(frame);
      if (message.type !== "part") return message;
      const whole = this.parts.add(message);
      return whole === undefined ? undefined : this.read(whole);
    } catch (error) {
      this.fail(`${this.url} does not speak the Populace protocol: ${(error as Error).message}`);
      return undefined;
    }
  }

  private goLive(): void {
    const { heartbeatSeconds } = this.settings;
    this.isLive = true;
    clearInterval(this.timer);
    this.timer = setInterval(() => {
      if (++this.silentBeats <= MISSED_HEARTBEATS) return;
      this.fail(`${this.url} has been silent for ${MISSED_HEARTBEATS * heartbeatSeconds} s`, "silent");
    }, heartbeatSeconds * 1000);
  }
}
