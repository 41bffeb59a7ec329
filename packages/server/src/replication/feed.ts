import type { Entity, Place, Point } from "@populace/core";
import {
  type Area,
  type Delta,
  type EntityChanges,
  type MapChanges,
  type MapState,
  PROTOCOL_VERSION,
  type ProjectileChanges,
  type Role,
  Roster,
  type Snapshot,
  type WorldEvent,
} from "@populace/protocol";
import type { HeardSound, Simulation } from "@populace/simulation";
import { withoutPaths } from "../players/file-paths.js";
import { FogOfWar } from "./fog-of-war.js";
import { Packet } from "./packet.js";
import { ProjectileRoster } from "./projectile-roster.js";
import { WorldView } from "./world-view.js";

/** What a client wants to be visible, and how often. */
export interface Interest {
  readonly view: Area | null;
  /** Gives the id of the body that the view is measured from. While there is none, the view stays where it was. */
  readonly follows?: () => number | null;
  /** The most deltas a second. Without it, there is one a tick. */
  readonly rate?: number;
  /** Gives the id of a player's body. The feed is limited to what that perceives. It is fixed when the feed is made. */
  readonly perceiver?: () => number | null;
  /** Leaves the server's folders out of events. */
  readonly hidesPaths?: boolean;
  /** Includes the fields that are otherwise for each entity's owner alone. It is fixed when the feed is made. */
  readonly ownsAll?: boolean;
}

const FIELDS_OF_EVERY_DELTA = ["type", "seq", "tick"].length;
const EVENTS_A_TICK = 64;
const MAX_EVENTS_A_DELTA = 4096;
/** These are kept when there are too many others. */
const VITAL_EVENTS: ReadonlySet<string> = new Set(["died", "destroyed", "critical", "revived"]);

function contains(area: Area, { x, y }: Point): boolean {
  return x >= area[0] && y >= area[1] && x - area[0] < area[2] && y - area[1] < area[3];
}

function sameArea(a: Area | null, b: Area | null): boolean {
  return a === b || (a !== null && b !== null && a.every((value, i) => value === b[i]));
}

/** The numbered deltas of one view, for all the clients that have held that view since their snapshots. */
export class Feed {
  /** That of the latest delta. */
  tick: number;
  /** The id of the body that it follows, as of the latest delta or `follow`. */
  followed: number | null = null;

  private seq = 0;
  private paused = false;
  private map: MapState;
  private events: WorldEvent[] = [];
  private eventsDropped = 0;
  private roster: Roster;
  private projectiles: ProjectileRoster;
  private readonly fog: FogOfWar | undefined;

  /** A change to `interest` takes effect in the next delta. */
  constructor(
    private readonly simulation: Simulation,
    public interest: Interest = { view: null },
    readonly worldView: WorldView = new WorldView(simulation),
    roster?: Roster,
  ) {
    this.fog = interest.perceiver && new FogOfWar(worldView, interest.perceiver);
    const columns = interest.ownsAll ? worldView.privateColumns : worldView.columns;
    this.roster = roster ?? new Roster(this.fog?.columns ?? columns, interest.view);
    this.projectiles = new ProjectileRoster(worldView);
    this.tick = worldView.world.tick;
    this.map = worldView.map;
    if (roster) return;
    this.roster.view = this.wantedView();
    this.catchUp();
  }

  /** As of the latest delta, in world coordinates. */
  get view(): Area | null {
    return this.roster.view;
  }

  /** Whether its clients hold this entity, as of the latest delta. */
  holds(entity: Entity): boolean {
    return this.roster.holds(entity);
  }

  /** A copy that carries on from the same delta. A player's feed is never shared, and so never forked. */
  fork(): Feed {
    const { seq, tick, paused, map, eventsDropped } = this;
    const feed = new Feed(this.simulation, this.interest, this.worldView, this.roster.clone());
    feed.projectiles = this.projectiles.clone();
    return Object.assign(feed, { seq, tick, paused, map, eventsDropped, events: [...this.events] });
  }

  /** Whether its rate allows another delta. A pause or a resume is always sent. */
  isDue(paused: boolean): boolean {
    const { rate } = this.interest;
    const { tick, tickRate } = this.worldView.world;
    return rate === undefined || paused !== this.paused || (tick - this.tick) * rate >= tickRate;
  }

  /** Keeps an event for the next delta, if it is about the whole world or one of the entity's `positions` is in view. */
  onEvent(event: WorldEvent, positions: readonly Point[]): void {
    const { view } = this.roster;
    const isOwn = event.entity !== null && event.entity === this.followed;
    const isVital = isOwn || event.entity === null;
    if (isVital || view === null || positions.some((position) => contains(view, position))) this.tell(event, isVital);
  }

  /** Keeps an event wherever it happened, as far as a player may know of it. */
  tell(event: WorldEvent, isVital: boolean): void {
    const visible = this.fog ? this.fog.filter(event) : event;
    if (visible)
      this.keep(
        this.interest.hidesPaths && "message" in visible ? withoutPaths(visible, this.simulation) : visible,
        isVital,
      );
  }

  /** For a player, keeps an event for each sound that it hears but whose source it cannot see. */
  hearSounds(sounds: readonly HeardSound[]): void {
    const { fog } = this;
    if (!fog) return;
    const visibility = fog.look();
    for (const sound of sounds) {
      const event = visibility.hears(sound.kind, sound, sound.radius) && fog.hear(sound);
      if (event) this.keep(event, false);
    }
  }

  private keep(event: WorldEvent, isVital: boolean): void {
    const usual = Math.min(MAX_EVENTS_A_DELTA, EVENTS_A_TICK * Math.max(1, event.tick - this.tick));
    const most = isVital || VITAL_EVENTS.has(event.type) ? MAX_EVENTS_A_DELTA : usual;
    if (this.events.length < most) this.events.push(event);
    else this.eventsDropped++;
  }

  /** The delta since the last call, if anything is new or `isWanted`. Take its frames before the next call. */
  advance(paused = false, isWanted?: () => boolean): Packet | undefined {
    const { roster, worldView, events, eventsDropped } = this;
    const { tick } = worldView.world;
    const delta: { -readonly [Field in keyof Delta]: Delta[Field] } = { type: "delta", seq: this.seq + 1, tick };
    const view = this.wantedView();
    if (!sameArea(view, roster.view)) delta.view = roster.view = view;
    if (paused !== this.paused) delta.paused = paused;
    Object.assign(delta, this.catchUp());
    if (events.length > 0) {
      delta.events = events;
      this.events = [];
    }
    if (eventsDropped > 0) delta.eventsDropped = eventsDropped;
    this.eventsDropped = 0;
    if (tick === this.tick && Object.keys(delta).length === FIELDS_OF_EVERY_DELTA && !isWanted?.()) return undefined;
    this.seq++;
    this.tick = tick;
    this.paused = paused;
    return new Packet(delta, roster);
  }

  /** The state that the latest delta leads to. Call it before the world changes again. */
  snapshot(role: Role = "admin"): Snapshot {
    const { seq, tick, paused, view, map } = this;
    const { tickRate } = this.worldView.world;
    const entities = this.roster.entities();
    const projectiles = this.projectiles.all();
    return {
      type: "snapshot",
      version: PROTOCOL_VERSION,
      role,
      seq,
      tick,
      tickRate,
      paused,
      view,
      map,
      entities,
      projectiles,
    };
  }

  /** Brings the rosters and the map up to date, and returns the changes that the clients must apply. */
  private catchUp(): EntityChanges & MapChanges & ProjectileChanges {
    const { fog, roster, worldView } = this;
    worldView.refresh();
    if (this.interest.ownsAll) worldView.refreshPrivate();
    const changes = fog
      ? Object.assign(fog.update(roster), fog.map.update(worldView.map, fog.look()))
      : Object.assign(roster.update(), worldView.mapChangesSince(this.map));
    this.map = fog ? fog.map.known : worldView.map;
    return Object.assign(changes, this.projectiles.update(roster, this.isInView));
  }

  private readonly isInView = (place: Place): boolean => {
    const { view, fog } = this;
    return (view === null || contains(view, place)) && (fog?.look().seesPlace(place) ?? true);
  };

  follow(): void {
    this.followed = this.interest.follows?.() ?? null;
  }

  /** The view in world coordinates. It also updates `followed`. */
  private wantedView(): Area | null {
    const { view, follows } = this.interest;
    this.follow();
    if (view === null || !follows) return view;
    return this.worldView.around(this.followed ?? 0, view) ?? this.roster.view ?? view;
  }
}
