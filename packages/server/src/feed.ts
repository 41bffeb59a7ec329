import { Bodies, Transforms, Vitals } from "@populace/core";
import {
  type Area,
  diffMaps,
  type EntityColumns,
  type MapState,
  PROTOCOL_VERSION,
  type Role,
  Roster,
  type Snapshot,
  type WorldEvent,
} from "@populace/protocol";
import type { Simulation } from "@populace/simulation";
import { Packet } from "./packet.js";

const MOST_EVENTS_A_DELTA = 64;

function columnsOf(simulation: Simulation): EntityColumns {
  const { world } = simulation;
  const transforms = world.use(Transforms);
  const { health, life } = world.use(Vitals);
  return {
    members: () => transforms.members(),
    present: transforms.has,
    id: world.serial,
    names: world.names,
    prototypes: world.prototypes,
    x: transforms.x,
    y: transforms.y,
    facing: transforms.facing,
    health,
    life,
    radius: world.use(Bodies).radius,
    statusRevision: world.statusRevision,
    task: (entity) => simulation.taskOf(entity),
    glyph: (entity) => simulation.glyphOf(entity),
    anchored: (entity) => simulation.isAnchored(entity),
  };
}

/** The numbered deltas of one view, shared by all the clients that have that view. */
export class Feed {
  private readonly roster: Roster;
  private seq = 0;
  private tick: number;
  private paused = false;
  private map: MapState;
  private mapRevision: number;

  constructor(
    private readonly simulation: Simulation,
    readonly view: Area | null = null,
  ) {
    this.roster = new Roster(columnsOf(simulation), view);
    this.roster.update();
    this.tick = simulation.world.tick;
    this.map = simulation.map();
    this.mapRevision = simulation.mapRevision;
  }

  /** The delta since the last call, if anything is new. Take its frames before the next call. */
  advance(paused = false, happened: readonly WorldEvent[] = []): Packet | undefined {
    const { tick } = this.simulation.world;
    const changes = {
      ...(paused !== this.paused && { paused }),
      ...this.roster.update(),
      ...this.mapChanges(),
      ...this.eventsInView(happened),
    };
    if (tick === this.tick && Object.keys(changes).length === 0) return undefined;
    this.tick = tick;
    this.paused = paused;
    const delta = { type: "delta", seq: ++this.seq, tick, ...changes } as const;
    return new Packet((encoding) =>
      encoding === "json" && delta.moves
        ? { ...delta, moves: undefined, moved: this.roster.readable(delta.moves) }
        : delta,
    );
  }

  /** The state that the latest delta leads to. Call it before the world changes again. */
  snapshot(role: Role = "admin"): Snapshot {
    const { seq, tick, paused, view, map } = this;
    const { tickRate } = this.simulation.world;
    const entities = this.roster.entities();
    return { type: "snapshot", version: PROTOCOL_VERSION, role, seq, tick, tickRate, paused, view, map, entities };
  }

  private mapChanges(): ReturnType<typeof diffMaps> {
    if (this.mapRevision === this.simulation.mapRevision) return {};
    const before = this.map;
    this.map = this.simulation.map();
    this.mapRevision = this.simulation.mapRevision;
    return diffMaps(before, this.map);
  }

  private eventsInView(happened: readonly WorldEvent[]): { events?: readonly WorldEvent[]; eventsDropped?: number } {
    const events = this.view === null ? happened : happened.filter((event) => this.concerns(event));
    if (events.length === 0) return {};
    if (events.length <= MOST_EVENTS_A_DELTA) return { events };
    return { events: events.slice(0, MOST_EVENTS_A_DELTA), eventsDropped: events.length - MOST_EVENTS_A_DELTA };
  }

  private concerns({ entity }: WorldEvent): boolean {
    return entity === null || this.roster.holds(this.simulation.world.find(`#${entity}`));
  }
}
