import { MAX_CAPACITY, MAX_RADIUS, MAX_SPEED, type PointTuple } from "@populace/core";
import { z } from "zod";
import type { Location } from "../diagnostics/locations.js";
import { blackboardValues, type Literal } from "../schema/blackboard-fields.js";
import { angle } from "../schema/fields.js";
import type { Reading } from "../schema/reading.js";
import type { YamlNode } from "../yaml/node.js";
import { type ClaimName, coordinate, name, point, readSection, rectangle } from "./world-section.js";

export interface SpawnDefinition {
  readonly proto: string;
  readonly name?: string;
  /** The YAML's `at`. Exactly one of this and `area` is set. */
  readonly position?: PointTuple;
  /** The YAML's `in`: x, y, width and height. */
  readonly area?: readonly [number, number, number, number];
  /** With `area`: the height of the floor that is meant. Without it, any floor will do. */
  readonly z?: number;
  /** For a shape in a map that does not fill its bounding box, `area`: its polygon. */
  readonly outline?: readonly (readonly [number, number])[];
  readonly count: number;
  readonly speed?: number;
  readonly radius?: number;
  /** Radians. */
  readonly facing?: number;
  readonly blackboard: readonly { readonly key: string; readonly value: Literal; readonly at: Location }[];
  readonly at: Location;
  readonly protoAt: Location;
}

export const SPAWN = {
  proto: name,
  name: name.optional(),
  at: point.optional(),
  in: rectangle.optional(),
  z: coordinate.optional().describe("With `in`: only the floor that is nearest to this height, within 2 m."),
  count: z.number().int().min(0).max(MAX_CAPACITY).default(1),
  speed: z.number().min(0).max(MAX_SPEED).optional(),
  radius: z.number().gt(0).max(MAX_RADIUS).optional(),
  facing: angle().optional().describe("Degrees clockwise from the x axis."),
  blackboard: blackboardValues(),
};
const PLACE_HINT = 'write "at: [x, y]" for a point, or "in: [x, y, width, height]" for an area';

/** A spawn with no usable place is kept with a count of 0, so that its `proto` can still be checked. */
export function readSpawns(
  nodes: readonly YamlNode[],
  capacity: number,
  claim: ClaimName,
  reading: Reading,
): SpawnDefinition[] {
  const { diagnostics, keys } = reading;
  const spawns: SpawnDefinition[] = [];
  let total = 0;
  for (const node of nodes) {
    const spawn = readSection(SPAWN, node, reading, "a spawn");
    if (spawn === undefined) continue;
    const { proto, name, at: position, in: area, count = 1, blackboard = [], ...motion } = spawn.values;
    const [at, within] = [spawn.given("at"), spawn.given("in")];
    if (at && within) diagnostics.error(within.key, 'a spawn cannot have both "at" and "in"', PLACE_HINT);
    if (!at && !within) diagnostics.error(spawn.at, 'a spawn needs the field "at" or "in"', PLACE_HINT);
    const height = spawn.given("z");
    if (at && height) diagnostics.error(height.key, '"z" goes with "in"', 'write "at: [x, y, z]" for a point');
    if (name !== undefined) claim(name, spawn.place("name"));
    if (name !== undefined && count > 1) {
      diagnostics.error(spawn.place("name"), `${count} entities cannot share a name`, 'remove "name" or "count"');
    }
    if (total <= capacity && total + count > capacity) {
      diagnostics.error(spawn.place("count"), "this is more than the world can hold", `its capacity is ${capacity}`);
    }
    total += count;
    if (proto === undefined) continue;
    spawns.push({
      proto,
      name,
      position,
      area: position === undefined ? (area ?? [0, 0, 0, 0]) : undefined,
      count: (position ?? area) ? count : 0,
      ...motion,
      blackboard: blackboard.map((entry) => ({ ...entry, key: keys.name(entry.key) })),
      at: spawn.at,
      protoAt: spawn.place("proto"),
    });
  }
  return spawns;
}
