import { nearMiss, nearMissOfOwnName, typoHint } from "@populace/content";
import type { World, WorldEvent } from "@populace/core";
import {
  builtInFeatures,
  ENTITY_FIELDS,
  type Simulation as Engine,
  EVENT_FIELDS,
  Hosted,
  type HostValue,
  noticeOf,
} from "@populace/simulation";
import type { Point, Space } from "./space.js";
import { UsageError } from "./usage-error.js";
import { type EntityId, type Value, valueToGame } from "./values.js";

type By = { readonly by: EntityId | null };
type Target = { readonly target: EntityId };
type Nothing = Record<never, never>;

/** The fields of the commonest events. A game may add its own to this interface. */
export interface EventFields {
  spawned: { readonly proto: string };
  removed: Nothing;
  task: { readonly task: string };
  taskFailed: { readonly task: string | null; readonly reason: string };
  arrived: Nothing;
  moveFailed: { readonly reason: string };
  crossedPortal: Point;
  opened: By;
  shut: Nothing;
  newEnemy: Target;
  shot: { readonly target: EntityId | null };
  missed: Target;
  threw: Point & { readonly item?: string };
  exploded: Point & By & { readonly radius: number };
  /** For one whose damage the game owns: it has been hit, and it is for the game to say what comes of that. */
  hit: By & { readonly amount: number };
  damaged: By & { readonly amount: number; readonly health: number };
  healed: By & { readonly amount: number; readonly health: number };
  critical: By;
  died: By;
  destroyed: By;
  said: { readonly text: string; readonly hidden: boolean };
  pickedUp: Target;
  request: {
    readonly request: number;
    readonly operator: string;
    readonly fields: Readonly<Record<string, Value | undefined>>;
  };
  cancel: { readonly request: number; readonly reason: string };
  /** A definition threw. */
  error: { readonly task: string; readonly message: string; readonly file: string; readonly line: number };
}

/** `entity` is whom it happened to. */
export type GameEvent<Type extends string = string> = {
  readonly type: Type;
  readonly tick: number;
} & (Type extends keyof EventFields
  ? { readonly entity: EntityId } & EventFields[Type]
  : { readonly entity: EntityId | null; readonly [field: string]: unknown });

export type Detail = Readonly<Record<string, string | number | boolean | null>>;

/** A game's definitions may emit events of any type, so only a near miss of one of ours is refused. */
export function checkEventType(type: string, { content, features }: Engine): void {
  if (EVENT_FIELDS.has(type) || content.excusesTypo(type)) return;
  const find = features.every((feature) => builtInFeatures.includes(feature)) ? nearMiss : nearMissOfOwnName;
  const meant = find(type, [...EVENT_FIELDS.keys()]);
  if (meant !== undefined) throw new UsageError(`no event is called "${type}": ${typoHint(meant)}`);
}

/** The reverse of `eventFor`, so that a game hears its own event as it gave it. */
export function detailToWorld(world: World, space: Space, detail: Detail): Detail {
  const fields = { ...detail };
  for (const [name, value] of Object.entries(detail)) {
    if (!(value === null || Number.isFinite(value) || ["string", "boolean", "undefined"].includes(typeof value)))
      throw new UsageError(`an event's ${name} must be a finite number, text, true, false or null`);
    if (!ENTITY_FIELDS.includes(name) || !(typeof value === "number" || typeof value === "string")) continue;
    const hosted = world.use(Hosted);
    const entity = typeof value === "number" ? hosted.need(value) : hosted.find(value);
    if (entity) fields[name] = world.serial[entity];
  }
  const { x, y, radius } = detail;
  if (typeof x === "number" && typeof y === "number")
    Object.assign(fields, space.toWorld({ x, y }, "an event's place"));
  if (typeof radius === "number") fields.radius = radius / space.scale;
  return fields;
}

export function eventFor(world: World, space: Space, event: WorldEvent): GameEvent {
  const notice: Record<string, unknown> = noticeOf(world, event);
  const { x, y, radius } = event;
  if (typeof x === "number" && typeof y === "number") Object.assign(notice, space.toGame(x, y));
  if (typeof radius === "number") notice.radius = radius * space.scale;
  if (event.type === "request") {
    const fields = Object.entries(notice.fields as Record<string, HostValue>);
    notice.fields = Object.fromEntries(fields.map(([name, value]) => [name, valueToGame(space, value)]));
  }
  return notice as GameEvent;
}
