import {
  booleanOf,
  compareText,
  Fault,
  INVALID,
  type Literal,
  locate,
  nearMiss,
  numberOf,
  quote,
  read,
  SPAWN,
  type SpawnDefinition,
  scalarAt,
  scratchReading,
} from "@populace/content";
import type { z } from "zod";
import { boundsOf, isUprightRectangle } from "../outline.js";
import { flattenClasses } from "./class-values.js";
import { attempt, isTrue } from "./files/element.js";
import type { MapObject } from "./objects.js";
import type { Project } from "./project.js";
import { type Property, property } from "./properties.js";
import type { Scene } from "./scene.js";

const OWN_PROPERTIES = ["proto", "count", "speed", "radius"];

/** An object of class `spawn` is ours only if it has a `proto`, since many games use that class. */
export function readSpawns(scene: Scene, project: Project, otherMaps: ReadonlySet<string>): SpawnDefinition[] {
  for (const object of scene.objects) reportTypo(object, scene);
  const ours = scene.ofClass("spawn").filter(({ properties }) => property(properties, "proto")?.text.trim());
  const names = entityNames(ours, scene.placement.id, otherMaps);
  return ours.flatMap(
    (object) => attempt(scene.diagnostics, "error", () => readSpawn(object, names, scene, project)) ?? [],
  );
}

function reportTypo({ element, class: kind, properties }: MapObject, { diagnostics }: Scene): void {
  const proto = property(properties, "proto");
  if (kind !== "spawn") {
    if (proto === undefined || (kind !== "" && nearMiss(kind, ["spawn"]) === undefined)) return;
    const message = 'this object has a "proto", but spawns nothing';
    diagnostics[kind === "" ? "warn" : "error"](element, message, 'set its class to "spawn"');
  } else if (proto?.text.trim() === "") diagnostics.warn(element, 'this spawn has an empty "proto", and is left out');
  else if (proto === undefined) {
    const typo = [...properties.values()].find(({ name }) => nearMiss(name, ["proto", "prototype"]));
    if (typo === undefined) return;
    const as = nearMiss(typo.name, ["proto"]) ? "error" : "warn";
    diagnostics[as](typo, 'this spawn has no "proto", and is left out', `did you mean it by ${quote(typo.name)}?`);
  }
}

/**
 * Gives spawns unique entity names. One with a `count` gets none, nor do those that share a template's name. Copying an
 * object in Tiled copies its name: the oldest keeps it, and the copies add their ids, which never change.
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
    const value = read(schema, scalarAt(given, given.text, "plain"), scratchReading(scene.diagnostics), `"${name}"`);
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

/** A single spawn that is drawn as a tile object stands at the tile's centre. Other shapes are areas. */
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
    throw new Fault(given, `${quote(given.name)} is a list, which a blackboard cannot hold`, hint);
  }
  if (given.text === "" || (given.type === "object" && given.text === "0")) return undefined;
  if (given.type === "bool") return isTrue(given);
  if (given.type === "object") {
    const target = scene.target(given);
    if (target !== undefined) return names.get(target) ?? scene.inWorld(scene.shape(target).centre);
    const hint = `no object has the id ${quote(given.text)}`;
    throw new Fault(given, `${quote(given.name)} refers to an object that this map lacks`, hint);
  }
  const node = scalarAt(given, given.text, "quoted");
  return numberOf(node) ?? booleanOf(node) ?? given.text;
}
