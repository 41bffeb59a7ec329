import { Blackboards } from "@populace/behavior";
import type { Content, Diagnostics, EntityPrototype } from "@populace/content";
import { Bodies, type Entity, type World } from "@populace/core";
import { Collider, GroundKinds, groundKindOf } from "@populace/navigation";
import { Origins } from "./origins.js";
import { AwayPlayers } from "./players/away-players.js";
import { RespawnQueue } from "./respawning.js";

type Fitting = EntityPrototype["components"][number];

/** How a living entity of one prototype is brought up to date. */
interface Refit {
  readonly changes: readonly { readonly now: Fitting; readonly before: Fitting | undefined }[];
  /** Components whose change or removal reaches only new spawns. */
  readonly deferred: readonly string[];
}

/** Fields as text, without the places that they were written at, or the prototypes that they name. */
function gist({ fields }: Fitting): string {
  return JSON.stringify(fields, function (this: object, name, value) {
    return name === "at" || (name === "value" && "kind" in this) ? undefined : value;
  });
}

function compare(before: EntityPrototype, now: EntityPrototype): Refit {
  const twin = (of: Fitting, among: EntityPrototype): Fitting | undefined =>
    among.components.find(({ definition }) => definition === of.definition);
  const differing = now.components
    .map((fitting) => ({ now: fitting, before: twin(fitting, before) }))
    .filter((change) => !change.before || gist(change.before) !== gist(change.now));
  const changes = differing.filter((change) => !change.before || change.now.definition.update);
  const deferred = [
    ...differing.filter((change) => !changes.includes(change)).map((change) => change.now),
    ...before.components.filter((fitting) => !twin(fitting, now)),
  ];
  return { changes, deferred: deferred.map(({ definition }) => definition.name) };
}

/** What new content means for the entities that exist. One whose prototype it lacks or breaks is an error. */
export function planRefits(world: World, old: Content, next: Content, diagnostics: Diagnostics): Map<string, Refit> {
  const inUse = new Set([
    ...Array.from(world.entities(), (entity) => world.prototypes[entity]),
    ...world.use(RespawnQueue).pending.map(({ proto }) => proto),
  ]);
  const away = world.use(AwayPlayers).prototypes();
  const refits = new Map<string, Refit>();
  for (const id of new Set([...inUse, ...away.keys()])) {
    const before = old.entity(id);
    const now = next.entity(id, diagnostics);
    if (!before) continue;
    if (!next.hasEntity(id) || now?.abstract) {
      const [owner, remedy] = inUse.has(id)
        ? ["the world", "despawn them first"]
        : ["a player who has left", `first \`rejoin ${away.get(id)}\` and despawn it`];
      const message = `the entity "${id}" is ${now ? "now abstract" : "gone"}, but ${owner} still has one`;
      diagnostics.error(now?.at ?? before.at, message, `keep its prototype, or ${remedy}`);
    } else if (now && inUse.has(id)) {
      const refit = compare(before, now);
      if (refit.changes.length + refit.deferred.length > 0) refits.set(id, refit);
      if (refit.deferred.length === 0) continue;
      diagnostics.warn(
        now.at,
        `the change to ${refit.deferred.join(", ")} in "${id}" reaches only those spawned from now on`,
      );
    }
  }
  return refits;
}

/** Reports what is wrong with the new prototypes of the world's kinds of ground. */
export function checkGroundKinds(world: World, old: Content, next: Content, diagnostics: Diagnostics): void {
  for (const { id } of world.use(GroundKinds).all.slice(1)) {
    const [before, now] = [old.entity(id), next.entity(id, diagnostics)];
    if (!before || !groundKindOf(before) || groundKindOf(now) || (!now && next.hasEntity(id))) continue;
    const message = `"${id}" is no longer a kind of ground, so what has been laid of it stays as it was`;
    diagnostics.warn(now?.at ?? before.at, message);
  }
}

/** Returns how many entities it changed. */
export function applyRefits(world: World, refits: ReadonlyMap<string, Refit>): number {
  const due = Array.from(world.entities()).filter((entity) => refits.get(world.prototypes[entity])?.changes.length);
  for (const entity of due) {
    const restore = ownSettings(world, entity);
    for (const { now, before } of refits.get(world.prototypes[entity])?.changes ?? []) {
      if (before) now.definition.update?.(world, entity, now.fields, before.fields);
      else now.definition.add(world, entity, now.fields);
    }
    restore();
    world.touch(entity);
    if (world.use(Bodies).has[entity]) world.use(Collider).settle(entity);
  }
  return due.length;
}

/** A spawn's own overrides still win over its prototype. Returns the function that applies them again. */
function ownSettings(world: World, entity: Entity): () => void {
  const { speed, radius, blackboard = [] } = world.use(Origins).options[entity] ?? {};
  const blackboards = world.use(Blackboards);
  const bodies = world.use(Bodies);
  const values = blackboard
    .map(({ key }) => blackboards.keys.slot(key))
    .map((key) => [key, blackboards.read(entity, key)] as const);
  return () => {
    for (const [key, value] of values) blackboards.write(entity, key, value);
    if (!bodies.has[entity]) return;
    if (speed !== undefined) bodies.speed[entity] = speed;
    if (radius !== undefined) bodies.setRadius(entity, radius);
  };
}
