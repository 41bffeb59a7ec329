import { CommandError, NO_SURFACE, type Place, type PointTuple, type World } from "@populace/core";
import { Navigation } from "./graph/navigation.js";
import { Surfaces } from "./surfaces.js";

export interface PortalEdit {
  readonly id: string;
  readonly from?: PointTuple;
  readonly to?: PointTuple;
  readonly docked?: boolean;
}

/** Adds or moves a portal, if it is given ends, and docks or undocks it. Returns whether it did that last. */
export function editPortal(world: World, { id, from, to, docked }: PortalEdit): boolean {
  const [navigation, surfaces] = [world.use(Navigation), world.use(Surfaces)];
  let portal = navigation.graph.portals.find((other) => other.id === id);
  if (from && to) {
    const [near, far] = [from, to].map(([x, y, z]) => surfaces.needFloor(surfaces.locate(x, y, z)));
    if (portal) navigation.removePortal(portal);
    portal = navigation.addPortal(id, near, far);
  }
  if (!portal || !from !== !to) throw new CommandError(`the portal "${id}" needs both "from" and "to"`);
  if (docked === undefined || portal.docked === docked) return false;
  navigation.setDocked(portal, docked);
  return true;
}

/**
 * Notes the portals, which go with a grid that is removed. Returns a function that puts back those that have gone, if
 * `resolve` finds a surface for both of their ends.
 */
export function rememberPortals(world: World): (resolve: (end: Place) => Place) => void {
  const navigation = world.use(Navigation);
  const portals = navigation.graph.portals.map((portal) => ({ ...portal, ends: navigation.endsOf(portal) }));
  return (resolve) => {
    const kept = new Set(navigation.graph.portals.map(({ id }) => id));
    for (const portal of portals) {
      const { id, ends, docked } = portal;
      const [near, far] = ends.map(resolve);
      if (kept.has(id) || near.surface === NO_SURFACE || far.surface === NO_SURFACE) continue;
      navigation.setDocked(navigation.addPortal(id, near, far, portal), docked);
    }
  };
}
