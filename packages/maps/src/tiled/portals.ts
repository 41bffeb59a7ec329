import { Fault, locate, type PortalDefinition, VOID, WALL } from "@populace/content";
import { attempt } from "./files/element.js";
import type { MapObject } from "./objects.js";
import { property } from "./properties.js";
import type { Scene } from "./scene.js";
import type { Canvas } from "./walls/canvas.js";

/** Other games have portals too, so one that we cannot use is only a warning. */
export function readPortals(scene: Scene, canvas: Canvas, otherMaps: ReadonlySet<string>): PortalDefinition[] {
  const portals = new Map<string, PortalDefinition>();
  const partners = new Map<MapObject, MapObject>();
  for (const [index, near] of scene.ofClass("portal").entries()) {
    const to = property(near.properties, "to");
    if (to?.type !== "object" || to.text === "0") continue;
    attempt(scene.diagnostics, "warn", () => {
      const far = scene.target(to);
      if (far === undefined || far === near)
        throw new Fault(to, "this portal leads nowhere, and is left out", '"to" must be another object of this map');
      // A portal goes both ways, so two ends that name each other are one.
      if (partners.get(far) === near) return;
      const [from, end] = [near, far].map((object) => {
        const { centre } = scene.shape(object);
        if (![undefined, WALL, VOID].includes(canvas.at(centre))) return scene.inWorld(centre);
        throw new Fault(object.element, "this end of a portal is not on floor, so the portal is left out");
      });
      const name =
        near.name && !otherMaps.has(near.name) ? near.name : `${scene.placement.id}-${near.name || "portal"}`;
      const id = near.name && !portals.has(name) ? name : `${name}${near.id ?? index + 1}`;
      partners.set(near, far);
      portals.set(portals.has(id) ? `${id}-${index + 1}` : id, { id, from, to: end, at: locate(near.element) });
    });
  }
  return [...portals].map(([id, portal]) => ({ ...portal, id }));
}
