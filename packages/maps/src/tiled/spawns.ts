import {
  booleanOf,
  compareText,
  INVALID,
  KeyTable,
  type Literal,
  locate,
  nearMiss,
  numberOf,
  quote,
  read,
  SPAWN,
  type SpawnDefinition,
  scalarAt,
} from "@populace/content";
import type { z } from "zod";
import { boundsOf, isUprightRectangle } from "../outline.js";
import { flattenClasses } from "./class-values.js";
import { attempt, Fault, isTrue } from "./files/element.js";
import type { MapObject } from "./objects.js";
import type { Project } from "./project.js";
import { type Property, property } from "./properties.js";
import type { Scene } from "./scene.js";

const OWN_PROPERTIES = ["proto", "count", "speed", "radius"];

/** Only with `proto` is an object of class `spawn` ours: many games have the class. */
export function readSpawns(scene: Scene, project: Project, otherMaps: ReadonlySet<string>): SpawnDefinition[] {
  for (const object of scene.objects) reportSlip(object, scene);
  const ours = scene.ofClass("spawn").filter(({ properties }) => property(properties, "proto")?.text.trim());
  const names = entityNames(ours, scene.placement.id, otherMaps);
  return ours.flatMap(
    (object) => attempt(scene.diagnostics, "error", () => readSpawn(object, names, scene, project)) ?? [],
  );
}

function reportSlip({ element, class: kind, properties }: MapObject, { diagnostics }: Scene): void {
  const proto = property(properties, "proto");
  if (kind !== "spawn") {
    if (proto === undefined || (kind !== "" && nearMiss(kind, ["spawn"]) === undefined)) return;
    const message = 'this object has a "proto", but spawns nothing';
    diagnostics[kind === "" ? "warn" : "error"](locate(element), message, 'set its class to "spawn"');
  } else if (proto?.text.trim() === "")
    diagnostics.warn(locate(element), 'this spawn has an empty "proto", and is left out');
  else if (proto === undefined) {
    const slip = [...properties.values()].find(({ name }) => nearMiss(name, ["proto", "prototype"]));
    if (slip)
      diagnostics[nearMiss(slip.name, ["proto"]) ? "error" : "warn"](
        locate(slip),
        'this spawn has no "proto", and is left out',
        `did you mean it by ${quote(slip.name)}?`,
      );
  }
}

/**
 * The name on a crowd is only a label, and so is a template's name that several objects share. Copying an object in
 * Tiled copies its name: the oldest keeps it, and the copies add their ids, which no later edit changes.
 */
function entityNames(
  spawns: readonly MapObject[],
  grid: string,
  otherMaps: ReadonlySet<string>,
): Map<MapObject, string> {
  const uses = new Map<string, number>();
  for (const { name } of spawns) uses.set(name, (uses.get(name) ?? 0) + 1);
  const named = spawns.filter(({ name, nameInherited, properties }) => {
    const isCrowd = Number(property(properties, "count")?.text) > 1;
    return name !== "" && !isCrowd && (!nameInherited || uses.get(name) === 1);
  });
  named.sort((a, b) => (a.id ?? 0) - (b.id ?? 0));
  const names = new Map<MapObject, string>();
  const given = new Set<string>();
  for (const [index, object] of named.entries()) {
    let name = otherMaps.has(object.name) ? `${grid}-${object.name}` : object.name;
    const isTaken = (): boolean => given.has(name) || otherMaps.has(name) || (name !== object.name && uses.has(name));
    while (isTaken()) name += `-${object.id ?? index + 1}`;
    names.set(object, name);
    given.add(name);
  }
  return names;
}

function readSpawn(
  object: MapObject,
  names: ReadonlyMap<MapObject, string>,
  scene: Scene,
  project: Project,
): SpawnDefinition {
  const { element, properties } = object;
  const proto = property(properties, "proto") as Property;
  const number = (name: string, schema: z.ZodType<number | undefined>): number | undefined => {
    const given = property(properties, name);
    if (given === undefined) return undefined;
    const reading = { diagnostics: scene.diagnostics, keys: new KeyTable(), tags: new Map(), links: [] };
    const value = read(schema, scalarAt(given, given.text, "plain"), reading, `"${name}"`);
    return value === INVALID ? undefined : value;
  };
  const count = number("count", SPAWN.count) ?? 1;
  const others = flattenClasses(
    [...properties.values()].filter(({ name }) => !OWN_PROPERTIES.includes(name.toLowerCase())),
    project,
    scene.diagnostics,
  );
  // Tiled reorders properties when it saves, and that must not change a run.
  others.sort((a, b) => compareText(a.name, b.name));
  return {
    proto: project.label(proto).trim(),
    name: names.get(object),
    ...placeOf(object, count, scene),
    count,
    speed: number("speed", SPAWN.speed),
    radius: number("radius", SPAWN.radius),
    blackboard: others.flatMap((other) => {
      const value = literalOf(other, names, scene);
      return value === undefined ? [] : { key: other.name, value, at: locate(other) };
    }),
    at: locate(element),
    protoAt: locate(proto),
  };
}

/** A tile object is a picture of who stands there, and not an area to choose from. */
function placeOf(
  object: MapObject,
  count: number,
  scene: Scene,
): Pick<SpawnDefinition, "position" | "area" | "outline"> {
  const shape = scene.shape(object);
  if (shape.outline === undefined || (object.tile && count === 1)) return { position: scene.inWorld(shape.centre) };
  const outline = shape.outline.map((corner) => scene.inWorld(corner));
  return isUprightRectangle(outline) ? { area: boundsOf(outline) } : { area: boundsOf(outline), outline };
}

/** Undefined leaves the key unset. Text is read as in YAML, where a quoted number is a number. */
function literalOf(given: Property, names: ReadonlyMap<MapObject, string>, scene: Scene): Literal | undefined {
  if (given.items > 0) {
    const hint = "a key holds one value: give each item a property of its own";
    throw new Fault(locate(given), `${quote(given.name)} is a list, which a blackboard cannot hold`, hint);
  }
  if (given.text === "" || (given.type === "object" && given.text === "0")) return undefined;
  if (given.type === "bool") return isTrue(given);
  if (given.type === "object") {
    const target = scene.target(given);
    if (target !== undefined) return names.get(target) ?? scene.inWorld(scene.shape(target).centre);
    throw new Fault(
      locate(given),
      `${quote(given.name)} refers to an object that this map lacks`,
      `no object has the id ${quote(given.text)}`,
    );
  }
  const node = scalarAt(given, given.text, "quoted");
  return numberOf(node) ?? booleanOf(node) ?? given.text;
}
