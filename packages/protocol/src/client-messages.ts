import { z } from "zod";
import { decodeFrame, type Frame } from "./frames.js";

export const PROTOCOL_VERSION = 1;

/** x, y, width and height, in world coordinates. */
export type Area = readonly [number, number, number, number];
export type Role = "viewer" | "player" | "admin";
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
  /** In bytes. A longer message comes as `part` messages. */
  readonly maxFrame?: number;
}

export type ClientMessage =
  | Hello
  | { readonly type: "command"; readonly id?: CommandId; readonly line: string }
  | { readonly type: "view"; readonly view: Area | null }
  | { readonly type: "look"; readonly area: Area | null };

export type ClientMessageResult =
  | { readonly status: "valid"; readonly message: ClientMessage }
  /** `id` is there when the frame was a command that can still be answered. */
  | { readonly status: "invalid"; readonly problem: string; readonly id?: CommandId };

const LONGEST_LINE = 4096;
const SMALLEST_FRAME_LIMIT = 1024;

const area = z.tuple([z.number(), z.number(), z.number().positive(), z.number().positive()]).nullable();
const commandId = z.union([z.number(), z.string().max(128)]);

/** Many languages write a missing value as null. */
function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z.preprocess((value) => value ?? undefined, schema.optional()).optional();
}

// Unknown fields are dropped, so that a newer client can talk to an older server.
const clientMessage: z.ZodType<ClientMessage> = z.discriminatedUnion(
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
      role: optional(z.enum(["viewer", "player", "admin"])),
      view: area.optional(),
      maxFrame: optional(z.int().min(SMALLEST_FRAME_LIMIT)),
    }),
    z.object({ type: z.literal("command"), id: optional(commandId), line: z.string().max(LONGEST_LINE) }),
    z.object({ type: z.literal("view"), view: area }),
    z.object({ type: z.literal("look"), area }),
  ],
  { error: 'a message is a map whose type is "hello", "command", "view" or "look"' },
);

const answerable = z.object({ type: z.literal("command"), id: commandId });

/** Never throws, and never quotes the frame, which may hold a token. */
export function readClientMessage(frame: Frame): ClientMessageResult {
  let value: unknown;
  try {
    value = decodeFrame(frame);
  } catch {
    const problem =
      typeof frame === "string" ? "a text frame must be JSON" : "a binary frame must be one MessagePack map";
    return { status: "invalid", problem };
  }
  const parsed = clientMessage.safeParse(value);
  if (parsed.success) return { status: "valid", message: parsed.data };
  const problem = parsed.error.issues
    .map(({ path, message }) => (path.length > 0 && path[0] !== "type" ? `${path.join(".")}: ${message}` : message))
    .join("; ");
  return { status: "invalid", problem, id: answerable.safeParse(value).data?.id };
}
