import {
  type Entity,
  type EventDefinition,
  type EventDetail,
  type GamePoint,
  type Hosted,
  isDefinition,
  only,
  refuseCommonFields,
  UsageError,
  type World,
} from "@populace/core";
import type { z } from "zod";
/** Emits an event of the game's, whose `x`, `y`, `z`, `radius` and entities are in the game's units and ids. */
export function emitFromGame(
  hosted: Hosted,
  event: EventDefinition | string,
  entity: Entity,
  detail: EventDetail,
): void {
  const { world, space } = hosted;
  const type = isDefinition(event) ? event.name : event;
  if (typeof type !== "string" || ["", "*", "request", "cancel"].includes(type))
    throw new UsageError(`an event of the game's cannot have the type ${JSON.stringify(type)}: choose another name`);
  if (typeof event !== "string") checkDetail(world, event, detail);
  refuseCommonFields(detail);
  const fields = { ...detail };
  for (const [name, value] of Object.entries(detail)) {
    if (!(value === null || Number.isFinite(value) || ["string", "boolean", "undefined"].includes(typeof value)))
      throw new UsageError(`an event's ${name} must be a finite number, text, true, false or null`);
    if (!world.events.entityFieldsOf(type).includes(name) || !(typeof value === "number" || typeof value === "string"))
      continue;
    const named = typeof value === "number" ? hosted.need(value) : hosted.find(value);
    if (named) fields[name] = world.serial[named];
  }
  const { x, y, z, radius } = detail;
  if (typeof x === "number" && (typeof y === "number" || typeof detail[space.across] === "number")) {
    const height = detail[space.up];
    const point = { x, y, z, [space.up]: typeof height === "number" ? height : undefined } as GamePoint;
    if (space.up === "y") delete fields.z;
    Object.assign(fields, space.toWorld(point, "an event's place"));
  }
  if (typeof radius === "number") fields.radius = radius / space.scale;
  world.events.emitByName(type, entity, fields);
}

function checkDetail(world: World, event: EventDefinition, detail: EventDetail): void {
  const { name, fields } = event;
  if (world.events.types.get(name) !== event) throw new UsageError(`the event ${name} must be among the definitions`);
  only(detail, Object.keys(fields).join(" "), `the event ${name}`);
  for (const [label, schema] of Object.entries(fields as Record<string, z.ZodType>)) {
    const { error } = schema.safeParse(detail[label]);
    if (error)
      throw new UsageError(`the ${label} of the event ${name} cannot be ${detail[label]}: ${error.issues[0].message}`);
  }
}
