import { Crossings, type Entity, type World } from "@populace/core";
import { LinkQueues } from "./link-queues.js";

export type LinkState = { readonly id: string; readonly kind: string } & (
  | { readonly state: "crossing"; readonly secondsLeft: number }
  | { readonly state: "waiting"; readonly ahead: number }
);

/** For people: the link that a body is on, or waits for. */
export function linkStateOf(world: World, entity: Entity): LinkState | undefined {
  const crossing = world.use(Crossings).crossing[entity];
  if (crossing) {
    const secondsLeft = (crossing.startedAt + crossing.ticks - 1 - world.tick) * world.dt;
    return { id: crossing.link, kind: crossing.kind, state: "crossing", secondsLeft };
  }
  const queues = world.use(LinkQueues);
  const portal = queues.waits(entity) ? queues.mouthOf(entity)?.portal : undefined;
  return portal && { id: portal.id, kind: portal.kind, state: "waiting", ahead: queues.ahead[entity] };
}
