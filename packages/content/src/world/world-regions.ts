import { z } from "zod";
import type { Location } from "../diagnostics/locations.js";
import type { Reading } from "../schema/reading.js";
import type { YamlNode } from "../yaml/node.js";
import { type ClaimName, coordinate, name, readSection, rectangle } from "./world-section.js";

const MOST_CORNERS = 64;

export const REGION = {
  id: name.optional(),
  ground: name.optional().describe("A prototype with a `Ground` component. Without one, it is plain floor."),
  in: rectangle.optional().describe("A rectangle: x, y, width and height."),
  outline: z
    .array(z.tuple([coordinate, coordinate]))
    .min(3)
    .max(MOST_CORNERS)
    .optional()
    .describe("The corners of a convex polygon, in place of `in`."),
  z: coordinate.optional().describe("Only the floors at about this height. Without it, all."),
};

/** A part of a mesh that has a kind of ground, as a world file or a host gives it. */
export interface RegionSettings {
  readonly id: string;
  readonly ground?: string;
  readonly in?: readonly [number, number, number, number];
  readonly outline?: readonly (readonly [number, number])[];
  readonly z?: number;
}

export interface RegionDefinition extends RegionSettings {
  readonly at: Location;
}

export function readRegions(
  nodes: readonly YamlNode[],
  mesh: string,
  claim: ClaimName,
  reading: Reading,
): RegionDefinition[] {
  return nodes.flatMap((node, index) => {
    const region = readSection(REGION, node, reading, "a region");
    if (region === undefined) return [];
    const { id = `${mesh}.${index + 1}`, ...values } = region.values;
    claim(id, region.place("id"));
    const isSound = (["ground", "in", "outline", "z"] as const).every(
      (field) => !region.given(field) || values[field] !== undefined,
    );
    return isSound ? { id, ...values, at: region.at } : [];
  });
}
