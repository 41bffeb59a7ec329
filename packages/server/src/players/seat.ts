import { randomBytes } from "node:crypto";
import type { Hello, Role } from "@populace/protocol";
import {
  AwayPlayers,
  MOST_AWAY_PLAYERS,
  type Reply,
  ROLES,
  type SavedSeat,
  type Simulation,
} from "@populace/simulation";
import type { Log } from "../log.js";
import { type Authenticator, digest } from "../network/authenticator.js";
import { TokenBucket } from "../network/token-bucket.js";
import { Permissions, type PlayerRules, sharedQueryTime } from "./permissions.js";
import { type Player, Players } from "./player.js";

/** What an admitted client may do, and the body that it has. */
export interface Seat {
  readonly role: Role;
  /** The public id of the entity that it drives, or null. It can change with any command or tick. */
  readonly body: number | null;
  /** True of a player that is told only of what it perceives. */
  readonly hasLimitedSight: boolean;
  /** A secret by which a player that has lost its connection gets this seat back. */
  readonly key: string | undefined;
  execute(line: string, toggles: Map<string, number>): Reply;
  /** `forGood` is false when the connection was lost rather than closed. */
  leave(forGood: boolean): void;
}

export interface Refusal {
  readonly code: "unauthorized" | "refused";
  readonly text: string;
}

export interface SeatingRules extends PlayerRules {
  /** Of all roles together. */
  readonly maxClients: number;
  /** Counting those whose seats are kept for them. */
  readonly maxPlayers: number;
  /** The entity prototype of a player's body. */
  readonly playerPrototype: string;
  /** How long a player that has lost its connection keeps its seat and its body. */
  readonly graceSeconds: number;
}

/** Seats past `maxClients` for those who have the admin's token, so that a full server can still be run. */
export const SPARE_ADMIN_SEATS = 8;
/** And for players who come back while their old connection still seems alive. */
const SPARE_PLAYER_SEATS = 4;
const JOINS_A_SECOND = 20;
/** Any longer name is refused as this one is. */
const LONGEST_NAME_READ = 200;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A player's place, which outlasts a connection. */
interface Booking {
  readonly keyHash: string;
  /** Unknown for a seat from a save, until its player comes back. */
  key?: string;
  readonly player: Player;
  readonly permissions: Permissions;
  holder?: Seat;
  expiry?: NodeJS.Timeout;
}

export interface SeatLegacy {
  readonly key: string;
  readonly name?: string;
  readonly body: number | null;
}

/** A host may do what an admin may. */
const rankOf = (role: Role): number => ROLES.indexOf(role === "host" ? "admin" : role);
const hashOf = (key: string): string => digest(key).toString("hex");

/** Gives out the seats of one server. */
export class Seating {
  /** By role. */
  readonly clients: Record<Role, number> = { viewer: 0, player: 0, admin: 0, host: 0 };
  readonly players: Players;

  /** By the digest of the key, so that looking one up tells nothing of the others. */
  private readonly bookings = new Map<string, Booking>();
  /** The players that have left with coins or goods, by the same digest, the earliest first. They take up no seat. */
  private readonly away = new Map<string, Player>();
  /** Seats from an earlier server. Their grace period starts with the first tick. */
  private readonly restored = new Set<Booking>();
  private readonly queryTime = sharedQueryTime();
  private readonly joins: TokenBucket;
  private isClosed = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly authenticator: Authenticator,
    private readonly rules: SeatingRules,
    private readonly log: Log,
    /** Called when it has changed the world of its own accord, with no tick and no command. */
    private readonly onChange: () => void,
  ) {
    this.players = new Players(simulation, rules.playerPrototype);
    this.joins = new TokenBucket(JOINS_A_SECOND, Math.max(JOINS_A_SECOND, rules.maxPlayers));
    const { world } = simulation;
    // The world may have run on since it was saved, as in a replay.
    for (const { keyHash, name, body } of simulation.seats())
      if (world.withId(body) || world.use(AwayPlayers).bodies.has(body)) this.restore(keyHash, name ?? undefined, body);
    simulation.seats = () => this.save();
  }

  admit(hello: Hello): Seat | Refusal {
    const { authenticator, rules } = this;
    const allowed = authenticator.roleOf(hello.token);
    if (!allowed) {
      const text = hello.token === undefined ? "this server needs a hello with its token" : "the token is wrong";
      return { code: "unauthorized", text };
    }
    // Only one that asks is the host, so the same token serves for a console.
    const role = hello.role ?? (hello.seat === undefined ? ROLES[rankOf(allowed)] : "player");
    // A viewer sees the whole world.
    const wouldSeeMore = allowed === "player" && role === "viewer" && rules.playerSees !== "all";
    if (rankOf(role) > rankOf(allowed) || wouldSeeMore)
      return { code: "unauthorized", text: `this is a ${allowed}'s token, which does not allow the role ${role}` };
    if (this.isClosed) return { code: "refused", text: "the server is shutting down" };
    const booking = role === "player" && hello.seat !== undefined ? this.bookings.get(hashOf(hello.seat)) : undefined;
    if (booking) booking.key = hello.seat;
    if (booking && !booking.holder) return this.seatPlayer(booking);
    const spare = booking
      ? SPARE_PLAYER_SEATS
      : rankOf(role) === rankOf("admin") && authenticator.needsToken
        ? SPARE_ADMIN_SEATS
        : 0;
    if (this.taken >= rules.maxClients + spare)
      return { code: "refused", text: `the server is full: its limit on clients is ${rules.maxClients}` };
    if (booking) return this.seatPlayer(booking);
    return role === "player" ? this.book(hello) : this.seatOnlooker(role);
  }

  bequeath(): SeatLegacy[] {
    return [...this.bookings.values()].flatMap(({ key, player }) =>
      key === undefined ? [] : { key, name: player.name, body: player.ownBody },
    );
  }

  /** Each is kept as if its player had just been cut off. The world's save may have had the same seats. */
  inherit(seats: readonly SeatLegacy[]): void {
    for (const { key, name, body } of seats) {
      const booking = this.bookings.get(hashOf(key)) ?? this.restore(hashOf(key), name, body);
      if (booking) booking.key = key;
    }
  }

  beforeTick(): void {
    for (const booking of this.restored) this.vacate(booking, false);
    this.players.beforeTick();
  }

  close(): void {
    this.isClosed = true;
    for (const { expiry } of this.bookings.values()) clearTimeout(expiry);
    this.players.close();
  }

  /** With those that are kept for players who may come back. */
  private get taken(): number {
    const { viewer, player, admin, host } = this.clients;
    return viewer + player + admin + host + [...this.bookings.values()].filter(({ holder }) => !holder).length;
  }

  private seatOnlooker(role: Role): Seat {
    const permissions = role === "admin" || role === "host" ? undefined : this.permissionsFor(role);
    return {
      role,
      body: null,
      hasLimitedSight: false,
      key: undefined,
      execute: (line, toggles) => permissions?.execute(line, null, toggles) ?? this.simulation.execute(line, toggles),
      leave: this.count(role),
    };
  }

  private save(): SavedSeat[] {
    const present = Array.from(this.bookings, ([keyHash, { player }]) => [keyHash, player] as const);
    return [...this.away, ...present]
      .filter(([, player]) => player.ownBody !== null || player.isKept)
      .map(([keyHash, player]) => ({ keyHash, name: player.name ?? null, body: player.lastBody }));
  }

  private restore(keyHash: string, name: string | undefined, body: number | null): Booking | undefined {
    const player = this.players.takeOn(name, body);
    if (player.isKept) {
      this.away.set(keyHash, player);
      return undefined;
    }
    const booking = { keyHash, player, permissions: this.permissionsFor("player") };
    this.bookings.set(keyHash, booking);
    this.restored.add(booking);
    return booking;
  }

  /** A seat for a new player, or for one that is back from being away, who keeps its key. */
  private book({ name, seat }: Hello): Seat | Refusal {
    const { maxPlayers } = this.rules;
    if (this.bookings.size >= maxPlayers)
      return { code: "refused", text: `the server is full: its limit on players is ${maxPlayers}` };
    if (this.joins.waitMs > 0) return { code: "refused", text: "too many players are joining; try again in a second" };
    this.joins.spend(1);
    const key = seat !== undefined && this.away.has(hashOf(seat)) ? seat : randomBytes(18).toString("base64url");
    const keyHash = hashOf(key);
    const player = this.players.join(this.away.get(keyHash) ?? (name?.slice(0, LONGEST_NAME_READ) || undefined));
    if (typeof player === "string") return { code: "refused", text: player };
    const booking = { keyHash, key, player, permissions: this.permissionsFor("player") };
    this.away.delete(keyHash);
    this.bookings.set(keyHash, booking);
    this.logPlayer(booking, "playerJoined", "joined");
    return this.seatPlayer(booking);
  }

  /** It takes the place of any earlier holder, whose connection may be dead without the server knowing it yet. */
  private seatPlayer(booking: Booking): Seat {
    const { player, permissions, key } = booking;
    if (this.restored.delete(booking) || booking.holder) player.halt();
    // The save may come from a server that allowed it.
    if (!this.rules.possession) player.release();
    clearTimeout(booking.expiry);
    const uncount = this.count("player");
    const seat: Seat = {
      role: "player",
      hasLimitedSight: permissions.hasLimitedSight,
      key,
      get body() {
        return booking.holder === seat ? player.body : null;
      },
      execute: (line, toggles) =>
        booking.holder === seat
          ? permissions.execute(line, player.body, toggles)
          : { ok: false, text: "another connection has taken this seat", data: {} },
      leave: (forGood) => {
        uncount();
        if (booking.holder !== seat) return;
        booking.holder = undefined;
        if (!this.isClosed) this.vacate(booking, forGood);
      },
    };
    booking.holder = seat;
    return seat;
  }

  private vacate(booking: Booking, forGood: boolean): void {
    const { graceSeconds } = this.rules;
    this.restored.delete(booking);
    if (forGood || graceSeconds === 0) {
      this.logPlayer(booking, "playerLeft", "left");
      this.bookings.delete(booking.keyHash);
      this.players.leave(booking.player);
      if (booking.player.isKept) this.keepAway(booking);
    } else {
      booking.player.halt();
      booking.expiry = setTimeout(() => this.vacate(booking, true), Math.min(graceSeconds * 1000, LONGEST_TIMER_MS));
    }
    this.onChange();
  }

  private keepAway({ keyHash, player }: Booking): void {
    this.away.set(keyHash, player);
    if (this.away.size <= MOST_AWAY_PLAYERS) return;
    for (const [otherHash, other] of this.away) {
      if (other.isKept) continue;
      this.away.delete(otherHash);
      this.players.away.delete(other);
    }
  }

  private permissionsFor(role: "viewer" | "player"): Permissions {
    return new Permissions(this.simulation, role, this.queryTime, this.rules);
  }

  /** Counts a client in. The result counts it out. */
  private count(role: Role): () => void {
    this.clients[role]++;
    return () => void this.clients[role]--;
  }

  private logPlayer({ player }: Booking, event: string, deed: string): void {
    const { world } = this.simulation;
    const body = world.withId(player.ownBody ?? 0);
    const message = `${body ? `the player "${world.label(body)}"` : "a player"} ${deed}`;
    this.log({ level: "info", event, message, body: player.ownBody, player: world.names[body] ?? null });
  }
}
