import { z } from "zod";
import { area, clientMessage, PROTOCOL_VERSION, ROLE_NAMES, updateHead } from "./client-messages.js";
import { ERROR_CODES, type ServerMessage, TONES } from "./server-messages.js";

/** Built only when asked for, as no client needs it to run. The result's type holds it to the messages' own. */
function serverMessage(): z.ZodType<ServerMessage> {
  const [number, int, text, flag] = [z.number(), z.int(), z.string(), z.boolean()];
  const point = z.tuple([number, number]);
  const ref = z.union([int, text]);
  const bytes = z.instanceof(Uint8Array).describe("A MessagePack bin.");
  const some = <T extends z.ZodType>(item: T): z.ZodOptional<z.ZodArray<T>> => z.array(item).optional();
  const message = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
    z.object({ type: z.literal(type), ...shape }).meta({ id: type });

  const move = z.object({ id: int, x: number, y: number, facing: number });
  const status = z.object({
    health: number.nullable(),
    life: z.enum(["alive", "critical", "dead"]).nullable(),
    task: text.nullable(),
    glyph: text,
    radius: number,
    anchored: flag,
    activity: text.nullable(),
    altitude: number,
  });
  const entity = z
    .object({ ...move.shape, name: text.nullable(), proto: text, ...status.shape })
    .meta({ id: "Entity" });
  const grid = z
    .object({ id: text, origin: point, rotation: number, width: int, height: int, rows: z.array(text) })
    .meta({ id: "Grid" });
  const portal = z
    .object({ id: text, from: point, to: point, docked: flag, world: text.optional() })
    .meta({ id: "Portal" });
  const event = z
    .object({ tick: int, type: text, entity: int.nullable(), name: text.nullable() })
    .catchall(z.union([text, number, flag, z.null()]))
    .meta({ id: "Event" });
  const shape = z.object({
    kind: z.enum(["dots", "line", "polygon", "label"]),
    tone: z.enum(TONES),
    points: z.array(number),
    entity: int.optional(),
    text: text.optional(),
    value: number.optional(),
  });
  const hostEvent = z.looseObject({
    tick: int,
    type: text,
    entity: ref.nullable(),
    request: int.optional().describe("Of `request` and `cancel`."),
    operator: text.optional().describe("Of `request`."),
    fields: z.record(text, z.unknown()).optional().describe("Of `request`."),
  });

  return z.discriminatedUnion("type", [
    message("snapshot", {
      version: int,
      role: z.enum(ROLE_NAMES),
      body: int.nullable().optional(),
      seat: text.optional(),
      seq: int,
      tick: int,
      tickRate: number,
      paused: flag,
      view: area,
      map: z.object({ grids: z.array(grid), portals: z.array(portal) }),
      entities: z.array(entity),
      events: some(event),
    }),
    message("delta", {
      seq: int,
      tick: int,
      removed: some(int),
      left: some(int),
      moves: bytes.optional(),
      moved: some(move),
      changed: some(status.partial().extend({ id: int })),
      added: some(entity),
      grids: some(grid),
      portals: some(portal),
      rows: some(z.object({ grid: text, y: int, tiles: text })),
      paused: flag.optional(),
      view: area.optional(),
      events: some(event),
      eventsDropped: int.optional(),
    }),
    message("body", { body: int.nullable() }),
    message("heartbeat", {}),
    message("directions", { urls: z.array(text) }),
    message("reply", { id: z.union([number, text]).nullable(), ok: flag, text, data: z.record(text, z.unknown()) }),
    message("error", { ok: z.literal(false), code: z.enum(ERROR_CODES), text }),
    message("overlay", { view: text, tick: int, shapes: z.array(shape), truncated: flag }),
    message("toggles", { toggles: z.record(text, int) }),
    message("part", { last: flag, data: z.union([text, bytes]) }),
    message("welcome", {
      version: int,
      session: text,
      applied: int,
      tick: int,
      tickRate: number,
      lockstep: flag,
      ids: z.array(ref),
    }),
    message("report", {
      n: int,
      tick: int,
      applied: int,
      paused: flag,
      problems: z.array(z.object({ seq: int, at: text, message: text })),
      events: z.array(hostEvent),
      moves: z.array(z.tuple([ref, number, number, number, number, number]).describe("id, x, y, facing, vx, vy")),
      packedMoves: bytes.optional(),
    }),
  ]);
}

/** A JSON Schema of every message. `updateParts` are the fields of an `update` that the simulation reads. */
export function messageSchema(updateParts: z.ZodRawShape): object {
  const sent = clientMessage.options.map((option) => {
    const id = option.shape.type.value;
    return (id === "update" ? z.strictObject({ ...updateHead.shape, ...updateParts }) : option).meta({ id });
  });
  const either = z.union([z.union(sent).meta({ id: "ClientMessage" }), serverMessage().meta({ id: "ServerMessage" })]);
  const titled = either.meta({ title: `A message of the Populace protocol, version ${PROTOCOL_VERSION}` });
  return z.toJSONSchema(titled, {
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
}
