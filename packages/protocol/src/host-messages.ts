/** A host's own id for an entity; or, for one that it has given none, the entity's name or `#12`. */
export type EntityRef = number | string;

/** What a host has to say. docs/sidecar.md lists the other fields, which the simulation checks. */
export interface Update {
  readonly type: "update";
  /** 1 for a session's first, and one more for each after. */
  readonly seq: number;
  /** The `n` of the last report that the host has dealt with. */
  readonly ack?: number;
  /** In lockstep: the ticks to run once the rest is applied. */
  readonly step?: number;
  /** More moves, as records of three float64s: id, x and y. */
  readonly packedMoves?: Uint8Array;
  readonly [part: string]: unknown;
}

/** For a host that has nothing else to say. */
export interface Ack {
  readonly type: "ack";
  readonly ack: number;
}

/** Answers a host's hello. A report follows. */
export interface Welcome {
  readonly type: "welcome";
  readonly version: number;
  /** The secret by which the host resumes. */
  readonly session: string;
  /** The `seq` of the last update that the session has had, or 0. */
  readonly applied: number;
  readonly tick: number;
  readonly tickRate: number;
  readonly lockstep: boolean;
  /** The entities that already have a host's ids. */
  readonly ids: readonly EntityRef[];
}

/** An entry of the update `seq` that could not be applied. */
export interface Problem {
  readonly seq: number;
  /** As in `entities[2].x`. Empty for the update as a whole. */
  readonly at: string;
  readonly message: string;
}

export interface HostEvent {
  readonly tick: number;
  readonly type: string;
  readonly entity: EntityRef | null;
  readonly [field: string]: unknown;
}

export type Motion = readonly [id: EntityRef, x: number, y: number, facing: number, vx: number, vy: number];

/** All that is new to a host since the report before. */
export interface Report {
  readonly type: "report";
  readonly n: number;
  readonly tick: number;
  readonly applied: number;
  readonly paused: boolean;
  readonly problems: readonly Problem[];
  readonly events: readonly HostEvent[];
  /** Of the bodies for which any of it has changed. The first report after a welcome has them all. */
  readonly moves: readonly Motion[];
  /** If the hello asked: those whose ids are numbers are here instead, as records of six float64s. */
  readonly packedMoves?: Uint8Array;
}
