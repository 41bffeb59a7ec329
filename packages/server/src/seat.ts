import { randomBytes } from "node:crypto";
import type { Hello, Role } from "@populace/protocol";
import { type Reply, ROLES, type Simulation } from "@populace/simulation";
import { Allowance } from "./allowance.js";
import { digest, type Gate } from "./gate.js";
import type { Log } from "./log.js";
import { Permit, sharedQueryTime } from "./permit.js";
import { type Player, Players } from "./player.js";

/** What an admitted client may do, and the body that it has. */
export interface Seat {
  readonly role: Role;
  /** The public id of the entity that it drives, or null. It can change with any command or tick. */
  readonly body: number | null;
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

export interface SeatingRules {
  /** Of all roles together. */
  readonly maxClients: number;
  /** Counting those whose seats are kept for them. */
  readonly maxPlayers: number;
  /** The entity prototype of a player's body. */
  readonly playerPrototype: string;
  /** How long a player that has lost its connection keeps its seat and its body. */
  readonly graceSeconds: number;
  /** Whether players may take over NPCs. */
  readonly possession: boolean;
  /** What a player is told of: only what its body and its team perceive, or the whole world. */
  readonly playerSees: "perceived" | "all";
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
  readonly key: string;
  readonly player: Player;
  readonly permit: Permit;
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
const shelfOf = (key: string): string => digest(key).toString("hex");

/** Gives out the seats of one server. */
export class Seating {
  /** By role. */
  readonly clients: Record<Role, number> = { viewer: 0, player: 0, admin: 0, host: 0 };
  readonly players: Players;

  /** By the digest of the key, so that looking one up tells nothing of the others. */
  private readonly bookings = new Map<string, Booking>();
  private readonly queryTime = sharedQueryTime();
  private readonly joins: Allowance;
  private isClosed = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly gate: Gate,
    private readonly rules: SeatingRules,
    private readonly log: Log,
    /** Called when it has changed the world of its own accord, with no tick and no command. */
    private readonly onChange: () => void,
  ) {
    this.players = new Players(simulation, rules.playerPrototype);
    this.joins = new Allowance(JOINS_A_SECOND, Math.max(JOINS_A_SECOND, rules.maxPlayers));
  }

  admit(hello: Hello): Seat | Refusal {
    const { gate, rules } = this;
    const allowed = gate.roleOf(hello.token);
    if (!allowed) {
      const text = hello.token === undefined ? "this server needs a hello with its token" : "the token is wrong";
      return { code: "unauthorized", text };
    }
    // Only one that asks is the host, so the same token serves for a console.
    const role = hello.role ?? (hello.seat === undefined ? ROLES[rankOf(allowed)] : "player");
    if (rankOf(role) > rankOf(allowed))
      return { code: "unauthorized", text: `this is a ${allowed}'s token, which does not allow the role ${role}` };
    if (this.isClosed) return { code: "refused", text: "the server is shutting down" };
    const booking = role === "player" && hello.seat !== undefined ? this.bookings.get(shelfOf(hello.seat)) : undefined;
    if (booking && !booking.holder) return this.seatPlayer(booking);
    const spare = booking
      ? SPARE_PLAYER_SEATS
      : rankOf(role) === rankOf("admin") && gate.needsToken
        ? SPARE_ADMIN_SEATS
        : 0;
    if (this.taken >= rules.maxClients + spare)
      return { code: "refused", text: `the server is full: its limit on clients is ${rules.maxClients}` };
    if (booking) return this.seatPlayer(booking);
    return role === "player" ? this.book(hello.name?.slice(0, LONGEST_NAME_READ)) : this.seatOnlooker(role);
  }

  bequeath(): SeatLegacy[] {
    return Array.from(this.bookings.values(), ({ key, player }) => ({ key, name: player.name, body: player.ownBody }));
  }

  /** Each is kept as if its player had just been cut off. */
  inherit(seats: readonly SeatLegacy[]): void {
    for (const { key, name, body } of seats) {
      const booking = { key, player: this.players.takeOn(name, body), permit: this.permitFor("player") };
      this.bookings.set(shelfOf(key), booking);
      this.vacate(booking, false);
    }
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
    const permit = role === "admin" || role === "host" ? undefined : this.permitFor(role);
    return {
      role,
      body: null,
      key: undefined,
      execute: (line, toggles) => permit?.execute(line, null, toggles) ?? this.simulation.execute(line, toggles),
      leave: this.count(role),
    };
  }

  private book(name: string | undefined): Seat | Refusal {
    const { maxPlayers } = this.rules;
    if (this.bookings.size >= maxPlayers)
      return { code: "refused", text: `the server is full: its limit on players is ${maxPlayers}` };
    if (this.joins.waitMs > 0) return { code: "refused", text: "too many players are joining; try again in a second" };
    this.joins.spend(1);
    const player = this.players.join(name || undefined);
    if (typeof player === "string") return { code: "refused", text: player };
    const booking = { key: randomBytes(18).toString("base64url"), player, permit: this.permitFor("player") };
    this.bookings.set(shelfOf(booking.key), booking);
    this.logPlayer(booking, "playerJoined", "joined");
    return this.seatPlayer(booking);
  }

  /** It takes the place of any earlier holder, whose connection may be dead without the server knowing it yet. */
  private seatPlayer(booking: Booking): Seat {
    const { player, permit, key } = booking;
    if (booking.holder) player.halt();
    clearTimeout(booking.expiry);
    const uncount = this.count("player");
    const seat: Seat = {
      role: "player",
      key,
      get body() {
        return booking.holder === seat ? player.body : null;
      },
      execute: (line, toggles) =>
        booking.holder === seat
          ? permit.execute(line, player.body, toggles)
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
    if (forGood || graceSeconds === 0) {
      this.logPlayer(booking, "playerLeft", "left");
      this.bookings.delete(shelfOf(booking.key));
      this.players.leave(booking.player);
    } else {
      booking.player.halt();
      booking.expiry = setTimeout(() => this.vacate(booking, true), Math.min(graceSeconds * 1000, LONGEST_TIMER_MS));
    }
    this.onChange();
  }

  private permitFor(role: "viewer" | "player"): Permit {
    return new Permit(this.simulation, role, this.queryTime, this.rules);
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
