import { diffComponents } from "./component-changes.js";
import { STEPS_PER_METRE } from "./constants.js";
import type { EntityColumns } from "./entity-columns.js";
import type { Components, EntityChange, EntityStatus, Solid } from "./entity-state.js";

/** What was last sent about an entity, but for its pose. Few are read in a tick, so each one's fields lie together. */
export type SentStatus = EntityStatus & { readonly id: number; solid: Solid | null; components: Components };

const LIVES: readonly EntityStatus["life"][] = [null, "alive", "critical", "dead"];

const healthOf = (world: EntityColumns, slot: number): number | null =>
  world.life[slot] === 0 ? null : world.health[slot];
const altitudeOf = (world: EntityColumns, slot: number): number =>
  Math.round(world.altitude(slot) * STEPS_PER_METRE) / STEPS_PER_METRE;

export function readStatus(world: EntityColumns, slot: number): SentStatus {
  return {
    id: world.id[slot],
    health: healthOf(world, slot),
    life: LIVES[world.life[slot]],
    task: world.task(slot),
    glyph: world.glyph(slot),
    radius: world.radius[slot],
    anchored: world.anchored(slot),
    activity: world.activity(slot),
    altitude: altitudeOf(world, slot),
    solid: world.solid(slot),
    components: world.components(slot),
  };
}

/** Brings `sent` up to date, and returns what differed. */
export function takeChange(world: EntityColumns, slot: number, sent: SentStatus): EntityChange | undefined {
  const { id } = sent;
  const now = readStatus(world, slot);
  let change: EntityChange | undefined;
  if (now.health !== sent.health) change = { id, health: now.health };
  if (now.task !== sent.task) change = change ? { id, health: now.health, task: now.task } : { id, task: now.task };
  if (now.life !== sent.life) change = { id, ...change, life: now.life };
  if (now.glyph !== sent.glyph) change = { id, ...change, glyph: now.glyph };
  if (now.radius !== sent.radius) change = { id, ...change, radius: now.radius };
  if (now.anchored !== sent.anchored) change = { id, ...change, anchored: now.anchored };
  if (now.activity !== sent.activity) change = { id, ...change, activity: now.activity };
  if (now.altitude !== sent.altitude) change = { id, ...change, altitude: now.altitude };
  if (now.solid !== sent.solid && JSON.stringify(now.solid) !== JSON.stringify(sent.solid))
    change = { id, ...change, solid: now.solid };
  const fields = diffComponents(sent.components, now.components);
  sent.components = now.components;
  if (change) copyFields(now, sent);
  return fields ? { id, ...change, ...fields } : change;
}

/** In place, since a new object would live just long enough to burden the garbage collector. */
function copyFields(from: SentStatus, to: SentStatus): void {
  to.health = from.health;
  to.life = from.life;
  to.task = from.task;
  to.glyph = from.glyph;
  to.radius = from.radius;
  to.anchored = from.anchored;
  to.activity = from.activity;
  to.altitude = from.altitude;
  to.solid = from.solid;
}
