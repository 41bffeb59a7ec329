import { randomBytes } from "node:crypto";
import type { Identity, ServeSettings } from "@populace/embedding";
import type { Hello, Role } from "@populace/protocol";
import { AwayPlayers, type Reply, ROLES, type SavedSeat, type Simulation } from "@populace/simulation";
import type { Fault } from "../host/host-session.js";
import type { Log } from "../log.js";
import { type Authenticator, digest } from "../network/authenticator.js";
import { TokenBucket } from "../network/token-bucket.js";
import { LONGEST_TIMER_SECONDS } from "../network/wire-limits.js";
import { Permissions, type PlayerRules, sharedQueryTime } from "./permissions.js";
import { type Player, Players } from "./player.js";

/** What an admitted client may do, and the body that it has. */
export interface Seat {
  readonly role: Role;
  /** The public id of the entity that it drives, or null. It can change with any command or tick. */
  readonly body: number | null;
  /** True for a player that is told only of what it perceives. */
  readonly hasLimitedSight: boolean;
  /** A secret by which a player that has lost its connection gets this seat back. */
  readonly key: string | undefined;
  execute(line: string, toggles: Map<string, number>): Reply;
  /** `forGood` is false when the connection was lost rather than closed. */
  leave(forGood: boolean): void;
}

/** `maxClients` counts all roles. Both limits count the players whose seats are being kept for them. */
export type SeatingRules = PlayerRules &
  Required<Pick<ServeSettings, "maxClients" | "maxPlayers" | "playerProto" | "grace">>;

/** Seats past `maxClients` for those who have the admin's token, so that a full server can still be run. */
export const SPARE_ADMIN_SEATS = 8;
/** Extra seats for players that reconnect while their old connection still seems alive. */
const SPARE_PLAYER_SEATS = 4;
const JOINS_A_SECOND = 20;
/** A name is cut to this length, which is still too long to be accepted, so that the refusal stays short. */
const LONGEST_NAME_READ = 200;

/** A player's place, which outlasts a connection. */
interface Reservation {
  readonly keyHash: string;
  /** Unknown for a seat from a save, until its player comes back. */
  key?: string;
  readonly player: Player;
  readonly permissions: Permissions;
  holder?: Seat;
  expiry?: NodeJS.Timeout;
}

export interface SeatHandoverState {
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

  /** By the hash of the key, so that the time of a lookup reveals nothing about other keys. */
  private readonly reservations = new Map<string, Reservation>();
  /** Seats from an earlier server. Their grace period starts with the first tick. */
  private readonly restored = new Set<Reservation>();
  private readonly queryTime = sharedQueryTime();
  private readonly joins: TokenBucket;
  private isClosed = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly authenticator: Authenticator,
    private readonly rules: SeatingRules,
    private readonly log: Log,
    /** Called when seating has changed the world outside any tick or client's command. */
    private readonly onChange: () => void,
  ) {
    this.players = new Players(simulation, rules.playerProto);
    this.joins = new TokenBucket(JOINS_A_SECOND, Math.max(JOINS_A_SECOND, rules.maxPlayers));
    const { world } = simulation;
    // The world may have run on since it was saved, as in a replay.
    for (const { keyHash, name, body } of simulation.seats())
      if (world.withId(body) || world.use(AwayPlayers).bodies.has(body)) this.restore(keyHash, name ?? undefined, body);
    simulation.seats = () => this.save();
  }

  /** An `identity` takes the place of the token. The hello may ask for a lower role than it allows, never a higher. */
  admit(hello: Hello, identity?: Identity): Seat | Fault {
    const { authenticator, rules } = this;
    const allowed = identity ? (identity.role ?? "player") : authenticator.roleOf(hello.token);
    if (!allowed) {
      const text = hello.token === undefined ? "this server needs a hello with its token" : "the token is wrong";
      return { code: "unauthorized", text };
    }
    // A client is the host only if it asks for that role, so the host's token also works for a console.
    const role = hello.role ?? (hello.seat === undefined ? ROLES[rankOf(allowed)] : "player");
    // A viewer sees the whole world.
    const wouldSeeMore = allowed === "player" && role === "viewer" && rules.playerSees !== "all";
    if (rankOf(role) > rankOf(allowed) || wouldSeeMore) {
      const grant = identity ? `the game admits this client as a ${allowed}` : `this is a ${allowed}'s token`;
      return { code: "unauthorized", text: `${grant}, which does not allow the role ${role}` };
    }
    if (this.isClosed) return { code: "refused", text: "the server is shutting down" };
    const reservation =
      role === "player" && hello.seat !== undefined ? this.reservations.get(hashOf(hello.seat)) : undefined;
    if (reservation) reservation.key = hello.seat;
    if (reservation && !reservation.holder) return this.seatPlayer(reservation);
    const isTrustedAdmin = rankOf(role) === rankOf("admin") && (identity !== undefined || authenticator.needsToken);
    const spare = reservation ? SPARE_PLAYER_SEATS : isTrustedAdmin ? SPARE_ADMIN_SEATS : 0;
    if (this.taken >= rules.maxClients + spare)
      return { code: "refused", text: `the server is full: its limit on clients is ${rules.maxClients}` };
    if (reservation) return this.seatPlayer(reservation);
    return role === "player"
      ? this.reserve({ ...hello, name: identity?.name ?? hello.name })
      : this.seatWithoutBody(role);
  }

  exportState(): SeatHandoverState[] {
    return [...this.reservations.values()].flatMap(({ key, player }) =>
      key === undefined ? [] : { key, name: player.name, body: player.ownBody },
    );
  }

  /** Each seat is kept as if its player had just been disconnected. The world's save may hold the same seats. */
  importState(seats: readonly SeatHandoverState[]): void {
    for (const { key, name, body } of seats) {
      const reservation = this.reservations.get(hashOf(key)) ?? this.restore(hashOf(key), name, body);
      if (reservation) reservation.key = key;
    }
  }

  beforeTick(): void {
    for (const reservation of this.restored) this.vacate(reservation, false);
    this.players.beforeTick();
  }

  close(): void {
    this.isClosed = true;
    for (const { expiry } of this.reservations.values()) clearTimeout(expiry);
    this.players.close();
  }

  /** The seats in use, including those kept for players who may come back. */
  private get taken(): number {
    const { viewer, player, admin, host } = this.clients;
    return viewer + player + admin + host + [...this.reservations.values()].filter(({ holder }) => !holder).length;
  }

  private seatWithoutBody(role: Role): Seat {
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
    const present = Array.from(this.reservations, ([keyHash, { player }]) => [keyHash, player] as const);
    return [...this.players.away, ...present]
      .filter(([, player]) => player.ownBody !== null || player.isKept)
      .map(([keyHash, player]) => ({ keyHash, name: player.name ?? null, body: player.lastBody }));
  }

  private restore(keyHash: string, name: string | undefined, body: number | null): Reservation | undefined {
    const player = this.players.adopt(keyHash, name, body);
    if (player.isKept) return undefined;
    const reservation = { keyHash, player, permissions: this.permissionsFor("player") };
    this.reservations.set(keyHash, reservation);
    this.restored.add(reservation);
    return reservation;
  }

  /** A seat for a new player, or for one that is back from being away, who keeps its key. */
  private reserve({ name, seat }: Hello): Seat | Fault {
    const { maxPlayers } = this.rules;
    if (this.reservations.size >= maxPlayers)
      return { code: "refused", text: `the server is full: its limit on players is ${maxPlayers}` };
    if (this.joins.waitMs > 0) return { code: "refused", text: "too many players are joining; try again in a second" };
    this.joins.spend(1);
    const key =
      seat !== undefined && this.players.away.has(hashOf(seat)) ? seat : randomBytes(18).toString("base64url");
    const keyHash = hashOf(key);
    const player = this.players.join(keyHash, name?.slice(0, LONGEST_NAME_READ) || undefined);
    if (typeof player === "string") return { code: "refused", text: player };
    const reservation = { keyHash, key, player, permissions: this.permissionsFor("player") };
    this.reservations.set(keyHash, reservation);
    this.logPlayer(reservation, "playerJoined", "joined");
    return this.seatPlayer(reservation);
  }

  /** The new seat replaces any earlier holder, whose connection may be dead without the server knowing it yet. */
  private seatPlayer(reservation: Reservation): Seat {
    const { player, permissions, key } = reservation;
    if (this.restored.delete(reservation) || reservation.holder) player.halt();
    // The save may come from a server that allowed possession.
    if (!this.rules.possess) player.release();
    clearTimeout(reservation.expiry);
    const uncount = this.count("player");
    const seat: Seat = {
      role: "player",
      hasLimitedSight: permissions.hasLimitedSight,
      key,
      get body() {
        return reservation.holder === seat ? player.body : null;
      },
      execute: (line, toggles) =>
        reservation.holder === seat
          ? permissions.execute(line, player.body, toggles)
          : { ok: false, text: "another connection has taken this seat", data: {} },
      leave: (forGood) => {
        uncount();
        if (reservation.holder !== seat) return;
        reservation.holder = undefined;
        if (!this.isClosed) this.vacate(reservation, forGood);
      },
    };
    reservation.holder = seat;
    return seat;
  }

  private vacate(reservation: Reservation, forGood: boolean): void {
    const { grace } = this.rules;
    this.restored.delete(reservation);
    if (forGood || grace === 0) {
      this.logPlayer(reservation, "playerLeft", "left");
      this.reservations.delete(reservation.keyHash);
      this.players.leave(reservation.keyHash, reservation.player);
    } else {
      reservation.player.halt();
      reservation.expiry = setTimeout(
        () => this.vacate(reservation, true),
        Math.min(grace, LONGEST_TIMER_SECONDS) * 1000,
      );
    }
    this.onChange();
  }

  private permissionsFor(role: "viewer" | "player"): Permissions {
    return new Permissions(this.simulation, role, this.queryTime, this.rules);
  }

  /** Adds a client to the count. Returns the function that removes it. */
  private count(role: Role): () => void {
    this.clients[role]++;
    return () => void this.clients[role]--;
  }

  private logPlayer({ player }: Reservation, event: string, what: string): void {
    const { world } = this.simulation;
    const body = world.withId(player.ownBody ?? 0);
    const message = `${body ? `the player "${world.label(body)}"` : "a player"} ${what}`;
    this.log({ level: "info", event, message, body: player.ownBody, player: world.names[body] ?? null });
  }
}
