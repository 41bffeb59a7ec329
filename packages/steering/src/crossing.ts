import { type Entity, SpatialIndex, Transforms, type World } from "@populace/core";
import { Collider } from "@populace/navigation";
import { crossedPortalEvent } from "./events.js";
import { Motion } from "./motion.js";

/** Puts a body at the far end of a portal, at rest. */
export function crossPortal(world: World, entity: Entity, x: number, y: number, grid: number): void {
  const transforms = world.use(Transforms);
  const motion = world.use(Motion);
  transforms.x[entity] = x;
  transforms.y[entity] = y;
  transforms.grid[entity] = grid;
  motion.driveX[entity] = 0;
  motion.driveY[entity] = 0;
  world.use(Collider).place(entity);
  world.use(SpatialIndex).invalidate();
  world.events.emit(crossedPortalEvent, entity, { x: transforms.x[entity], y: transforms.y[entity] });
}
