// What the kinds of ground mean to a spawn, worked out from its prototype before there is an entity to ask.
import { NAVIGATION_KEYS } from "@populace/behavior";
import type { BlackboardEntry, Content, Diagnostics, EntityPrototype, SpawnDefinition } from "@populace/content";
import { didYouMean, type Place, type World } from "@populace/core";
import { groundImmunity } from "@populace/gameplay";
import {
  avoidedKinds,
  type GroundCosts,
  GroundKinds,
  groundCostsComponent,
  hasKind,
  NO_GROUND_COSTS,
  Surfaces,
  whyAvoided,
} from "@populace/navigation";
import { groundNamed } from "./tile-contents.js";

interface Fields {
  /** Those of a brain, and those of `Blackboard`. */
  readonly blackboard?: readonly BlackboardEntry[];
  readonly values?: readonly BlackboardEntry[];
  readonly costs?: GroundCosts;
  readonly to?: readonly string[];
}

function fieldsOf({ components }: EntityPrototype, component: object): Fields | undefined {
  return components.find(({ definition }) => definition === component)?.fields;
}

function flagsOf(prototype: EntityPrototype, spawn: SpawnDefinition, { keys }: Content): number {
  const entries = [
    ...prototype.components.flatMap(
      ({ definition, fields }: { definition: { name: string; brain?: boolean }; fields: Fields }) =>
        (definition.brain ? fields.blackboard : definition.name === "Blackboard" ? fields.values : undefined) ?? [],
    ),
    ...spawn.blackboard.map(({ key, value }) => ({ key: keys.find(key), value })),
  ];
  let flags = 0;
  for (const [key, flag] of NAVIGATION_KEYS)
    if (entries.findLast((entry) => entry.key === key)?.value === true) flags |= flag;
  return flags;
}

/** The kinds of ground that its entities will keep off. */
export function avoidedBySpawn(
  world: World,
  content: Content,
  prototype: EntityPrototype,
  spawn: SpawnDefinition,
): number {
  const { all, hasAny } = world.use(GroundKinds);
  if (!hasAny) return 0;
  const costs = fieldsOf(prototype, groundCostsComponent)?.costs ?? NO_GROUND_COSTS;
  return avoidedKinds(all, flagsOf(prototype, spawn, content), costs);
}

/** For a spawn at a point: what is wrong with the ground there for its body, if anything is. */
export function complaintOfGround(
  world: World,
  content: Content,
  prototype: EntityPrototype,
  spawn: SpawnDefinition,
  at: Place,
): string | undefined {
  const index = world.use(Surfaces).groundKindAt(at);
  if (!prototype.componentNames.has("Body") || !hasKind(avoidedBySpawn(world, content, prototype, spawn), index))
    return undefined;
  const kind = world.use(GroundKinds).all[index];
  return `${spawn.name ?? prototype.id} starts on ${kind.id}, ${whyAvoided(kind, flagsOf(prototype, spawn, content))}`;
}

/** Warns of each id in a prototype's `GroundCosts` or `GroundImmunity` that is no kind of ground. */
export function checkGroundIds(
  world: World,
  content: Content,
  prototype: EntityPrototype,
  diagnostics: Diagnostics,
): void {
  const named = [
    ...Object.keys(fieldsOf(prototype, groundCostsComponent)?.costs ?? {}),
    ...(fieldsOf(prototype, groundImmunity)?.to ?? []),
  ];
  for (const id of new Set(named)) {
    if (groundNamed(id, content)) continue;
    const inUse = world
      .use(GroundKinds)
      .all.slice(1)
      .map((kind) => kind.id);
    const hint = didYouMean(id, inUse) ?? "a kind of ground is an entity prototype with a `Ground` component";
    diagnostics.warn(prototype.at, `${prototype.id} names the ground "${id}", and there is none of that id`, hint);
  }
}
