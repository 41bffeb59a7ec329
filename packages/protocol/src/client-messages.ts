import { z } from "zod";
import { decodeFrame, type Frame } from "./frames.js";
import type { Ack, Update } from "./host-messages.js";
import { PACKED_PLACE_BYTES } from "./packed-motion.js";
import { isPlainPack } from "./plain-pack.js";

export const PROTOCOL_VERSION = 1;
/** In deltas a second. */
export const LOWEST_RATE = 0.1;

/** x, y, width and height, in world coordinates. */
export type Area = readonly [number, number, number, number];
export const ROLE_NAMES = ["viewer", "player", "admin", "host"] as const;
export type Role = (typeof ROLE_NAMES)[number];
export type CommandId = number | string;

export interface Hello {
  readonly type: "hello";
  readonly version?: number;
  readonly token?: string;
  readonly role?: Role;
  /** For a player: the name of its body. */
  readonly name?: string;
  /** For a player that has lost its connection: the key that its snapshot gave. */
  readonly seat?: string;
  /** Only entities in this area are sent. */
  readonly view?: Area | null;
  /** The view is measured from the client's body, and moves with it. */
  readonly follow?: boolean;
  /** The most deltas a second. */
  readonly rate?: number;
  /** Asks for a `heartbeat` message every so many seconds. */
  readonly heartbeat?: number;
  /** Debug views to start with, in the form of the `toggles` message, and the area to draw them for. */
  readonly toggles?: Readonly<Record<string, number>>;
  readonly look?: Area | null;
  /** In bytes. A longer message comes as `part` messages. */
  readonly maxFrame?: number;
  /** For a host that resumes: the key that its welcome gave, and the last report that it has dealt with. */
  readonly session?: string;
  readonly ack?: number;
  /** For a host's new session: ticks run only when an update has a `step`. */
  readonly lockstep?: boolean;
  /** For the same: the clock does not wait for a lost connection to be resumed. */
  readonly runWhileAway?: boolean;
  /** For the same, over MessagePack: reports have `packedMoves`. */
  readonly packed?: boolean;
  /** For the same: the types of event to report, in place of the usual ones. */
  readonly events?: readonly string[];
}

export type ClientMessage =
  | Hello
  | Update
  | Ack
  | { readonly type: "command"; readonly id?: CommandId; readonly line: string }
  | { readonly type: "view"; readonly view: Area | null; readonly follow?: boolean }
  | { readonly type: "rate"; readonly rate: number | null }
  | { readonly type: "look"; readonly look: Area | null };

export type ClientMessageResult =
  | { readonly status: "valid"; readonly message: ClientMessage }
  /** `id` is there when the frame was a command that can still be answered. */
  | { readonly status: "invalid"; readonly problem: string; readonly id?: CommandId };

const LONGEST_LINE = 4096;
const SMALLEST_FRAME_LIMIT = 1024;
const MOST_TOGGLES = 64;
const MOST_EVENT_TYPES = 256;
const MOST_TICKS_A_STEP = 1000;
const MOST_PROBLEMS_TOLD = 3;

export const area = z.tuple([z.number(), z.number(), z.number().positive(), z.number().positive()]).nullable();
const rate = z.number().min(LOWEST_RATE);
const toggles = z
  .record(z.string().max(64), z.int().min(0))
  .refine((views) => Object.keys(views).length <= MOST_TOGGLES, `there may be at most ${MOST_TOGGLES}`);
const commandId = z.union([z.number(), z.string().max(128)]);

/** Many languages write a missing value as null. */
function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z.preprocess((value) => value ?? undefined, schema.optional()).optional();
}

const ack = z.int({ error: 'expected the "n" of a report' }).min(0);

export const updateHead = z.looseObject({
  type: z.literal("update"),
  seq: z.int({ error: "expected the update's number: 1 for the first, and one more for each after" }).min(1),
  ack: optional(ack),
  step: optional(z.int().min(0).max(MOST_TICKS_A_STEP)),
  packedMoves: optional(
    z
      .instanceof(Uint8Array, { error: 'expected a MessagePack bin; with JSON, use "moves"' })
      .refine(({ length }) => length % PACKED_PLACE_BYTES === 0, "expected three float64s for each: id, x and y"),
  ),
});

// Unknown fields are dropped, so that a newer client can talk to an older server.
export const clientMessage = z.discriminatedUnion(
  "type",
  [
    z.object({
      type: z.literal("hello"),
      version: optional(
        z.union([
          z.int(),
          z
            .string()
            .regex(/^\d{1,9}$/)
            .transform(Number),
        ]),
      ),
      token: optional(z.string()),
      name: optional(z.string()),
      seat: optional(z.string()),
      role: optional(z.enum(ROLE_NAMES)),
      view: area.optional(),
      follow: optional(z.boolean()),
      rate: optional(rate),
      heartbeat: optional(z.number().min(0.05).max(3600)),
      toggles: optional(toggles),
      look: area.optional(),
      maxFrame: optional(z.int().min(SMALLEST_FRAME_LIMIT)),
      session: optional(z.string()),
      ack: optional(ack),
      lockstep: optional(z.boolean()),
      packed: optional(z.boolean()),
      runWhileAway: optional(z.boolean()),
      events: optional(z.array(z.string().max(64)).max(MOST_EVENT_TYPES)),
    }),
    updateHead,
    z.object({ type: z.literal("ack"), ack }),
    z.object({ type: z.literal("command"), id: optional(commandId), line: z.string().max(LONGEST_LINE) }),
    z.object({ type: z.literal("view"), view: area, follow: optional(z.boolean()) }),
    z.object({ type: z.literal("rate"), rate: rate.nullable() }),
    z.object({ type: z.literal("look"), look: area }),
  ],
  { error: 'a message is a map whose type is "hello", "command", "view", "rate", "look", "update" or "ack"' },
) satisfies z.ZodType<ClientMessage>;

const answerable = z.object({ type: z.literal("command"), id: commandId });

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
    .slice(0, MOST_PROBLEMS_TOLD)
    .map(({ path: [field = "type"], message }) => (field === "type" ? message : `${String(field)}: ${message}`))
    .join("; ");
  return { status: "invalid", problem, id: answerable.safeParse(value).data?.id };
}
