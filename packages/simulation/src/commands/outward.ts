// What a player is told of an entity that it perceives. A field that is not listed here is kept from it.
import { type Entity, NO_ENTITY, type Visibility, type World } from "@populace/core";
import { Carried, Controlled, Vendors } from "@populace/gameplay";
import { Replicated, type ReplicatedValues } from "../game/replicated.js";
import type { EntitySummary, Simulation } from "../simulation.js";

/** The fields of `inspect` that can be seen from outside. */
const OUTWARD = [
  ...[
    "id",
    "name",
    "proto",
    "x",
    "y",
    "z",
    "health",
    "maxHealth",
    "task",
    "life",
    "facing",
    "grid",
    "radius",
    "velocity",
  ],
  ...["altitude", "hands", "barrier", "worth", "weight", "food", "drink", "puddle"],
];
/** A vendor shows its stock. */
const OF_VENDOR = [...OUTWARD, "inventory"];
const OF_ALLY = [
  ...OF_VENDOR,
  ...["speed", "factions", "team", "money", "load", "maxLoad", "wealth", "bounty", "lock", "carriedBy"],
  ...["ammunition", "grenades", "hunger", "thirst", "nextInjectionIn"],
];
/** An ally's goal and blackboard may follow someone whom the player cannot see. */
const OF_OWN_BODY = [...OF_ALLY, "goal", "blackboard", "control"];

/** Only an ally's task is known. */
export function summaryFor(visibility: Visibility, simulation: Simulation, entity: Entity): EntitySummary {
  const summary = simulation.summarize(entity);
  return visibility.isAlly(entity) ? summary : { ...summary, task: null };
}

/** The fields of a game's components that a client's feed has. A player owns what it steers, its own body, and their items. */
export function componentsFor(world: World, entity: Entity, body: Entity): { components?: ReplicatedValues } {
  const replicated = world.use(Replicated);
  replicated.refresh();
  const bearer = world.use(Carried).bearerOf(entity);
  const isOwn = bearer !== NO_ENTITY && (bearer === body || bearer === world.use(Controlled).masterOf(body));
  const components = replicated.of(entity, isOwn);
  return components ? { components } : {};
}

/** The part of `inspect`'s data that the player may know. */
export function detailsFor(
  visibility: Visibility,
  entity: Entity,
  all: Record<string, unknown>,
): Record<string, unknown> {
  const { world, body } = visibility;
  const isAlly = visibility.isAlly(entity);
  const fields =
    entity === body ? OF_OWN_BODY : isAlly ? OF_ALLY : world.use(Vendors).has[entity] ? OF_VENDOR : OUTWARD;
  const told = Object.fromEntries(Object.entries(all).filter(([field]) => fields.includes(field)));
  if (!isAlly) told.task = null;
  Object.assign(told, componentsFor(world, entity, body));
  // An attack ends when its target dies, also out of sight.
  const control = told.control as { attacks: number | null } | undefined;
  if (control && !visibility.perceives(world.withId(control.attacks ?? 0)))
    told.control = { ...control, attacks: null };
  return told;
}
