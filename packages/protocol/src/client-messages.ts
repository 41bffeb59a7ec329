import { z } from "zod";
import { LOWEST_RATE } from "./constants.js";
import { decodeFrame, type Frame } from "./frames.js";
import { isPlainPack } from "./messagepack-guard.js";
import { message, type TypeOf } from "./schema-types.js";

/** x, y, width and height, in world coordinates. */
export type Area = readonly [number, number, number, number];
export const ROLE_NAMES = ["viewer", "player", "admin", "host"] as const;
export type Role = (typeof ROLE_NAMES)[number];
export type ClientMessageResult =
  | { readonly status: "valid"; readonly message: ClientMessage }
  /** `id` is there when the frame was a command that can still be answered. */
  | { readonly status: "invalid"; readonly problem: string; readonly id?: number | string };

const LONGEST_LINE = 4096;
const SMALLEST_FRAME_LIMIT = 1024;
const MAX_TOGGLES = 64;
const MAX_EVENT_TYPES = 256;
const MAX_TICKS_A_STEP = 1000;
const MAX_PROBLEMS_LISTED = 3;
const PACKED_PLACE_BYTES = 3 * Float64Array.BYTES_PER_ELEMENT;

export const area = z.tuple([z.number(), z.number(), z.number().positive(), z.number().positive()]).nullable();
const rate = z.number().min(LOWEST_RATE);
const toggles = z
  .record(z.string().max(64), z.int().min(0))
  .refine((views) => Object.keys(views).length <= MAX_TOGGLES, `there may be at most ${MAX_TOGGLES}`);
const commandId = z.union([z.number(), z.string().max(128)]);

/** Many languages write a missing value as null. */
function optional<T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> {
  return z.preprocess((value) => value ?? undefined, schema.optional()).optional();
}

const ack = z.int({ error: 'expected the "n" of a report' }).min(0);

/** A host's update. docs/sidecar.md lists its other fields, which the simulation checks. */
export const updateHead = z
  .looseObject({
    type: z.literal("update"),
    seq: z.int({ error: "expected the update's number: 1 for the first, and one more for each after" }).min(1),
    ack: optional(ack),
    /** In lockstep: the ticks to run once the rest is applied. */ step: optional(z.int().min(0).max(MAX_TICKS_A_STEP)),
    packedMoves: optional(
      z
        .instanceof(Uint8Array, { error: 'expected a MessagePack bin; with JSON, use "moves"' })
        .refine(({ length }) => length % PACKED_PLACE_BYTES === 0, "expected three float64s for each: id, x and y"),
    ),
    packedHeights: optional(z.instanceof(Uint8Array, { error: "expected a MessagePack bin" })),
  })
  .refine(({ packedMoves, packedHeights }) => !packedHeights || 3 * packedHeights.length === packedMoves?.length, {
    path: ["packedHeights"],
    error: 'expected one float64 for each record of "packedMoves"',
  });

export type Update = TypeOf<typeof updateHead>;

const numericText = z
  .string()
  .regex(/^\d{1,9}$/)
  .transform(Number);

const hello = message("hello", {
  version: optional(z.union([z.int(), numericText])),
  token: optional(z.string()),
  /** For a player: the name of its body. */
  name: optional(z.string()),
  /** For a player: the `seat` of an earlier connection, whose body this one takes over. */
  seat: optional(z.string()),
  role: optional(z.enum(ROLE_NAMES)),
  /** What the server sends. Without it, that is whichever the client last used. */
  encoding: optional(z.enum(["binary", "json"])),
  /** Only entities in this area are sent. */
  view: area.optional(),
  /** The view is relative to the client's body, and moves with it. */
  follow: optional(z.boolean()),
  /** The most deltas a second: one a tick by default. */
  rate: optional(rate),
  /** Asks for a `heartbeat` message every so many seconds. */
  heartbeat: optional(z.number().min(0.05).max(3600)),
  /** Debug views to start with, in the form of the `toggles` message, and the area to draw them for. */
  toggles: optional(toggles),
  look: area.optional(),
  /** The longest frame that the server may send, in bytes. A longer message comes as `part` messages. */
  maxFrame: optional(z.int().min(SMALLEST_FRAME_LIMIT)),
  /** For a host that resumes: the key from its welcome, and the last report that it has handled. */
  session: optional(z.string()),
  ack: optional(ack),
  /** For a host: ticks run only when an update has a `step`. */
  lockstep: optional(z.boolean()),
  /** For a host that uses MessagePack: reports have `packedMoves`. */
  packed: optional(z.boolean()),
  /** For a host: the clock keeps running while its connection is lost. */
  runWhileAway: optional(z.boolean()),
  /** For a host: the types of event to report, in place of the default ones. */
  events: optional(z.array(z.string().max(64)).max(MAX_EVENT_TYPES)),
});
export type Hello = TypeOf<typeof hello>;

// Unknown fields are dropped, so that a newer client can talk to an older server.
export const clientMessage = z.discriminatedUnion(
  "type",
  [
    hello,
    updateHead,
    message("ack", { ack }),
    message("command", { id: optional(commandId), line: z.string().max(LONGEST_LINE) }),
    message("view", { view: area, follow: optional(z.boolean()) }),
    message("rate", { rate: rate.nullable() }),
    message("look", { look: area }),
  ],
  { error: 'a message is a map whose type is "hello", "command", "view", "rate", "look", "update" or "ack"' },
);
export type ClientMessage = TypeOf<typeof clientMessage>;
export type Ack = Extract<ClientMessage, { type: "ack" }>;

const answerable = message("command", { id: commandId });

function decoded(frame: Frame): unknown {
  try {
    return typeof frame === "string" || isPlainPack(frame) ? decodeFrame(frame) : undefined;
  } catch {
    return undefined;
  }
}

/** Never throws, and never quotes the frame, which may hold a token. */
export function readClientMessage(frame: Frame): ClientMessageResult {
  const value = decoded(frame);
  if (value === undefined) {
    const problem =
      typeof frame === "string"
        ? "a text frame must be JSON, which has no NaN or Infinity"
        : "a binary frame must be one plain MessagePack map";
    return { status: "invalid", problem };
  }
  const parsed = clientMessage.safeParse(value);
  if (parsed.success) return { status: "valid", message: parsed.data };
  const problem = parsed.error.issues
    .slice(0, MAX_PROBLEMS_LISTED)
    .map(({ path: [field = "type"], message: cause }) => (field === "type" ? cause : `${String(field)}: ${cause}`))
    .join("; ");
  return { status: "invalid", problem, id: answerable.safeParse(value).data?.id };
}
