import { Life, Vitals } from "@populace/core";
import {
  AwayPlayers,
  lineOf,
  MAX_AWAY_PLAYERS,
  playerBodies,
  type Reply,
  type Simulation,
  steeredBy,
} from "@populace/simulation";

/** How long a body stays down before its player respawns. A critical one gets longer, as it may yet be healed. */
const DEAD_SECONDS = 3;
const CRITICAL_SECONDS = 30;
/** More than the lives that fit in the longest rewind. */
const MAX_LIVES_KEPT = 256;

/** One player, and its bodies. It changes the world only by commands, so that recordings are complete. */
export class Player {
  /** Public ids, the present one last. */
  bodies: number[];
  private downSince: number | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly prototype: string,
    readonly name: string | undefined,
    body: number | null = null,
  ) {
    this.bodies = body === null ? [] : [body];
  }

  /** The public id of its latest body, or 0. After a `seek` back, bodies that are yet to be spawned do not count. */
  get lastBody(): number {
    const { spawned } = this.simulation.world;
    return this.bodies.findLast((id) => id <= spawned) ?? 0;
  }

  /** The public id of its own body, while that exists. */
  get ownBody(): number | null {
    const { world } = this.simulation;
    return world.serial[world.withId(this.lastBody)] || null;
  }

  /** Whether its body has gone, and the world keeps what it had. */
  get isKept(): boolean {
    return this.simulation.world.use(AwayPlayers).bodies.has(this.lastBody);
  }

  /** The public id of what its commands act on. */
  get body(): number | null {
    const { world } = this.simulation;
    const own = world.withId(this.ownBody ?? 0);
    return own ? world.serial[steeredBy(world, own)] : null;
  }

  /** Its events are left for the caller to deliver, once the player is there to hear them. */
  join(name: string | null = this.name ?? null): Reply {
    const newBody = lineOf(["join", this.prototype, ...(name === null ? [] : [name])]);
    const line = this.isKept ? `rejoin ${this.lastBody}` : newBody;
    const reply = this.simulation.world.events.hold(() => this.simulation.execute(line));
    if (reply.ok) this.bodies = [...this.bodies.slice(1 - MAX_LIVES_KEPT), reply.data.id as number];
    return reply;
  }

  leave(): void {
    if (this.ownBody !== null) this.simulation.execute(`leave #${this.ownBody}`);
  }

  /** Stops its movement and its attack. */
  halt(): void {
    if (this.body !== null) this.simulation.execute(`halt #${this.body}`);
  }

  /** Gives back the NPC that it has taken over, if any. */
  release(): void {
    if (this.body !== this.ownBody) this.simulation.execute(`release #${this.ownBody}`);
  }

  /** Call it between ticks. A player whose own body falls while it possesses an NPC plays on until it lets go. */
  reviveIfDue(): void {
    const { world } = this.simulation;
    const body = world.withId(this.body ?? 0);
    const vitals = world.use(Vitals);
    if (body && vitals.canAct(body)) {
      this.downSince = undefined;
      return;
    }
    this.downSince ??= world.tick;
    const seconds = vitals.life[body] === Life.Critical ? CRITICAL_SECONDS : DEAD_SECONDS;
    if (world.tick - this.downSince >= world.ticks(seconds)) this.revive();
  }

  revive(): void {
    this.downSince = undefined;
    this.leave();
    // Its name may have been given away while it had no body.
    if (!this.join().ok && this.name !== undefined && !this.isKept) this.join(null);
    this.simulation.world.events.deliver();
  }

  /** Call it when the world carries on from an earlier tick, since the ids after `lastId` will be reused. */
  forgetFuture(lastId: number): void {
    this.bodies = this.bodies.filter((id) => id <= lastId);
    this.downSince = undefined;
  }
}

/** The players of one server, kept in step with a world that can be opened from a save or taken back. */
export class Players {
  /** Those that are in the world, connected or not. */
  readonly all = new Set<Player>();
  /** Those that have left with something to lose, oldest first, by the hash of their key. The world keeps their bodies. */
  readonly away = new Map<string, Player>();
  /** Players' bodies that no one here plays. They stay until the next tick, so that a paused save can be inspected. */
  private orphans: number[];
  /** The last id that had been given out before the latest tick or change. */
  private lastId = 0;
  private readonly stopListening: () => void;
  private readonly noteLastId = (): void => {
    this.lastId = this.simulation.world.spawned;
  };
  private readonly observer = {
    commanded: this.noteLastId,
    updated: this.noteLastId,
    reloaded: this.noteLastId,
    rewound: () => {
      this.noteLastId();
      this.orphans = [];
    },
  };

  constructor(
    private readonly simulation: Simulation,
    private readonly prototype: string,
  ) {
    this.orphans = playerBodies(simulation.world);
    simulation.observers.add(this.observer);
    // This cannot be in the observer: the recorder may not have seen the rewind yet, and would drop these commands.
    this.stopListening = simulation.world.events.listen(() => this.afterRewind(), ["rewound"]);
  }

  /** Adds the player that was away under this key, or else a new one. Returns the refusal if it cannot have a body. */
  join(keyHash: string, name: string | undefined, prototype: string = this.prototype): Player | Reply {
    this.removeOrphans();
    const player = this.away.get(keyHash) ?? new Player(this.simulation, prototype, name);
    const reply = player.join();
    if (!reply.ok) return reply;
    this.away.delete(keyHash);
    this.all.add(player);
    return player;
  }

  /** Takes over a player, and its body, from the server that had this world before. */
  adopt(keyHash: string, name: string | undefined, body: number | null): Player {
    const { world } = this.simulation;
    const own = world.withId(body ?? 0);
    const player = new Player(this.simulation, own ? world.prototypes[own] : this.prototype, name, body);
    if (player.isKept) this.away.set(keyHash, player);
    else this.add(player);
    return player;
  }

  /** Adds one whose body is in the world already. */
  add(player: Player): void {
    this.orphans = this.orphans.filter((id) => id !== player.lastBody);
    this.all.add(player);
  }

  leave(keyHash: string, player: Player): void {
    if (!this.all.delete(player)) return;
    player.leave();
    if (player.isKept) this.away.set(keyHash, player);
    if (this.away.size <= MAX_AWAY_PLAYERS) return;
    for (const [otherHash, other] of this.away) if (!other.isKept) this.away.delete(otherHash);
  }

  beforeTick(): void {
    this.noteLastId();
    this.removeOrphans();
    for (const player of this.all) player.reviveIfDue();
  }

  /** The bodies stay as they are, for a last save. */
  close(): void {
    this.simulation.observers.delete(this.observer);
    this.stopListening();
  }

  /** For a world that runs on without its server. */
  removeBodies(): void {
    this.removeOrphans();
    for (const player of this.all) player.leave();
    this.all.clear();
  }

  private afterRewind(): void {
    for (const player of [...this.all, ...this.away.values()]) player.forgetFuture(this.lastId);
    for (const player of this.away.values()) player.leave();
    const played = new Set(Array.from(this.all, ({ ownBody }) => ownBody));
    this.orphans = playerBodies(this.simulation.world).filter((id) => !played.has(id));
    this.removeOrphans();
    for (const player of this.all) {
      if (player.ownBody === null) player.revive();
      else player.halt();
    }
  }

  removeOrphans(): void {
    for (const id of this.orphans.splice(0))
      if (this.simulation.world.withId(id)) this.simulation.execute(`despawn #${id}`);
  }
}
