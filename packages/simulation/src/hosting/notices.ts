import { Bodies, type Entity, Transforms, type World, type WorldEvent } from "@populace/core";
import { ENTITY_FIELDS } from "../scenario/event-types.js";
import { Hosted } from "./hosted.js";
import type { EntityRef } from "./update.js";

/** An event as a host hears it: every entity by the host's own id, if it has one. */
export interface Notice {
  readonly tick: number;
  readonly type: string;
  readonly entity: EntityRef | null;
  readonly [field: string]: unknown;
}

/** Must be called as the event is delivered, while those that it names are still remembered. */
export function noticeOf(world: World, { name, ...event }: WorldEvent): Notice {
  const hosted = world.use(Hosted);
  const ref = event.entity === null ? null : hosted.refOf(event.entity as number);
  const notice: Record<string, unknown> = { ...event, entity: ref === `#${event.entity}` ? (name ?? ref) : ref };
  for (const field of ENTITY_FIELDS) if (typeof event[field] === "number") notice[field] = hosted.refOf(event[field]);
  if (event.type === "request") notice.fields = JSON.parse(event.fields as string);
  return notice as Notice;
}

export type MotionReport = readonly [id: EntityRef, x: number, y: number, facing: number, vx: number, vy: number];

/** The velocity is the one that it would like if the host moves it, and else the one that it had. */
export function motionOf(world: World, entity: Entity): MotionReport {
  const hosted = world.use(Hosted);
  const { x, y, facing } = world.use(Transforms);
  const { vx, vy } = world.use(Bodies);
  const isMovedByHost = hosted.isMovedByHost(entity) && !hosted.isMirror[entity];
  const id = hosted.hostId[entity] ?? world.names[entity] ?? `#${world.serial[entity]}`;
  return [
    id,
    x[entity],
    y[entity],
    facing[entity],
    isMovedByHost ? hosted.desiredX[entity] : vx[entity],
    isMovedByHost ? hosted.desiredY[entity] : vy[entity],
  ];
}
