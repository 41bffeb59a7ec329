import type { Entity } from "@populace/core";
import { avoidedBy, barredTo, speedOn } from "@populace/navigation";
import { Gait } from "../motion.js";
import type { Collisions, CrowdTables } from "./tables.js";

/** What the ground under a body multiplies its speed by. */
export function groundSpeed({ transforms, footing }: CrowdTables, collisions: Collisions, entity: Entity): number {
  const { surface, x, y, z } = transforms;
  return speedOn(footing, entity, collisions[surface[entity]]?.groundKindAt(x[entity], y[entity], z[entity]) ?? 0);
}

/** The kinds of ground that stop a body's own steps. A player may walk onto what it would not be led or pushed onto. */
export function barredSteps({ footing, motion, steering }: CrowdTables, entity: Entity): number {
  const isDriven = motion.gait[entity] === Gait.Walking && steering.has[entity] === 0;
  return isDriven ? barredTo(footing, entity) : avoidedBy(footing, entity);
}
