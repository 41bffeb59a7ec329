import {
  type Area,
  type Delta,
  type EntityChanges,
  type MapChanges,
  type MapState,
  PROTOCOL_VERSION,
  type Role,
  Roster,
  type Snapshot,
  type WorldEvent,
} from "@populace/protocol";
import type { HeardSound, Simulation } from "@populace/simulation";
import { withoutPaths } from "../players/file-paths.js";
import { FogOfWar } from "./fog-of-war.js";
import { Packet } from "./packet.js";
import { type Point, Scene } from "./scene.js";

/** What a client wants to be told, and how often. */
export interface Interest {
  readonly view: Area | null;
  /** Gives the id of the body that the view is measured from. While there is none, the view stays where it was. */
  readonly follows?: () => number | null;
  /** The most deltas a second. Without it, there is one a tick. */
  readonly rate?: number;
  /** Gives the id of the body that a player steers. It is told only of what that perceives. It cannot change later. */
  readonly perceiver?: () => number | null;
  /** Leaves the server's folders out of events. */
  readonly hidesPaths?: boolean;
}

const FIELDS_OF_EVERY_DELTA = ["type", "seq", "tick"].length;
const EVENTS_A_TICK = 64;
const MOST_EVENTS_A_DELTA = 4096;
/** These are kept when there are too many others. */
const VITAL_EVENTS: ReadonlySet<string> = new Set(["died", "destroyed", "critical", "revived"]);

function holdsAny(area: Area, places: readonly Point[]): boolean {
  for (const { x, y } of places) {
    if (x >= area[0] && y >= area[1] && x - area[0] < area[2] && y - area[1] < area[3]) return true;
  }
  return false;
}

function sameArea(a: Area | null, b: Area | null): boolean {
  return a === b || (a !== null && b !== null && a.every((value, i) => value === b[i]));
}

/** The numbered deltas of one view, for all the clients that have held that view since their snapshots. */
export class Feed {
  /** The id of the body that it followed as of the latest delta. */
  followed: number | null = null;

  private seq = 0;
  private tick: number;
  private paused = false;
  private map: MapState;
  private events: WorldEvent[] = [];
  private eventsDropped = 0;
  private roster: Roster;
  private readonly fog: FogOfWar | undefined;

  /** A new `interest` shows in the next delta. */
  constructor(
    private readonly simulation: Simulation,
    public interest: Interest = { view: null },
    private readonly scene: Scene = new Scene(simulation),
    roster?: Roster,
  ) {
    this.fog = interest.perceiver && new FogOfWar(scene, interest.perceiver);
    this.roster = roster ?? new Roster(this.fog?.columns ?? scene.columns, interest.view);
    this.tick = scene.world.tick;
    this.map = scene.map;
    if (roster) return;
    this.roster.view = this.wantedView();
    this.catchUp();
  }

  /** As of the latest delta, in world coordinates. */
  get view(): Area | null {
    return this.roster.view;
  }

  /** Another that carries on from the same delta. A player's feed is never shared, and so never forked. */
  fork(): Feed {
    const { seq, tick, paused, map, eventsDropped } = this;
    const feed = new Feed(this.simulation, this.interest, this.scene, this.roster.clone());
    return Object.assign(feed, { seq, tick, paused, map, eventsDropped, events: [...this.events] });
  }

  /** Whether its rate lets it have another delta. That the clock has stopped or started is always told. */
  isDue(paused: boolean): boolean {
    const { rate } = this.interest;
    const { tick, tickRate } = this.scene.world;
    return rate === undefined || paused !== this.paused || (tick - this.tick) * rate >= tickRate;
  }

  /** Keeps an event for the next delta, if it is the world's own or one of the entity's `places` is in view. */
  hear(event: WorldEvent, places: readonly Point[]): void {
    const { view } = this.roster;
    const isOwn = event.entity !== null && event.entity === this.followed;
    const isVital = isOwn || event.entity === null;
    if (!isVital && view !== null && !holdsAny(view, places)) return;
    const told = this.fog ? this.fog.filter(event) : event;
    if (told)
      this.keep(this.interest.hidesPaths && "message" in told ? withoutPaths(told, this.simulation) : told, isVital);
  }

  /** For a player, keeps an event of a sound that it hears but cannot see the source of. */
  hearSound(sound: HeardSound): void {
    const event = this.fog?.hear(sound);
    if (event) this.keep(event, false);
  }

  private keep(event: WorldEvent, isVital: boolean): void {
    const usual = Math.min(MOST_EVENTS_A_DELTA, EVENTS_A_TICK * Math.max(1, event.tick - this.tick));
    const most = isVital || VITAL_EVENTS.has(event.type) ? MOST_EVENTS_A_DELTA : usual;
    if (this.events.length < most) this.events.push(event);
    else this.eventsDropped++;
  }

  /** The delta since the last call, if anything is new. Take its frames before the next call. */
  advance(paused = false): Packet | undefined {
    const { roster, scene, events, eventsDropped } = this;
    const { tick } = scene.world;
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
    if (tick === this.tick && Object.keys(delta).length === FIELDS_OF_EVERY_DELTA) return undefined;
    this.seq++;
    this.tick = tick;
    this.paused = paused;
    return new Packet(delta, roster);
  }

  /** The state that the latest delta leads to. Call it before the world changes again. */
  snapshot(role: Role = "admin"): Snapshot {
    const { seq, tick, paused, view, map } = this;
    const { tickRate } = this.scene.world;
    const entities = this.roster.entities();
    return { type: "snapshot", version: PROTOCOL_VERSION, role, seq, tick, tickRate, paused, view, map, entities };
  }

  /** Brings the roster and the map up to date, and returns how the clients must follow. */
  private catchUp(): EntityChanges & MapChanges {
    const { fog, roster, scene } = this;
    const changes = fog
      ? { ...fog.update(roster), ...fog.map.update(scene.map, fog.look()) }
      : { ...roster.update(), ...scene.mapChangesSince(this.map) };
    this.map = fog ? fog.map.known : scene.map;
    return changes;
  }

  /** It also notes which body the view now follows. */
  private wantedView(): Area | null {
    const { view, follows } = this.interest;
    this.followed = follows?.() ?? null;
    if (view === null || !follows) return view;
    return this.scene.around(this.followed ?? 0, view) ?? this.roster.view ?? view;
  }
}
