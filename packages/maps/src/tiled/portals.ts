import { Fault, LINK_SETTINGS, locate, numberIn, type PortalDefinition, quote, VOID, WALL } from "@populace/content";
import type { LinkSettings, PointTuple } from "@populace/core";
import { attempt } from "./files/element.js";
import type { MapObject } from "./objects.js";
import type { Project } from "./project.js";
import { type Property, property, truthOf } from "./properties.js";
import type { Scene } from "./scene.js";
import type { Canvas } from "./walls/canvas.js";

/** Portals, and then links. Other games have such things too, so one that we cannot use is only a warning. */
export function readPortals(
  scene: Scene,
  project: Project,
  canvas: Canvas,
  otherMaps: ReadonlySet<string>,
): PortalDefinition[] {
  const portals = new Map<string, PortalDefinition>();
  for (const what of ["portal", "link"]) {
    const partners = new Map<MapObject, MapObject>();
    for (const [index, near] of scene.ofClass(what).entries()) {
      const to = property(near.properties, "to");
      if (to?.type !== "object" || to.text === "0") continue;
      attempt(scene.diagnostics, "warn", () => {
        const far = scene.target(to);
        if (far === undefined || far === near)
          throw new Fault(to, `this ${what} leads nowhere, and is left out`, '"to" must be another object of this map');
        const link = what === "link" ? settingsOf(near, scene, project) : undefined;
        // Two ends that name each other are one, if it goes both ways.
        if (partners.get(far) === near && !link?.oneWay) return;
        const onFloor = (object: MapObject): PointTuple => {
          const { centre } = scene.shape(object);
          if (![undefined, WALL, VOID].includes(canvas.at(centre))) return scene.inWorld(centre);
          throw new Fault(object.element, `this end of a ${what} is not on floor, so the ${what} is left out`);
        };
        const from = onFloor(near);
        const height = link && property(near.properties, "toz");
        const end: PointTuple = height?.text
          ? [...scene.inWorld(scene.shape(far).centre), heightIn(height)]
          : onFloor(far);
        const name = near.name && !otherMaps.has(near.name) ? near.name : `${scene.placement.id}-${near.name || what}`;
        const id = near.name && !portals.has(name) ? name : `${name}${near.id ?? index + 1}`;
        if (!link?.oneWay) partners.set(near, far);
        const portal = { id, from, to: end, ...(link && { link }), at: locate(near.element) };
        portals.set(portals.has(id) ? `${id}-${index + 1}` : id, portal);
      });
    }
  }
  return [...portals].map(([id, portal]) => ({ ...portal, id }));
}

function heightIn(given: Property): number {
  const height = numberIn(given.text);
  if (height !== undefined) return height;
  throw new Fault(given, `${quote(given.name)} is not a number, so the link is left out`);
}

function settingsOf({ properties }: MapObject, scene: Scene, project: Project): LinkSettings {
  const settings: Record<string, unknown> = {};
  for (const [name, schema] of Object.entries(LINK_SETTINGS)) {
    const given = property(properties, name.toLowerCase());
    if (!given?.text) continue;
    const text = project.label(given).trim();
    const isText = name === "kind" || name === "needs";
    const value = name === "oneWay" ? truthOf(given, scene.diagnostics) : isText ? text : (numberIn(text) ?? text);
    const { error } = schema.safeParse(name === "needs" ? text.toLowerCase() : value);
    if (error)
      throw new Fault(given, `${quote(given.name)} is wrong, so the link is left out`, error.issues[0].message);
    if (value !== undefined) settings[name] = name === "needs" ? text.toLowerCase() : value;
  }
  return settings;
}
