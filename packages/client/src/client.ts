import {
  type Area,
  type Delta,
  type Encoding,
  type ErrorMessage,
  type Hello,
  LOWEST_RATE,
  type Mirror,
  MirrorKeeper,
  type Overlay,
  PROTOCOL_VERSION,
  type Reply,
  type Role,
  type ServerMessage,
  type Snapshot,
  type WorldEvent,
} from "@populace/protocol";
import { Backoff, type BackoffOptions } from "./backoff.js";
import { Link, type LinkSettings, type Loss } from "./link.js";
import { findSocketClass, type SocketClass } from "./socket.js";
import { Ways } from "./ways.js";

export interface ClientOptions {
  readonly token?: string;
  readonly role?: Exclude<Role, "host">;
  /** For a player: the name of its body. */
  readonly name?: string;
  /** For a player: the `seat` of an earlier client, whose body this one takes up. */
  readonly seat?: string;
  /** Mirror only the entities in this area. */
  readonly view?: Area | null;
  /** The view is measured from this client's body, and moves with it. */
  readonly follow?: boolean;
  /** The most deltas a second: one a tick unless told otherwise. */
  readonly rate?: number;
  /** The longest frame that the server may send, in bytes. */
  readonly maxFrame?: number;
  /** `binary` unless told otherwise. */
  readonly encoding?: Encoding;
  /** How long to wait for the first snapshot: 10 unless told otherwise. */
  readonly timeoutSeconds?: number;
  /** A server that is silent for four times this long is taken for lost: 5 unless told otherwise. */
  readonly heartbeatSeconds?: number;
  /** With false, a lost connection closes the client. */
  readonly reconnect?: boolean | BackoffOptions;
}

/** What `Client.on` reports. The mirror and the overlays are up to date by then. */
export interface ClientEvents {
  snapshot: Snapshot;
  delta: Delta;
  event: WorldEvent;
  overlay: Overlay;
  /** The id of the entity that the client now drives, or null. */
  body: number | null;
  /** The server refused a message. */
  error: ErrorMessage;
  /** Why the connection was lost. The client is trying to get it back. */
  disconnected: string;
  reconnected: Snapshot;
  /** Why the client has stopped for good. */
  closed: string;
}

const EVENT_TYPES = Object.keys({
  snapshot: true,
  delta: true,
  event: true,
  overlay: true,
  body: true,
  error: true,
  disconnected: true,
  reconnected: true,
  closed: true,
} satisfies Record<keyof ClientEvents, true>);

/** The server could not be reached, refused the client, or went away. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";
}

interface Waiter<T> {
  resolve(value: T): void;
  reject(error: ConnectionError): void;
}

/** The server refuses a line this long by its id, but would refuse an oversized frame without one. */
const LONGEST_LINE_SENT = 8192;
const FIRST_TRY_WAIT_MS = 250;

/** A wish that the server would refuse must not be kept: it would be refused again in the next hello, for good. */
function checkArea(area: Area | null): void {
  if (area === null || (area.length === 4 && area.every(Number.isFinite) && area[2] > 0 && area[3] > 0)) return;
  throw new RangeError(`an area is [x, y, width, height] with a size above 0, not [${area.join(", ")}]`);
}

export class Client {
  private readonly keeper = new MirrorKeeper();
  private readonly drawings = new Map<string, Overlay>();
  private readonly listeners = new Map<keyof ClientEvents, Set<(value: never) => void>>();
  private readonly awaitedReplies = new Map<Reply["id"], Waiter<Reply>>();
  private readonly settings: Omit<LinkSettings, "url">;
  private readonly ways: Ways;
  private readonly giveUpAt: number;
  private readonly backoff: Backoff | undefined;
  /** All that the next hello must say, for a new connection to carry on where this one is. */
  private wishes: Omit<Hello, "type">;
  private given: { role: Role; body: number | null } = { role: "viewer", body: null };
  private link: Link;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private awaitedSnapshot: Waiter<void> | undefined;
  private commandsSent = 0;
  private lostBecause: string | undefined;
  private closedBecause: string | undefined;

  private constructor(
    readonly url: string,
    private readonly SocketClass: SocketClass,
    { encoding = "binary", timeoutSeconds = 10, heartbeatSeconds = 5, reconnect = true, ...options }: ClientOptions,
  ) {
    const { token, role, name, seat, view, follow, rate, maxFrame } = options;
    this.wishes = { token, role, name, seat, view, follow, rate, maxFrame, heartbeat: heartbeatSeconds };
    this.settings = { encoding, timeoutSeconds, heartbeatSeconds };
    this.ways = new Ways(url);
    this.giveUpAt = performance.now() + timeoutSeconds * 1000;
    this.backoff = reconnect ? new Backoff(reconnect === true ? {} : reconnect) : undefined;
    this.link = this.dial();
  }

  /** Resolves once the mirror holds the first snapshot. If this first try fails, it rejects with a `ConnectionError`. */
  static async connect(url: string, options: ClientOptions = {}): Promise<Client> {
    const client = new Client(url, await findSocketClass(), options);
    await new Promise<void>((resolve, reject) => {
      client.awaitedSnapshot = { resolve, reject };
    });
    return client;
  }

  get mirror(): Mirror {
    return this.keeper;
  }

  /** False while it is reconnecting, and once it has closed. The mirror then holds what it last knew. */
  get connected(): boolean {
    return this.link.isLive;
  }

  /** Where it is connected, or is trying to be. In a cluster this follows the world, and `url` does not. */
  get address(): string {
    return this.ways.current;
  }

  get role(): Role {
    return this.given.role;
  }

  /** The id of the entity that it drives, or null. */
  get body(): number | null {
    return this.given.body;
  }

  /** A player's secret. Keep it to take up the same body in a new client. */
  get seat(): string | undefined {
    return this.wishes.seat;
  }

  /** The debug views that are on, each with the id of the entity that it is limited to, or 0. */
  get toggles(): Readonly<Record<string, number>> {
    return this.wishes.toggles ?? {};
  }

  /** The latest drawing of each debug view that is on. */
  get overlays(): ReadonlyMap<string, Overlay> {
    return this.drawings;
  }

  /**
   * Runs a console line. By the time of the reply, the mirror and the overlays show its effect. A command that fails
   * resolves with `ok` false. One that the connection is lost under, or missing for, rejects and is never sent again.
   */
  command(line: string): Promise<Reply> {
    if (!this.connected) {
      const reason =
        this.closedBecause ?? `the command was not sent, as the client is reconnecting: ${this.lostBecause}`;
      return Promise.reject(new ConnectionError(reason));
    }
    const id = ++this.commandsSent;
    return new Promise((resolve, reject) => {
      this.awaitedReplies.set(id, { resolve, reject });
      this.link.send({ type: "command", id, line: line.slice(0, LONGEST_LINE_SENT) });
    });
  }

  /** Mirrors only the entities in an area, or with null all of them. With `follow`, it is measured from the body. */
  setView(view: Area | null, { follow = false } = {}): void {
    checkArea(view);
    this.wishes = { ...this.wishes, view, follow };
    this.link.send({ type: "view", view, follow });
  }

  /** Asks for at most so many deltas a second, or with null for one a tick. */
  setRate(rate: number | null): void {
    if (rate !== null && !(rate >= LOWEST_RATE && Number.isFinite(rate))) {
      throw new RangeError(`a rate is a number from ${LOWEST_RATE} up, not ${rate}`);
    }
    this.wishes = { ...this.wishes, rate: rate ?? undefined };
    this.link.send({ type: "rate", rate });
  }

  /** Limits the overlays to an area, or with null to the view. */
  setLook(look: Area | null): void {
    checkArea(look);
    this.wishes = { ...this.wishes, look };
    this.link.send({ type: "look", look });
  }

  /** Returns the function that stops listening. */
  on<K extends keyof ClientEvents>(type: K, listener: (value: ClientEvents[K]) => void): () => void {
    if (!EVENT_TYPES.includes(type))
      throw new TypeError(
        `a client has no "${type}" to listen for: expected ${EVENT_TYPES.join(", ")}. The world's events all come as "event"`,
      );
    const listeners = this.listeners.get(type) ?? new Set();
    this.listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** Gives up a player's seat, and leaves nothing running. */
  close(): void {
    this.end("the client was closed");
  }

  private dial(): Link {
    let socket: InstanceType<SocketClass>;
    try {
      socket = new this.SocketClass(this.address);
    } catch {
      throw new ConnectionError(`"${this.url}" is not a websocket address, such as ws://127.0.0.1:7777`);
    }
    return new Link(
      socket,
      { ...this.settings, url: this.address },
      {
        hello: () => {
          const said = Object.entries(this.wishes).filter(([, value]) => value !== undefined);
          return { type: "hello", version: PROTOCOL_VERSION, ...Object.fromEntries(said) };
        },
        received: (message) => this.dispatch(message),
        lost: (reason, kind) => this.lose(reason, kind),
      },
    );
  }

  /** Types from a newer server are ignored. */
  private dispatch(message: ServerMessage): void {
    switch (message.type) {
      case "snapshot":
      case "delta":
        if (!this.mirrors(message)) break;
        if (message.type === "snapshot") this.startFrom(message);
        else this.emit("delta", message);
        for (const event of message.events ?? []) this.emit("event", event);
        break;
      case "directions":
        this.ways.learn(message.urls);
        break;
      case "body":
        this.drive(message.body);
        break;
      case "reply":
        this.awaitedReplies.get(message.id)?.resolve(message);
        this.awaitedReplies.delete(message.id);
        break;
      case "toggles":
        this.wishes = { ...this.wishes, toggles: message.toggles };
        for (const view of this.drawings.keys()) if (!Object.hasOwn(message.toggles, view)) this.drawings.delete(view);
        break;
      case "overlay":
        this.drawings.set(message.view, message);
        this.emit("overlay", message);
        break;
      case "error":
        this.emit("error", message);
    }
  }

  /** A message that does not fit costs the connection, so that a wrong mirror never runs on. */
  private mirrors(message: Snapshot | Delta): boolean {
    try {
      this.keeper.apply(message);
      return true;
    } catch (error) {
      this.link.fail(`${this.url} does not speak the Populace protocol: ${(error as Error).message}`);
      return false;
    }
  }

  private startFrom(snapshot: Snapshot): void {
    const isBack = this.lostBecause !== undefined;
    if (isBack || this.awaitedSnapshot) this.backoff?.connected();
    this.ways.arrived();
    this.lostBecause = undefined;
    this.wishes = { ...this.wishes, seat: snapshot.seat };
    this.given.role = snapshot.role;
    this.awaitedSnapshot?.resolve();
    this.awaitedSnapshot = undefined;
    this.drive(snapshot.body ?? null);
    this.emit("snapshot", snapshot);
    if (isBack && this.connected) this.emit("reconnected", snapshot);
  }

  private drive(body: number | null): void {
    if (body === this.given.body) return;
    this.given.body = body;
    this.emit("body", body);
  }

  private emit<K extends keyof ClientEvents>(type: K, value: ClientEvents[K]): void {
    for (const listener of this.listeners.get(type) ?? []) listener(value as never);
  }

  private lose(reason: string, kind: Loss): void {
    const isFirstTry = this.awaitedSnapshot !== undefined;
    const goesOn = isFirstTry ? this.ways.isDirected && performance.now() < this.giveUpAt : this.backoff !== undefined;
    if (kind === "refused" || !goesOn) {
      this.end(reason);
      return;
    }
    const isPrompt = this.ways.turn(kind);
    this.retryTimer = setTimeout(
      () => {
        this.link = this.dial();
      },
      isPrompt ? 0 : ((isFirstTry ? undefined : this.backoff?.nextWaitMs()) ?? FIRST_TRY_WAIT_MS),
    );
    if (isFirstTry) return;
    const isNews = this.lostBecause === undefined;
    this.lostBecause = reason;
    this.failReplies(`${reason}; the command may or may not have run`);
    if (isNews) this.emit("disconnected", reason);
  }

  private failReplies(reason: string): void {
    for (const waiter of this.awaitedReplies.values()) waiter.reject(new ConnectionError(reason));
    this.awaitedReplies.clear();
  }

  private end(reason: string): void {
    if (this.closedBecause !== undefined) return;
    this.closedBecause = reason;
    clearTimeout(this.retryTimer);
    this.link.close();
    this.awaitedSnapshot?.reject(new ConnectionError(reason));
    this.failReplies(reason);
    this.emit("closed", reason);
  }
}
