import { type Entity, type EventDefinition, NO_ENTITY, type Place, Transforms, type WorldEvent } from "@populace/core";
import { Carried } from "@populace/gameplay";
import { summarizePortals } from "../map-summary.js";
import type { PlayerVisibility } from "./player-visibility.js";

/** Where the entity with this public id stood a moment ago, even if it has been removed since. */
export type LastPosition = (id: number) => Place | undefined;

/** The event as that player may know it, or undefined. One of a type that no one has declared is told to all who see it. */
export function perceivedEvent(
  event: WorldEvent,
  visibility: PlayerVisibility,
  lastPosition: LastPosition,
): WorldEvent | undefined {
  const { type } = event;
  const { world } = visibility;
  const subject = world.withId(event.entity ?? 0);
  const { players, secret = [] }: Partial<EventDefinition> = world.events.types.get(type) ?? { players: "witnesses" };
  if (event.entity === null && players !== "all") return seesDocking(event, visibility) ? event : undefined;
  const isTold =
    players === "all" || players === "witnesses"
      ? witnesses(event, subject, visibility, lastPosition)
      : (players === "subject" && visibility.isOwn(subject)) || (players === "team" && visibility.isAlly(subject));
  if (!isTold && players !== "all") return undefined;
  const isParty = visibility.isOwn(subject) || visibility.isOwn(world.withId(Number(event.target)));
  const told: Record<string, WorldEvent[string]> = isTold ? { ...event } : { ...event, entity: null, name: null };
  for (const field of isParty ? [] : secret) if (field in told) told[field] = null;
  for (const field of world.events.entityFieldsOf(type)) {
    const id = told[field];
    // A marker names an enemy that the team has seen.
    if (typeof id === "number" && type !== "marked" && !canName(id, visibility, lastPosition)) told[field] = null;
  }
  return told as WorldEvent;
}

function seesDocking({ type, portal }: WorldEvent, visibility: PlayerVisibility): boolean {
  if (type !== "docked" && type !== "undocked") return false;
  const changed = summarizePortals(visibility.world).find(({ id }) => id === portal);
  return changed !== undefined && [changed.from, changed.to].some(([x, y, z]) => visibility.seesPoint(x, y, z));
}

function witnesses(event: WorldEvent, subject: Entity, visibility: PlayerVisibility, last: LastPosition): boolean {
  if (visibility.perceives(subject)) return true;
  if (visibility.isHidden(subject)) return false;
  const transforms = visibility.world.use(Transforms);
  if (event.type === "said" && transforms.has[subject]) return visibility.hearsSpeechAt(transforms.placeOf(subject));
  // It may have been in sight up to the event itself.
  const hasGone = subject === NO_ENTITY || event.type === "crossedPortal";
  return hasGone && wasInSight(event.entity as number, visibility, last);
}

/** What is taken up or handed over in plain view can be named, though it is carried by now. */
function canName(id: number, visibility: PlayerVisibility, last: LastPosition): boolean {
  const { world } = visibility;
  const entity = world.withId(id);
  return entity ? visibility.perceives(world.use(Carried).bearerOf(entity)) : wasInSight(id, visibility, last);
}

export function wasInSight(id: number, visibility: PlayerVisibility, last: LastPosition): boolean {
  const position = last(id);
  return position !== undefined && visibility.seesPlace(position);
}
