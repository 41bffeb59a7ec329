import { Brains } from "@populace/behavior";
import { Attention, Bodies, Factions, queryOf, SpatialIndex } from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { Senses } from "@populace/perception";

/**
 * Keeps furniture in the spatial index's static tier: whatever is anchored, unless it also walks, thinks, senses,
 * sleeps or takes a side, as an anchored turret would.
 */
export const StaticEntities = queryOf([Fixtures], [Bodies, Brains, Senses, Attention, Factions], (world) => {
  const index = world.stores.get(SpatialIndex);
  return { added: (entity) => index.setStatic(entity, true), removed: (entity) => index.setStatic(entity, false) };
});
