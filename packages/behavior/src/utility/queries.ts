import { field } from "@populace/content";
import { type Entity, NO_ENTITY, SpatialIndex, Store } from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { Keys } from "../blackboard/keys.js";
import { defineQuery } from "../define.js";
import { componentList } from "../fields.js";
import { LoadedContent } from "../loaded-content.js";
import type { Npc } from "../running/npc.js";
import type { Query } from "../vocabulary.js";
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

/** Its `Target`, if that is an enemy who is out of range, but has not got away: see `Trails.distance`. */
function enemyOnTrail({ eid, blackboard, transforms, trails, factions }: Npc): Entity {
  const target = trails.mayLeadFar(eid) ? blackboard.entity(Keys.Target) : NO_ENTITY;
  if (!target || !transforms.has[target] || !factions.isHostile(eid, target)) return NO_ENTITY;
  const range = visionRadius(blackboard);
  return transforms.distance(eid, target) > range && trails.distance(eid, target, range) <= range ? target : NO_ENTITY;
}

/** False only if `addHostiles` would add no one. It is the quicker of the two. */
export function knowsOfEnemy(npc: Npc): boolean {
  const { eid, blackboard, hostiles, factions, hits } = npc;
  if (factions.grudgesOf(eid).length > 0) return true;
  if (factions.isPeaceful(eid)) return false;
  return hits.has[eid] === 1 || hostiles.around(eid, visionRadius(blackboard)) > 0 || enemyOnTrail(npc) !== NO_ENTITY;
}

export function addHostiles(npc: Npc, candidates: Entity[]): void {
  const { world, eid, blackboard, blackboards, hostiles, factions, hits } = npc;
  const earlier = candidates.length;
  const count = factions.isPeaceful(eid) ? 0 : hostiles.around(eid, visionRadius(blackboard));
  const hostility = factions.hostilityOf(eid);
  const { side } = factions;
  for (let i = 0; i < count; i++)
    if (!blackboards.isUntargetable(hostiles.found[i], eid)) addOnce(candidates, earlier, hostiles.found[i]);
  const followed = enemyOnTrail(npc);
  if (followed && !blackboards.isUntargetable(followed, eid)) addOnce(candidates, candidates.length, followed);
  const attacker = hits.has[eid] && hits.attackerOf(eid);
  if (attacker && hostility[side[attacker]] !== 0 && !blackboards.isUntargetable(attacker, eid))
    addOnce(candidates, candidates.length, attacker);
  for (const { against } of factions.grudgesOf(eid)) {
    const other = world.resolve(against);
    if (other && !blackboards.isUntargetable(other, eid)) addOnce(candidates, candidates.length, other);
  }
}

export const queries: readonly Query[] = [
  defineQuery({
    name: "NearbyHostilesQuery",
    summary:
      "Adds enemies within `VisionRadius`, and its `Target` until that has [got further away](links.md#chasing); and, at any distance, personal enemies and an enemy that has hurt it in the last 15 s. It leaves out any with `NoTarget`, `InContainer` or `Prisoner`.",
    addsOnlyEnemies: true,
    apply: (_, npc, candidates) => addHostiles(npc, candidates),
  }),
  defineQuery({
    name: "ComponentQuery",
    summary: "Adds the other entities within `VisionRadius` that have all the `components`.",
    fields: { components: componentList },
    uses: { spatialIndex: SpatialIndex, componentNames: ComponentNames },
    apply({ components, spatialIndex, componentNames }, { world, eid, transforms, blackboard }, candidates) {
      const earlier = candidates.length;
      const count = spatialIndex.allAround(eid, visionRadius(blackboard));
      // Neighbours are mostly alike, so the answer for one prototype is kept until another comes.
      let prototype: string | undefined;
      let matches = false;
      for (let i = 0; i < count; i++) {
        const other = spatialIndex.entity[spatialIndex.found[i]];
        // The index still lists what was removed or picked up earlier in this tick.
        if (other === eid || !transforms.has[other]) continue;
        if (world.prototypes[other] !== prototype) matches = componentNames.hasAll(other, components);
        prototype = world.prototypes[other];
        if (matches) addOnce(candidates, earlier, other);
      }
    },
  }),
  defineQuery({
    name: "ComponentFilter",
    summary: "Keeps the candidates that have all the `components`, or with `retainWithComp: false`, the others.",
    fields: { components: componentList, retainWithComp: field.boolean({ default: true }) },
    uses: { componentNames: ComponentNames },
    isFilter: true,
    apply({ components, retainWithComp, componentNames }, _npc, candidates) {
      retain(candidates, (candidate) => componentNames.hasAll(candidate, components) === retainWithComp);
    },
  }),
  defineQuery({
    name: "RemoveAnchoredFilter",
    summary: "Drops the candidates that are a `Fixture`.",
    uses: { fixtures: Fixtures },
    isFilter: true,
    apply: ({ fixtures }, _npc, candidates) => retain(candidates, (candidate) => !fixtures.has[candidate]),
  }),
];
