import type {
  Area,
  Delta,
  Encoding,
  ErrorMessage,
  Hello,
  Mirror,
  Overlay,
  Reply,
  Role,
  ServerMessage,
  Snapshot,
  WorldEvent,
} from "@populace/protocol";
import { LOWEST_RATE, MutableMirror, PROTOCOL_VERSION } from "@populace/protocol/client";
import { Backoff, type BackoffOptions } from "./backoff.js";
import { Connection, type ConnectionSettings, type Loss } from "./connection.js";
import { HeldDirection } from "./held-direction.js";
import type { Point } from "./map-geometry.js";
import { type DrawnFrame, Scene } from "./scene/scene.js";
import { ServerAddresses } from "./server-addresses.js";
import { type OpenSocket, openWebSocket } from "./socket.js";

export interface ClientOptions
  extends Pick<Hello, "token" | "name" | "seat" | "view" | "follow" | "rate" | "maxFrame"> {
  readonly role?: Exclude<Role, "host">;
  /** What the server is to send: `binary` by default. */
  readonly encoding?: Encoding;
  /** How long to wait for the first snapshot: 10 by default. */
  readonly timeoutSeconds?: number;
  /** A server that is silent for four times this long counts as lost: 5 by default. */
  readonly heartbeatSeconds?: number;
  /** With false, a lost connection closes the client. */
  readonly reconnect?: boolean | BackoffOptions;
  /** Opens each connection, in place of a WebSocket. If it throws or rejects, that try has failed. */
  readonly openSocket?: OpenSocket;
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

/** The server could not be reached, refused the client, or went away. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";
}

interface Waiter<T> {
  resolve(value: T): void;
  reject(error: ConnectionError): void;
}

/** Longer lines are cut. The server refuses this length in a reply, whereas an oversized frame would get no reply. */
const LONGEST_LINE_SENT = 8192;
const FIRST_TRY_WAIT_MS = 250;

/** An invalid area must not be stored: it would be in every later hello, and the server would refuse each one. */
function checkArea(area: Area | null): void {
  if (area === null || (area.length === 4 && area.every(Number.isFinite) && area[2] > 0 && area[3] > 0)) return;
  throw new RangeError(`an area is [x, y, width, height] with a size above 0, not [${area.join(", ")}]`);
}

export class Client {
  private readonly world = new MutableMirror();
  private readonly drawings = new Map<string, Overlay>();
  private readonly listeners: { [K in keyof ClientEvents]: Set<(value: ClientEvents[K]) => void> } = {
    snapshot: new Set(),
    delta: new Set(),
    event: new Set(),
    overlay: new Set(),
    body: new Set(),
    error: new Set(),
    disconnected: new Set(),
    reconnected: new Set(),
    closed: new Set(),
  };
  private readonly awaitedReplies = new Map<Reply["id"], Waiter<Reply>>();
  private readonly direction = new HeldDirection((direction) => this.sendDrive(direction));
  private readonly settings: ConnectionSettings;
  private readonly addresses: ServerAddresses;
  private readonly giveUpAt: number;
  private readonly backoff: Backoff | undefined;
  /** What the next hello must contain, so that a new connection carries on where this one left off. */
  private helloFields: Omit<Hello, "type">;
  private given: { role: Role; body: number | null } = { role: "viewer", body: null };
  private connection: Connection;
  /** Made by the first `frame`, so a client that draws nothing pays nothing for it. */
  private scene: Scene | undefined;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private awaitedSnapshot: Waiter<void> | undefined;
  private commandsSent = 0;
  private lostBecause: string | undefined;
  private closedBecause: string | undefined;

  private constructor(
    readonly url: string,
    { encoding = "binary", timeoutSeconds = 10, heartbeatSeconds = 5, reconnect = true, ...options }: ClientOptions,
  ) {
    const { token, role, name, seat, view, follow, rate, maxFrame } = options;
    this.helloFields = { encoding, token, role, name, seat, view, follow, rate, maxFrame, heartbeat: heartbeatSeconds };
    this.settings = { timeoutSeconds, heartbeatSeconds, openSocket: options.openSocket ?? openWebSocket };
    this.addresses = new ServerAddresses(url);
    this.giveUpAt = performance.now() + timeoutSeconds * 1000;
    this.backoff = reconnect ? new Backoff(reconnect === true ? {} : reconnect) : undefined;
    this.connection = this.open();
  }

  /** Resolves once the mirror holds the first snapshot. If this first try fails, it rejects with a `ConnectionError`. */
  static async connect(url: string, options: ClientOptions = {}): Promise<Client> {
    const client = new Client(url, options);
    await new Promise<void>((resolve, reject) => {
      client.awaitedSnapshot = { resolve, reject };
    });
    return client;
  }

  get mirror(): Mirror {
    return this.world;
  }

  /** False while it is reconnecting, and once it has closed. The mirror then holds what it last knew. */
  get connected(): boolean {
    return this.connection.isLive;
  }

  /** The address that it is connected to, or is trying. In a cluster this follows the world, and `url` does not. */
  get address(): string {
    return this.addresses.current;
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
    return this.helloFields.seat;
  }

  /** The debug views that are on, each with the id of the entity that it is limited to, or 0. */
  get toggles(): Readonly<Record<string, number>> {
    return this.helloFields.toggles ?? {};
  }

  /** The latest drawing of each debug view that is on. */
  get overlays(): ReadonlyMap<string, Overlay> {
    return this.drawings;
  }

  /**
   * Runs a console line. By the time of the reply, the mirror and the overlays show its effect. A command that fails
   * resolves with `ok` false. If the connection is down or is lost meanwhile, it rejects and is never sent again.
   */
  command(line: string): Promise<Reply> {
    if (!this.connected) {
      const reason =
        this.closedBecause ?? `the command was not sent, as the client is reconnecting: ${this.lostBecause}`;
      return Promise.reject(new ConnectionError(reason));
    }
    return new Promise((resolve, reject) => this.request(line, { resolve, reject }));
  }

  /**
   * Holds a direction for a player's body, until the next call. One shorter than 1 goes slower, and (0, 0) stops. Only
   * changes are sent, so it may be called in every frame. It still holds after a respawn or a reconnection.
   */
  drive(dx: number, dy: number): void {
    if (this.role !== "player")
      throw new TypeError(
        `only a player has a body to drive, and this client is ${this.role}: connect with the role "player"`,
      );
    if (this.closedBecause === undefined) this.direction.hold(dx, dy);
  }

  /**
   * What to draw at this moment: others between their last known places, and a player's own body where its inputs will
   * have taken it. Call it once for each animation frame. `now` is on the clock of `performance.now()`.
   */
  frame(now: number = performance.now()): DrawnFrame {
    if (!Number.isFinite(now))
      throw new RangeError(`a frame's time is milliseconds, as from performance.now(), not ${now}`);
    this.scene ??= new Scene(this.world, now);
    return this.scene.frame(this.body, now);
  }

  /** Mirrors only the entities in an area, or with null all of them. With `follow`, it is measured from the body. */
  setView(view: Area | null, { follow = false } = {}): void {
    checkArea(view);
    this.helloFields = { ...this.helloFields, view, follow };
    this.connection.send({ type: "view", view, follow });
  }

  /** Asks for at most so many deltas a second, or with null for one a tick. */
  setRate(rate: number | null): void {
    if (rate !== null && !(rate >= LOWEST_RATE && Number.isFinite(rate))) {
      throw new RangeError(`a rate is a number from ${LOWEST_RATE} up, not ${rate}`);
    }
    this.helloFields = { ...this.helloFields, rate: rate ?? undefined };
    this.connection.send({ type: "rate", rate });
  }

  /** Limits the overlays to an area, or with null to the view. */
  setLook(look: Area | null): void {
    checkArea(look);
    this.helloFields = { ...this.helloFields, look };
    this.connection.send({ type: "look", look });
  }

  /** Returns the function that stops listening. */
  on<K extends keyof ClientEvents>(type: K, listener: (value: ClientEvents[K]) => void): () => void {
    if (!Object.hasOwn(this.listeners, type))
      throw new TypeError(
        `a client has no "${type}" to listen for: expected ${Object.keys(this.listeners).join(", ")}. The world's events all come as "event"`,
      );
    this.listeners[type].add(listener);
    return () => void this.listeners[type].delete(listener);
  }

  /** Gives up a player's seat, and leaves nothing running. */
  close(): void {
    this.end("the client was closed");
  }

  private request(line: string, waiter: Waiter<Reply>): void {
    const id = ++this.commandsSent;
    this.awaitedReplies.set(id, waiter);
    this.connection.send({ type: "command", id, line: line.slice(0, LONGEST_LINE_SENT) });
  }

  /** It takes no promise, as the prediction must hear of the reply before the mirror takes another delta. */
  private sendDrive(direction: Point): void {
    if (!this.connected || this.body === null) return;
    const answered = this.scene?.drive(direction, performance.now());
    this.request(`drive ${direction.x} ${direction.y}`, {
      resolve: ({ ok }) => answered?.(ok),
      reject: () => answered?.(false),
    });
  }

  private open(): Connection {
    return new Connection(this.address, this.settings, {
      hello: () => {
        const given = Object.entries(this.helloFields).filter(([, value]) => value !== undefined);
        return { type: "hello", version: PROTOCOL_VERSION, ...Object.fromEntries(given) };
      },
      received: (message) => this.dispatch(message),
      lost: (reason, kind) => this.onLost(reason, kind),
    });
  }

  /** Message types from a newer server are ignored. */
  private dispatch(message: ServerMessage): void {
    const isFirst = this.awaitedSnapshot;
    switch (message.type) {
      case "snapshot":
      case "delta":
        if (!this.applyToMirror(message)) break;
        if (message.type === "snapshot") this.onSnapshot(message);
        else this.onDelta(message);
        // No one can listen until `connect` has resolved.
        if (isFirst) setTimeout(() => this.emitEvents(message));
        else this.emitEvents(message);
        break;
      case "directions":
        this.addresses.replace(message.urls);
        break;
      case "body":
        this.setBody(message.body);
        break;
      case "reply":
        this.awaitedReplies.get(message.id)?.resolve(message);
        this.awaitedReplies.delete(message.id);
        break;
      case "toggles":
        this.helloFields = { ...this.helloFields, toggles: message.toggles };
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

  /** A message that does not fit the mirror drops the connection, so that a wrong mirror is never kept. */
  private applyToMirror(message: Snapshot | Delta): boolean {
    try {
      this.world.apply(message);
      return true;
    } catch (error) {
      this.connection.fail(`${this.url} does not speak the Populace protocol: ${(error as Error).message}`);
      return false;
    }
  }

  private onDelta(delta: Delta): void {
    this.scene?.observe(delta.events ?? [], performance.now());
    if (delta.events?.some(({ type, entity }) => type === "revived" && entity === this.body)) this.direction.resend();
    this.emit("delta", delta);
  }

  private onSnapshot(snapshot: Snapshot): void {
    this.scene &&= new Scene(this.world, performance.now());
    const isReconnection = this.lostBecause !== undefined;
    if (isReconnection || this.awaitedSnapshot) this.backoff?.connected();
    this.addresses.connected();
    this.lostBecause = undefined;
    this.helloFields = { ...this.helloFields, seat: snapshot.seat };
    this.given.role = snapshot.role;
    this.awaitedSnapshot?.resolve();
    this.awaitedSnapshot = undefined;
    if (this.body === snapshot.body) this.direction.resend();
    this.setBody(snapshot.body ?? null);
    this.emit("snapshot", snapshot);
    if (isReconnection && this.connected) this.emit("reconnected", snapshot);
  }

  private emitEvents({ events = [] }: Snapshot | Delta): void {
    for (const event of events) this.emit("event", event);
  }

  private setBody(body: number | null): void {
    if (body === this.given.body) return;
    this.given.body = body;
    this.direction.resend();
    this.emit("body", body);
  }

  private emit<K extends keyof ClientEvents>(type: K, value: ClientEvents[K]): void {
    for (const listener of this.listeners[type]) listener(value);
  }

  private onLost(reason: string, kind: Loss): void {
    const isFirstTry = this.awaitedSnapshot !== undefined;
    const goesOn = isFirstTry
      ? this.addresses.isDirected && performance.now() < this.giveUpAt
      : this.backoff !== undefined;
    if (kind === "refused" || !goesOn) {
      this.end(reason);
      return;
    }
    const isImmediate = this.addresses.advance(kind);
    const waitMs = isImmediate ? 0 : ((isFirstTry ? undefined : this.backoff?.nextWaitMs()) ?? FIRST_TRY_WAIT_MS);
    this.retryTimer = setTimeout(() => {
      this.connection = this.open();
    }, waitMs);
    if (isFirstTry) return;
    const wasConnected = this.lostBecause === undefined;
    this.lostBecause = reason;
    this.failReplies(`${reason}; the command may or may not have run`);
    if (wasConnected) this.emit("disconnected", reason);
  }

  private failReplies(reason: string): void {
    for (const waiter of this.awaitedReplies.values()) waiter.reject(new ConnectionError(reason));
    this.awaitedReplies.clear();
  }

  private end(reason: string): void {
    if (this.closedBecause !== undefined) return;
    this.closedBecause = reason;
    clearTimeout(this.retryTimer);
    this.direction.close();
    this.connection.close();
    this.awaitedSnapshot?.reject(new ConnectionError(reason));
    this.failReplies(reason);
    this.emit("closed", reason);
  }
}
