import type { Area, CommandId, Role } from "./client-messages.js";
import type { EntityChange, EntityMove, EntityState } from "./entity-state.js";
import type { Part } from "./frames.js";
import type { Report, Welcome } from "./host-messages.js";
import type { MapChanges, MapState } from "./map-state.js";

/** The whole state of a client's view. It replaces whatever the client held. */
export interface Snapshot {
  readonly type: "snapshot";
  readonly version: number;
  readonly role: Role;
  /** The id of the entity that this client drives, or null. */
  readonly body?: number | null;
  /** A player's secret for getting its body back after a lost connection. */
  readonly seat?: string;
  /** The next delta has the number after this. */
  readonly seq: number;
  readonly tick: number;
  readonly tickRate: number;
  readonly paused: boolean;
  readonly view: Area | null;
  readonly map: MapState;
  /** In roster order. */
  readonly entities: readonly EntityState[];
  /** What happened just before it, such as a rewind. */
  readonly events?: readonly WorldEvent[];
}

/** Applied in the order of these fields. One with nothing to say is left out. */
export interface EntityChanges {
  /** All who leave the roster. */
  readonly removed?: readonly number[];
  /** Those of `removed` who still exist, out of view or carried. */
  readonly left?: readonly number[];
  /** Packed movement, for binary clients. */
  readonly moves?: Uint8Array;
  /** The same movement, for JSON clients. */
  readonly moved?: readonly EntityMove[];
  readonly changed?: readonly EntityChange[];
  readonly added?: readonly EntityState[];
}

export interface WorldEvent {
  readonly tick: number;
  readonly type: string;
  /** Whom it happened to, or null for the world. */
  readonly entity: number | null;
  readonly name: string | null;
  readonly [detail: string]: string | number | boolean | null;
}

export interface Delta extends EntityChanges, MapChanges {
  readonly type: "delta";
  readonly seq: number;
  readonly tick: number;
  readonly paused?: boolean;
  /** The view has moved to here. */
  readonly view?: Area | null;
  readonly events?: readonly WorldEvent[];
  /** How many more events there were than one delta carries. */
  readonly eventsDropped?: number;
}

export interface Reply {
  readonly type: "reply";
  readonly id: CommandId | null;
  readonly ok: boolean;
  readonly text: string;
  readonly data: Readonly<Record<string, unknown>>;
}

export const ERROR_CODES = [
  "badMessage",
  "tooLarge",
  "unauthorized",
  "refused",
  "version",
  "silent",
  "tooSlow",
  "outOfOrder",
  "sessionLost",
  "unknownWorld",
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

export interface ErrorMessage {
  readonly type: "error";
  readonly ok: false;
  readonly code: ErrorCode;
  readonly text: string;
}

export const TONES = [
  "free",
  "blocked",
  "costly",
  "void",
  "link",
  "route",
  "interest",
  "danger",
  "chosen",
  "info",
] as const;
export type Tone = (typeof TONES)[number];

export interface Shape {
  /** `dots` marks each point, `line` joins them in order, `polygon` also closes, and `label` writes at the one. */
  readonly kind: "dots" | "line" | "polygon" | "label";
  readonly tone: Tone;
  /** x, y, x, y… in world coordinates. */
  readonly points: readonly number[];
  readonly entity?: number;
  readonly text?: string;
  /** From 0 to 1, for shading. */
  readonly value?: number;
}

/** One debug view's drawing. It replaces the last one of that view. */
export interface Overlay {
  readonly type: "overlay";
  readonly view: string;
  readonly tick: number;
  readonly shapes: readonly Shape[];
  readonly truncated: boolean;
}

/** The debug views that this client has on, each with the id of the entity it is limited to, or 0. */
export interface Toggles {
  readonly type: "toggles";
  readonly toggles: Readonly<Record<string, number>>;
}

/** This client now drives another entity, or none. */
export interface Body {
  readonly type: "body";
  readonly body: number | null;
}

/** For clients that cannot see websocket pings, as browsers cannot. */
export interface Heartbeat {
  readonly type: "heartbeat";
}

/** With this header, a client that asks the wrong node is told so in the protocol, and not by an HTTP redirect. */
export const DIRECTIONS_HEADER = "populace-directions";

/** From a node of a cluster: where to ask for this world when the connection ends, best first. */
export interface Directions {
  readonly type: "directions";
  readonly urls: readonly string[];
}

export type ServerMessage =
  Snapshot | Directions | Delta | Body | Heartbeat | Reply | ErrorMessage | Overlay | Toggles | Part | Welcome | Report;
