import { LINK_NEEDS, LONGEST_LINK_SECONDS, MAX_LINK_CAPACITY } from "@populace/core";
import { z } from "zod";
import type { Reading } from "../schema/reading.js";
import type { YamlNode } from "../yaml/node.js";
import type { PortalDefinition } from "./map-contents.js";
import { type ClaimName, name, point, readSection } from "./world-section.js";

/** The schemas of `LinkSettings`. */
export const LINK_SETTINGS = {
  oneWay: z.boolean().optional().describe("It leads only from `from` to `to`."),
  seconds: z
    .number()
    .min(0)
    .max(LONGEST_LINK_SECONDS)
    .optional()
    .describe("How long a crossing takes. By default it follows from the kind and the ends."),
  needs: z.enum(LINK_NEEDS).optional().describe("Only a body with this ability, or one that flies, takes it."),
  kind: name.optional().describe("Any word, for the game's animation. `jump`, `drop` and `ladder` also shape the way."),
  capacity: z
    .number()
    .int()
    .min(1)
    .max(MAX_LINK_CAPACITY)
    .optional()
    .describe("How many it carries at once. 1 by default."),
};

export const LINK = { id: name.optional(), from: point, to: point, ...LINK_SETTINGS };

export function readLinks(nodes: readonly YamlNode[], claim: ClaimName, reading: Reading): PortalDefinition[] {
  return nodes.flatMap((node, index) => {
    const section = readSection(LINK, node, reading, "a link");
    if (section === undefined) return [];
    const { id = `link${index + 1}`, from, to, ...settings } = section.values;
    claim(id, section.place("id"));
    const link = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
    const endsAt = [section.place("from"), section.place("to")] as const;
    return from && to ? { id, from, to, link, at: section.at, endsAt } : [];
  });
}
