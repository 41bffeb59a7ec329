import { type HostValue, valueToGame } from "@populace/behavior";
import { type EntityId, Hosted, type World, type WorldEvent } from "@populace/core";

/** An event as a host hears it: every entity by the host's own id, if it has one. */
export interface Notice {
  readonly tick: number;
  readonly type: string;
  readonly entity: EntityId | null;
  readonly [field: string]: unknown;
}

/** Must be called as the event is delivered, while those that it names are still remembered. */
export function noticeOf(world: World, { name, ...event }: WorldEvent): Notice {
  const hosted = world.use(Hosted);
  const ref = event.entity === null ? null : hosted.refOf(event.entity as number);
  const notice: Record<string, unknown> = { ...event, entity: ref === `#${event.entity}` ? (name ?? ref) : ref };
  for (const field of world.events.entityFieldsOf(event.type))
    if (typeof event[field] === "number") notice[field] = hosted.refOf(event[field]);
  if (event.type === "request") notice.fields = JSON.parse(event.fields as string);
  return notice as Notice;
}

export type MotionReport = readonly [
  id: EntityId,
  x: number,
  y: number,
  facing: number,
  vx: number,
  vy: number,
  z?: number,
];

/** As `noticeOf`, in the game's units. */
export function eventFor(world: World, event: WorldEvent): Notice {
  const { space } = world.use(Hosted);
  const notice: Record<string, unknown> = noticeOf(world, event);
  const { x, y, z, radius } = event;
  if (typeof x === "number" && typeof y === "number")
    Object.assign(notice, space.toGame(x, y, typeof z === "number" ? z : undefined));
  if (event.type === "enteredLink") {
    const from = space.toGame(Number(event.fromX), Number(event.fromY), Number(event.fromZ));
    Object.assign(notice, { fromX: from.x, fromY: from.y, fromZ: from.z });
  }
  if (typeof radius === "number") notice.radius = radius * space.scale;
  if (event.type === "request") {
    const fields = Object.entries(notice.fields as Record<string, HostValue>);
    notice.fields = Object.fromEntries(fields.map(([name, value]) => [name, valueToGame(space, value)]));
  }
  return notice as Notice;
}
