import {
  type Area,
  type ClientMessage,
  type Delta,
  decodeFrame,
  type Encoding,
  type ErrorMessage,
  encodeFrame,
  type Frame,
  Mirror,
  type Overlay,
  PartJoiner,
  PROTOCOL_VERSION,
  type Reply,
  type Role,
  type ServerMessage,
  type Snapshot,
  type WorldEvent,
} from "@populace/protocol";
import { findSocketClass, type Socket } from "./socket.js";

export interface ClientOptions {
  readonly token?: string;
  readonly role?: Role;
  /** Mirror only the entities in this area. */
  readonly view?: Area;
  /** The longest frame that the server may send, in bytes. */
  readonly maxFrame?: number;
  /** `binary` unless told otherwise. */
  readonly encoding?: Encoding;
  /** How long to wait for the first snapshot: 10 unless told otherwise. */
  readonly timeoutSeconds?: number;
}

/** What `Client.on` reports. The mirror and the overlays are up to date by then. */
export interface ClientEvents {
  snapshot: Snapshot;
  delta: Delta;
  event: WorldEvent;
  overlay: Overlay;
  /** The server refused a message. */
  error: ErrorMessage;
  /** Why the connection ended. */
  close: string;
}

/** The server could not be reached, refused the client, or went away. */
export class ConnectionError extends Error {}

interface Waiter<T> {
  resolve(value: T): void;
  reject(error: ConnectionError): void;
}

const NORMAL_CLOSURE = 1000;
/** The server refuses a line this long by its id, but would refuse an oversized frame without one. */
const LONGEST_LINE_SENT = 8192;

export class Client {
  readonly mirror: Mirror = new Mirror();

  private readonly drawings = new Map<string, Overlay>();
  private views: Readonly<Record<string, number>> = {};
  private readonly listeners = new Map<keyof ClientEvents, Set<(value: never) => void>>();
  private readonly awaitedReplies = new Map<Reply["id"], Waiter<Reply>>();
  private readonly parts = new PartJoiner();
  private awaitedSnapshot: Waiter<void> | undefined;
  private commandsSent = 0;
  private closedBecause: string | undefined;

  private constructor(
    readonly url: string,
    private readonly socket: Socket,
    private readonly encoding: Encoding,
  ) {}

  /** Resolves once the mirror holds the first snapshot, and otherwise rejects with a `ConnectionError`. */
  static async connect(url: string, options: ClientOptions = {}): Promise<Client> {
    const SocketClass = await findSocketClass();
    let socket: Socket;
    try {
      socket = new SocketClass(url);
    } catch {
      throw new ConnectionError(`"${url}" is not a websocket address, such as ws://127.0.0.1:7777`);
    }
    const client = new Client(url, socket, options.encoding ?? "binary");
    await client.greet(options);
    return client;
  }

  /** The debug views that are on, each with the id of the entity that it is limited to, or 0. */
  get toggles(): Readonly<Record<string, number>> {
    return this.views;
  }

  /** The latest drawing of each debug view that is on. */
  get overlays(): ReadonlyMap<string, Overlay> {
    return this.drawings;
  }

  /**
   * Runs a console line. By the time of the reply, the mirror and the overlays show its effect. A command that fails
   * resolves with `ok` false; only a lost connection rejects.
   */
  command(line: string): Promise<Reply> {
    if (this.closedBecause !== undefined) return Promise.reject(new ConnectionError(this.closedBecause));
    const id = ++this.commandsSent;
    return new Promise((resolve, reject) => {
      this.awaitedReplies.set(id, { resolve, reject });
      this.send({ type: "command", id, line: line.slice(0, LONGEST_LINE_SENT) });
    });
  }

  /** Mirrors only the entities in an area, or with null all of them. A new snapshot follows. */
  setView(view: Area | null): void {
    this.send({ type: "view", view });
  }

  /** Limits the overlays to an area, or with null to the view. */
  look(area: Area | null): void {
    this.send({ type: "look", area });
  }

  /** Returns the function that stops listening. */
  on<K extends keyof ClientEvents>(type: K, listener: (value: ClientEvents[K]) => void): () => void {
    const listeners = this.listeners.get(type) ?? new Set();
    this.listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  close(): void {
    this.end("the client was closed");
  }

  private greet({ token, role, view, maxFrame, timeoutSeconds = 10 }: ClientOptions): Promise<void> {
    const { socket, url } = this;
    const given = Object.entries({ token, role, view, maxFrame }).filter(([, value]) => value !== undefined);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send({ type: "hello", version: PROTOCOL_VERSION, ...Object.fromEntries(given) });
    socket.onmessage = ({ data }) => this.receive(typeof data === "string" ? data : new Uint8Array(data));
    socket.onclose = ({ reason }) => this.end(reason || `the connection to ${url} was lost`);
    socket.onerror = ({ message, error }) => {
      const cause = error?.code === "ECONNREFUSED" ? "nothing is listening there" : message;
      this.end(
        `${this.awaitedSnapshot ? "cannot connect to" : "lost the connection to"} ${url}${cause ? `: ${cause}` : ""}`,
      );
    };
    const timer = setTimeout(() => this.end(`${url} did not answer in ${timeoutSeconds} s`), timeoutSeconds * 1000);
    return new Promise<void>((resolve, reject) => {
      this.awaitedSnapshot = { resolve, reject };
    }).finally(() => clearTimeout(timer));
  }

  private send(message: ClientMessage): void {
    if (this.closedBecause === undefined) this.socket.send(encodeFrame(message, this.encoding));
  }

  private receive(frame: Frame): void {
    if (this.closedBecause !== undefined) return;
    let message: ServerMessage;
    try {
      message = decodeFrame(frame) as ServerMessage;
      if (message.type === "snapshot" || message.type === "delta") this.mirror.apply(message);
    } catch (error) {
      this.end(`${this.url} does not speak the Populace protocol: ${(error as Error).message}`);
      return;
    }
    this.dispatch(message);
  }

  /** Types from a newer server are ignored. */
  private dispatch(message: ServerMessage): void {
    switch (message.type) {
      case "snapshot":
        this.awaitedSnapshot?.resolve();
        this.awaitedSnapshot = undefined;
        this.emit("snapshot", message);
        break;
      case "delta":
        this.emit("delta", message);
        for (const event of message.events ?? []) this.emit("event", event);
        break;
      case "reply":
        this.awaitedReplies.get(message.id)?.resolve(message);
        this.awaitedReplies.delete(message.id);
        break;
      case "toggles":
        this.views = message.views;
        for (const view of this.drawings.keys()) if (!Object.hasOwn(message.views, view)) this.drawings.delete(view);
        break;
      case "overlay":
        this.drawings.set(message.view, message);
        this.emit("overlay", message);
        break;
      case "error":
        if (this.awaitedSnapshot) this.end(`${this.url} refused the client: ${message.text}`);
        else this.emit("error", message);
        break;
      case "part": {
        const whole = this.parts.add(message);
        if (whole !== undefined) this.receive(whole);
      }
    }
  }

  private emit<K extends keyof ClientEvents>(type: K, value: ClientEvents[K]): void {
    for (const listener of this.listeners.get(type) ?? []) listener(value as never);
  }

  private end(reason: string): void {
    if (this.closedBecause !== undefined) return;
    this.closedBecause = reason;
    this.socket.close(NORMAL_CLOSURE);
    const error = new ConnectionError(reason);
    this.awaitedSnapshot?.reject(error);
    for (const waiter of this.awaitedReplies.values()) waiter.reject(error);
    this.awaitedReplies.clear();
    this.emit("close", reason);
  }
}
