import { randomBytes } from "node:crypto";
import { accountsOf, type Identity, type ServeSettings } from "@populace/embedding";
import type { Role } from "@populace/protocol";
import { AwayPlayers, Exits, kickedEvent, type Reply, type SavedSeat, type Simulation } from "@populace/simulation";
import { type AccountRecord, GUEST_PREFIX } from "../accounts/account-record.js";
import { Accounts } from "../accounts/accounts.js";
import type { AccountOptions } from "../accounts/ledger.js";
import type { Fault } from "../host/host-session.js";
import type { Log } from "../log.js";
import { digest } from "../network/authenticator.js";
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
  /** Set by its holder, to hear that it must go. */
  onDismissed?(why: Fault | Redirect): void;
}

/** The player's character is in another world, which a client can ask for at these addresses. */
export interface Redirect {
  readonly urls: readonly string[];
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
  /** The hash of a guest's key, or the result of `idOfAccount`. */
  readonly id: string;
  readonly account?: string;
  /** A guest's. It is unknown for a seat from a save, until its player comes back. */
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

export const hashOf = (key: string): string => digest(key).toString("hex");
const idOfAccount = (account: string): string => `account:${account}`;
const shortened = (name: string | undefined): string | undefined => name?.slice(0, LONGEST_NAME_READ) || undefined;
const refused = (text: string): Fault => ({ code: "refused", text });
/** Unlike a refusal, it stops a client that has had no snapshot yet from trying again. */
const dismissal = (text: string): Fault => ({ code: "unauthorized", text });

/** Gives out the seats of one server. */
export class Seating {
  /** By role. */
  readonly clients: Record<Role, number> = { viewer: 0, player: 0, admin: 0, host: 0 };
  readonly players: Players;
  readonly accounts: Accounts;
  /** Called before a body comes or goes. If a `seek` is showing the past, the seats must first carry on from there. */
  beforeChange: () => void = () => undefined;

  /** By id. A key is hashed, so that the time of a lookup reveals nothing about other keys. */
  private readonly reservations = new Map<string, Reservation>();
  /** Seats from an earlier server. Their grace period starts with the first tick. */
  private readonly restored = new Set<Reservation>();
  private readonly queryTime = sharedQueryTime();
  private readonly joins: TokenBucket;
  private readonly logoutSeconds: number;
  private readonly kicked: { readonly body: number; readonly reason: string }[] = [];
  private readonly stopListening: () => void;
  private isClosed = false;

  constructor(
    private readonly simulation: Simulation,
    readonly rules: SeatingRules,
    accountOptions: AccountOptions,
    private readonly log: Log,
    /** Called when seating has changed the world outside any tick or client's command. */
    private readonly onChange: () => void,
  ) {
    this.players = new Players(simulation, rules.playerProto);
    this.accounts = new Accounts(simulation, this.players, rules.playerProto, accountOptions, log);
    this.logoutSeconds = accountsOf(simulation.features)?.logoutSeconds ?? 0;
    this.joins = new TokenBucket(JOINS_A_SECOND, Math.max(JOINS_A_SECOND, rules.maxPlayers));
    const { world } = simulation;
    // The world may have run on since it was saved, as in a replay.
    for (const { keyHash, name, body } of simulation.seats())
      if (world.withId(body) || world.use(AwayPlayers).bodies.has(body)) this.restore(keyHash, name ?? undefined, body);
    for (const [account, player] of this.accounts.playing)
      this.restored.add(this.reserve({ id: idOfAccount(account), account, player }));
    simulation.seats = () => this.save();
    this.stopListening = world.events.listen(
      ({ entity, reason }) => {
        this.kicked.push({ body: Number(entity), reason: String(reason) });
        // A paused world has no next tick.
        queueMicrotask(() => this.removeUnwanted());
      },
      [kickedEvent.name],
    );
  }

  /** Call it before the first tick and the first client, if accounts have a store. Rejects if that cannot be read. */
  async recover(): Promise<void> {
    const stale = await this.accounts.removeStale();
    for (const account of stale) {
      const reservation = this.reservations.get(idOfAccount(account));
      if (reservation) this.cancel(reservation);
    }
  }

  /** `isTrusted` is true if the client has proved its role. */
  seatWithoutBody(role: Exclude<Role, "player">, isTrusted: boolean): Seat | Fault {
    const fault = this.whyNoSeat(role !== "viewer" && isTrusted ? SPARE_ADMIN_SEATS : 0);
    if (fault) return fault;
    const permissions = role === "viewer" ? this.permissionsFor(role) : undefined;
    return {
      role,
      body: null,
      hasLimitedSight: false,
      key: undefined,
      execute: (line, toggles) => permissions?.execute(line, null, toggles) ?? this.simulation.execute(line, toggles),
      leave: this.count(role),
    };
  }

  knowsGuest(key: string): boolean {
    return this.reservations.has(hashOf(key)) || this.players.away.has(hashOf(key));
  }

  /** A guest that is back from being away keeps its key. One whose key is unknown gets a new key, and a new body. */
  seatGuest(held: string | undefined, name: string | undefined, proto: string | undefined): Seat | Fault {
    const reservation = held === undefined ? undefined : this.reservations.get(hashOf(held));
    if (reservation) return this.seatAgain(reservation, held);
    const key = held !== undefined && this.knowsGuest(held) ? held : randomBytes(18).toString("base64url");
    const id = hashOf(key);
    return this.seatNew({ id, key }, () => this.players.join(id, shortened(name), proto));
  }

  /** `key` is that of a guest which has crossed a portal. */
  seatAccount(
    record: AccountRecord,
    identity: Identity,
    name: string | undefined,
    key: string | undefined,
  ): Seat | Fault {
    const { account } = record;
    const id = idOfAccount(account);
    const reservation = this.reservations.get(id);
    if (reservation) return this.seatAgain(reservation, key);
    return this.seatNew({ id, account, key }, () => this.accounts.login(record, identity, shortened(name)));
  }

  /** Resolves once the other world can load the account. */
  async redirect(account: string, world: string): Promise<Redirect> {
    const { ledger } = this.accounts;
    await ledger.written(account);
    return { urls: ledger.otherWorlds?.directions(world) ?? [] };
  }

  exportState(): SeatHandoverState[] {
    return [...this.reservations.values()].flatMap(({ key, account, player }) =>
      key === undefined || account !== undefined ? [] : { key, name: player.name, body: player.ownBody },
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
    for (const reservation of this.restored) this.vacate(reservation, this.rules.grace);
    this.removeUnwanted();
    this.players.beforeTick();
    if (this.accounts.ledger.otherWorlds?.isReachable()) this.crossPortals();
  }

  close(): void {
    this.isClosed = true;
    for (const { expiry } of this.reservations.values()) clearTimeout(expiry);
    this.stopListening();
    this.accounts.close();
    this.players.close();
  }

  /** For a world that runs on without its server. */
  removeBodies(): void {
    for (const [account, player] of this.accounts.playing) this.accounts.logout(account, player);
    this.players.removeBodies();
  }

  /** The seats in use, including those kept for players who may come back. */
  private get taken(): number {
    const { viewer, player, admin, host } = this.clients;
    return viewer + player + admin + host + [...this.reservations.values()].filter(({ holder }) => !holder).length;
  }

  private whyNoSeat(spare: number): Fault | undefined {
    const { maxClients } = this.rules;
    if (this.isClosed) return refused("the server is shutting down");
    return this.taken >= maxClients + spare
      ? refused(`the server is full: its limit on clients is ${maxClients}`)
      : undefined;
  }

  private save(): SavedSeat[] {
    const guests = [...this.reservations.values()].filter(({ account }) => account === undefined);
    return [...this.players.away, ...guests.map(({ id, player }) => [id, player] as const)]
      .filter(([, player]) => player.ownBody !== null || player.isKept)
      .map(([keyHash, player]) => ({ keyHash, name: player.name ?? null, body: player.lastBody }));
  }

  private restore(keyHash: string, name: string | undefined, body: number | null): Reservation | undefined {
    const player = this.players.adopt(keyHash, name, body);
    if (player.isKept) return undefined;
    const reservation = this.reserve({ id: keyHash, player });
    this.restored.add(reservation);
    return reservation;
  }

  private reserve(given: Omit<Reservation, "permissions">): Reservation {
    const reservation = { ...given, permissions: this.permissionsFor("player") };
    this.reservations.set(given.id, reservation);
    return reservation;
  }

  private cancel(reservation: Reservation): void {
    clearTimeout(reservation.expiry);
    reservation.holder = undefined;
    this.restored.delete(reservation);
    this.reservations.delete(reservation.id);
  }

  /** `join` returns the refusal if the player cannot have a body. */
  private seatNew(whose: Pick<Reservation, "id" | "account" | "key">, join: () => Player | Reply): Seat | Fault {
    const { maxPlayers } = this.rules;
    const fault = this.whyNoSeat(0);
    if (fault) return fault;
    if (this.reservations.size >= maxPlayers)
      return refused(`the server is full: its limit on players is ${maxPlayers}`);
    if (this.joins.waitMs > 0) return refused("too many players are joining; try again in a second");
    this.joins.spend(1);
    this.beforeChange();
    const player = join();
    if ("ok" in player) return this.refuseBody(player, whose.account);
    const reservation = this.reserve({ ...whose, player });
    this.logPlayer(reservation, "playerJoined", "joined");
    return this.seatPlayer(reservation);
  }

  /** A player is told what it can mend or wait out. Any other cause is the game's fault, and may name its files. */
  private refuseBody({ text, data }: Reply, account: string | undefined): Fault {
    if (data.refused === "name" || data.refused === "full") return refused(text);
    const message = `${account === undefined ? "a player" : `the account ${JSON.stringify(account)}`} cannot have a body: ${text}`;
    this.log({ level: "error", event: "loginFailed", message, account: account ?? null });
    return refused("the server cannot give you a body; its log has the cause");
  }

  private seatAgain(reservation: Reservation, key: string | undefined): Seat | Fault {
    const { holder, account } = reservation;
    const fault = this.whyNoSeat(holder ? SPARE_PLAYER_SEATS : Infinity);
    if (fault) return fault;
    reservation.key = key;
    const seat = this.seatPlayer(reservation);
    // Otherwise two windows of one account would each take the seat whenever they reconnected.
    if (account !== undefined && key === undefined)
      holder?.onDismissed?.(dismissal("this account has logged in elsewhere"));
    return seat;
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
          : {
              ok: false,
              text: reservation.holder ? "another connection has taken this seat" : "your body has left this world",
              data: {},
            },
      leave: (forGood) => {
        uncount();
        if (reservation.holder !== seat) return;
        reservation.holder = undefined;
        if (!this.isClosed)
          this.vacate(reservation, forGood ? this.logoutSeconds : Math.max(this.rules.grace, this.logoutSeconds));
      },
    };
    reservation.holder = seat;
    return seat;
  }

  /** The body stays for so many seconds, in which its player may come back to it. */
  private vacate(reservation: Reservation, seconds: number): void {
    const { id, account, player } = reservation;
    this.restored.delete(reservation);
    if (seconds === 0) {
      this.beforeChange();
      this.logPlayer(reservation, "playerLeft", "left");
      this.cancel(reservation);
      if (account === undefined) this.players.leave(id, player);
      else this.accounts.logout(account, player);
    } else {
      player.halt();
      reservation.expiry = setTimeout(
        () => this.vacate(reservation, 0),
        Math.min(seconds, LONGEST_TIMER_SECONDS) * 1000,
      );
    }
    this.onChange();
  }

  /** Those who have been kicked, and accounts whose characters a command has taken away. */
  private removeUnwanted(): void {
    const kicked = this.kicked.splice(0);
    if (this.isClosed) return;
    for (const reservation of this.reservations.values()) {
      const { account, player, holder } = reservation;
      const isGone = account !== undefined && player.ownBody === null && !player.isKept;
      const reason = isGone ? "you have been logged out" : kicked.find(({ body }) => body === player.lastBody)?.reason;
      if (reason === undefined) continue;
      this.vacate(reservation, 0);
      holder?.onDismissed?.(dismissal(reason));
    }
  }

  private crossPortals(): void {
    const { world } = this.simulation;
    const exits = world.use(Exits);
    if (exits.all.length === 0) return;
    for (const reservation of this.reservations.values()) {
      const { id, account = GUEST_PREFIX + id, player, holder } = reservation;
      const body = world.withId(player.lastBody);
      const exit = body ? exits.under(body) : undefined;
      if (!exit || !this.accounts.ledger.mayCross(account, exit.world)) continue;
      this.logPlayer(reservation, "playerLeft", `left for ${exit.world}`);
      this.cancel(reservation);
      this.accounts.logout(account, player, exit);
      void this.redirect(account, exit.world).then((redirect) => holder?.onDismissed?.(redirect));
    }
  }

  private permissionsFor(role: "viewer" | "player"): Permissions {
    return new Permissions(this.simulation, role, this.queryTime, this.rules);
  }

  /** Adds a client to the count. Returns the function that removes it. */
  private count(role: Role): () => void {
    this.clients[role]++;
    return () => void this.clients[role]--;
  }

  private logPlayer({ player, account }: Reservation, event: string, what: string): void {
    const { world } = this.simulation;
    const body = world.withId(player.ownBody ?? 0);
    const message = `${body ? `the player "${world.label(body)}"` : "a player"} ${what}`;
    this.log({
      level: "info",
      event,
      message,
      body: player.ownBody,
      player: world.names[body] ?? null,
      ...(account !== undefined && { account }),
    });
  }
}
