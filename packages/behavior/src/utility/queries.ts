import { type Entity, Factions, SpatialIndex, Store } from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { z } from "zod";
import { componentList } from "../fields.js";
import { LoadedContent } from "../loaded-content.js";
import type { Npc } from "../npc.js";
import { defineQuery, type Query } from "../vocabulary.js";
import { visionRadius } from "./vision.js";

/** Which components each entity's prototype lists. Those that we do not know count too, and so serve as markers. */
export class ComponentNames extends Store {
  private readonly loaded = this.reads(LoadedContent);

  hasAll(entity: Entity, names: readonly string[]): boolean {
    const listed = this.loaded.content.entity(this.world.prototypes[entity])?.componentNames;
    return names.every((name) => listed?.has(name));
  }
}

function addOnce(candidates: Entity[], earlier: number, entity: Entity): void {
  if (earlier === 0 || !candidates.includes(entity)) candidates.push(entity);
}

function retain(candidates: Entity[], isKept: (candidate: Entity) => boolean): void {
  let kept = 0;
  for (const candidate of candidates) if (isKept(candidate)) candidates[kept++] = candidate;
  candidates.length = kept;
}

export function addHostiles({ world, entity, transforms, blackboard }: Npc, candidates: Entity[]): void {
  const index = world.use(SpatialIndex);
  const factions = world.use(Factions);
  const earlier = candidates.length;
  const count = factions.isPeaceful(entity)
    ? 0
    : index.near(transforms.x[entity], transforms.y[entity], visionRadius(blackboard));
  const hostility = factions.hostilityOf(entity);
  const { side } = factions;
  const { found, entity: entityIn } = index;
  for (let i = 0; i < count; i++) {
    const other = entityIn[found[i]];
    if (hostility[side[other]] !== 0 && other !== entity) addOnce(candidates, earlier, other);
  }
  for (const { against } of factions.grudgesOf(entity)) {
    const other = world.resolve(against);
    if (other) addOnce(candidates, candidates.length, other);
  }
}

export const queries: readonly Query[] = [
  defineQuery({
    name: "NearbyHostilesQuery",
    summary: "Adds enemies within `VisionRadius`, and personal enemies at any distance.",
    fields: {},
    apply: (_, npc, candidates) => addHostiles(npc, candidates),
  }),
  defineQuery({
    name: "ComponentQuery",
    summary: "Adds the other entities within `VisionRadius` that have all the `components`.",
    fields: { components: componentList },
    apply({ components }, { world, entity, transforms, blackboard }, candidates) {
      const index = world.use(SpatialIndex);
      const names = world.use(ComponentNames);
      const earlier = candidates.length;
      const count = index.near(transforms.x[entity], transforms.y[entity], visionRadius(blackboard));
      // Neighbours are mostly alike, so the answer for one prototype is kept until another comes.
      let prototype: string | undefined;
      let matches = false;
      for (let i = 0; i < count; i++) {
        const other = index.entity[index.found[i]];
        // The index still lists what was removed or picked up earlier in this tick.
        if (other === entity || !transforms.has[other]) continue;
        if (world.prototypes[other] !== prototype) matches = names.hasAll(other, components);
        prototype = world.prototypes[other];
        if (matches) addOnce(candidates, earlier, other);
      }
    },
  }),
  defineQuery({
    name: "ComponentFilter",
    summary: "Keeps the candidates that have all the `components`, or with `retainWithComp: false`, the others.",
    fields: { components: componentList, retainWithComp: z.boolean().default(true) },
    isFilter: true,
    apply({ components, retainWithComp }, { world }, candidates) {
      const names = world.use(ComponentNames);
      retain(candidates, (candidate) => names.hasAll(candidate, components) === retainWithComp);
    },
  }),
  defineQuery({
    name: "RemoveAnchoredFilter",
    summary: "Drops the candidates that are a `Fixture`.",
    fields: {},
    isFilter: true,
    apply: (_, { world }, candidates) => retain(candidates, (candidate) => !world.use(Fixtures).has[candidate]),
  }),
];
