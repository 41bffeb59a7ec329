import { z } from "zod";
import { bodyMotion } from "./body-motion.js";
import { area, ROLE_NAMES } from "./client-messages.js";
import { entityChange, entityMove, sentEntity } from "./entity-state.js";
import { part } from "./frames.js";
import { report, welcome } from "./host-messages.js";
import { mapChanges, mapState } from "./map-state.js";
import { projectileChanges, projectileState } from "./projectile-state.js";
import { bytes, flag, int, message, number, type TypeOf, text } from "./schema-types.js";

/** `entity` is the id of the entity that it happened to, or null for the world. */
export const worldEvent = z
  .object({ tick: int, type: text, entity: int.nullable(), name: text.nullable() })
  .catchall(z.union([text, number, flag, z.null()]));
export type WorldEvent = Readonly<z.infer<typeof worldEvent>>;

/** These are each client's own. A delta has them when they change. */
const clientState = z.object({
  /** For a player. Null while it has no body. */
  motion: bodyMotion.nullable().optional(),
  /** Seconds of game time in a real second: 1 unless it is given. */
  timeScale: number.optional(),
});

/** The whole state of a client's view. It replaces whatever the client held. */
const snapshot = message("snapshot", {
  version: int,
  role: z.enum(ROLE_NAMES),
  /** The id of the entity that this client drives, or null. */
  body: int.nullable().optional(),
  /** A player's secret for getting its body back after a lost connection. */
  seat: text.optional(),
  /** The next delta has the number after this. */
  seq: int,
  tick: int,
  tickRate: number,
  paused: flag,
  view: area,
  map: mapState,
  /** In roster order. */
  entities: z.array(sentEntity),
  projectiles: z.array(projectileState).optional(),
  ...clientState.shape,
  /** What happened just before it, such as a rewind. */
  events: z.array(worldEvent).optional(),
});
export type Snapshot = TypeOf<typeof snapshot>;

/** Applied in the order of these fields. An empty field is left out. */
const entityChanges = z.object({
  /** The entities that leave the roster. */
  removed: z.array(int).optional(),
  /** Those of `removed` that still exist, but are out of view or carried. */
  left: z.array(int).optional(),
  /** Packed movement, for binary clients. */
  moves: bytes.optional(),
  /** Also for binary clients, in pairs: how many entities to pass over, and by how many steps the next one rises. */
  heights: z.array(int).optional(),
  /** The same movement and heights, for JSON clients. */
  moved: z.array(entityMove).optional(),
  changed: z.array(entityChange).optional(),
  added: z.array(sentEntity).optional(),
});
export type EntityChanges = TypeOf<typeof entityChanges>;

const delta = message("delta", {
  seq: int,
  tick: int,
  ...entityChanges.shape,
  ...mapChanges.shape,
  ...projectileChanges.shape,
  ...clientState.shape,
  paused: flag.optional(),
  /** The view has moved to here. */
  view: area.optional(),
  events: z.array(worldEvent).optional(),
  /** How many more events there were than one delta carries. */
  eventsDropped: int.optional(),
});
export type Delta = TypeOf<typeof delta>;

const reply = message("reply", {
  id: z.union([number, text]).nullable(),
  ok: flag,
  text,
  data: z.record(text, z.unknown()),
});
export type Reply = TypeOf<typeof reply>;

const errorCode = z.enum([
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
]);
export type ErrorCode = TypeOf<typeof errorCode>;

const error = message("error", { ok: z.literal(false), code: errorCode, text });
export type ErrorMessage = TypeOf<typeof error>;

const shape = z.object({
  /** `dots` marks each point, `line` joins them in order, `polygon` also closes, and `label` writes at its one point. */
  kind: z.enum(["dots", "line", "polygon", "label"]),
  tone: z.enum(["free", "blocked", "costly", "void", "link", "route", "interest", "danger", "chosen", "info"]),
  /** x, y, x, y… in world coordinates. */
  points: z.array(number),
  /** The height of each point, or one height for all. 0 if it is left out. */
  heights: z.array(number).optional(),
  entity: int.optional(),
  text: text.optional(),
  /** From 0 to 1, for shading. */
  value: number.optional(),
});
export type Shape = TypeOf<typeof shape>;
export type Tone = Shape["tone"];

/** One debug view's drawing. It replaces the previous drawing of that view. */
const overlay = message("overlay", { view: text, tick: int, shapes: z.array(shape), truncated: flag });
export type Overlay = TypeOf<typeof overlay>;

export const serverMessage = z.discriminatedUnion("type", [
  snapshot,
  delta,
  // This client now drives another entity, or none.
  message("body", { body: int.nullable() }),
  // For clients that cannot see websocket pings, such as browsers.
  message("heartbeat", {}),
  // From a node of a cluster: where to ask for this world when the connection ends, best first.
  message("directions", { urls: z.array(text) }),
  reply,
  error,
  overlay,
  // The debug views that this client has on, each with the id of the entity that it is limited to, or 0.
  message("toggles", { toggles: z.record(text, int) }),
  part,
  welcome,
  report,
]);
export type ServerMessage = TypeOf<typeof serverMessage>;
