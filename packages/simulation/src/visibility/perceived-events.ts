// What a player is told of an event. A built-in type or field that is not listed here is kept from it.
import { type Entity, NO_ENTITY, Transforms, type WorldEvent } from "@populace/core";
import { Carried } from "@populace/gameplay";
import { summarizePortals } from "../map-summary.js";
import { ENTITY_FIELDS, EVENT_FIELDS } from "../scenario/event-types.js";
import type { PlayerVisibility } from "./player-visibility.js";

/** Where the entity with this public id stood a moment ago, even if it has been removed since. */
export type LastPosition = (id: number) => { readonly x: number; readonly y: number } | undefined;

/** What anyone can see happen, with the fields that an onlooker learns. Its other fields are null. */
const VISIBLE_EVENTS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    crossedPortal: ["x", "y"],
    shot: ["target"],
    missed: ["target"],
    threw: ["x", "y", "item"],
    exploded: ["x", "y", "radius", "by"],
    landed: [],
    hit: ["amount", "by"],
    damaged: ["amount", "health", "by"],
    healed: ["amount", "health", "by"],
    critical: ["by"],
    died: ["by"],
    destroyed: ["by"],
    revived: ["by"],
    pried: ["target"],
    climbed: ["target"],
    opened: ["by"],
    shut: [],
    locked: ["by"],
    unlocked: ["by"],
    said: ["text", "hidden"],
    pickedUp: ["target"],
    equipped: ["target"],
    dropped: ["target", "reason"],
    loadedGun: [],
    searched: ["target"],
    traded: ["target", "item"],
    gifted: ["target", "item"],
    ate: ["target"],
    drank: ["target"],
    cleaned: ["target", "left"],
    playedSound: ["sound"],
    freed: ["from"],
    joined: [],
    emigrated: ["world"],
    immigrated: ["world"],
  }),
);
/** Besides those, a player is told these of its team, and the second list of its own body. */
const TEAM_EVENTS: ReadonlySet<string> = new Set(["marked"]);
const OWN_EVENTS: ReadonlySet<string> = new Set(["arrived", "moveFailed", "rewarded", "possessed", "released"]);

/** The event as that player may know it, or undefined. A game's own types of event are told to all who see them. */
export function perceivedEvent(
  event: WorldEvent,
  visibility: PlayerVisibility,
  lastPosition: LastPosition,
): WorldEvent | undefined {
  const { type } = event;
  const { world } = visibility;
  if (event.entity === null) return perceivesWorldEvent(event, visibility) ? event : undefined;
  const subject = world.withId(event.entity);
  const publicFields = VISIBLE_EVENTS.get(type);
  const isTold =
    publicFields || !EVENT_FIELDS.has(type)
      ? witnesses(event, subject, visibility, lastPosition)
      : (OWN_EVENTS.has(type) && visibility.isOwn(subject)) || (TEAM_EVENTS.has(type) && visibility.isAlly(subject));
  if (!isTold) return undefined;
  const isParty = visibility.isOwn(subject) || visibility.isOwn(world.withId(Number(event.target)));
  const told: Record<string, WorldEvent[string]> = { ...event };
  if (publicFields && !isParty)
    for (const field of EVENT_FIELDS.get(type) ?? [])
      if (field in told && !publicFields.includes(field)) told[field] = null;
  for (const field of ENTITY_FIELDS) {
    const id = told[field];
    // A marker names an enemy that the team has seen.
    if (typeof id === "number" && type !== "marked" && !canName(id, visibility, lastPosition)) told[field] = null;
  }
  return told as WorldEvent;
}

function perceivesWorldEvent({ type, portal }: WorldEvent, visibility: PlayerVisibility): boolean {
  if (type !== "docked" && type !== "undocked") return type === "rewound";
  const changed = summarizePortals(visibility.world).find(({ id }) => id === portal);
  return changed !== undefined && (visibility.seesPoint(...changed.from) || visibility.seesPoint(...changed.to));
}

function witnesses(event: WorldEvent, subject: Entity, visibility: PlayerVisibility, last: LastPosition): boolean {
  if (visibility.perceives(subject)) return true;
  const { has, x, y } = visibility.world.use(Transforms);
  if (event.type === "said" && has[subject]) return visibility.hearsSpeechAt(x[subject], y[subject]);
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
  return position !== undefined && visibility.seesPoint(position.x, position.y);
}
