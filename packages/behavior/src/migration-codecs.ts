import { defineMigrationCodec, type MigrationCodec } from "@populace/content";
import { Factions, NO_SURFACE, Overlaps } from "@populace/core";
import { z } from "zod";
import { Blackboards } from "./blackboard/blackboards.js";
import { Keys } from "./blackboard/keys.js";

const value = z.union([
  z.number(),
  z.boolean(),
  z.string(),
  z.strictObject({ x: z.number(), y: z.number(), z: z.number().optional() }),
  z.strictObject({ party: z.int().min(0) }),
]);
type Entry = [string, z.output<typeof value>];

/** Paths, and entities that stay behind, would mean nothing in another world. */
const blackboard = defineMigrationCodec({
  name: "blackboard",
  component: Blackboards,
  schema: z.array(z.tuple([z.string(), value])),
  pack(world, entity, party) {
    const blackboards = world.use(Blackboards);
    return blackboards.entries(entity).flatMap(([key, held]): Entry[] => {
      if (typeof held === "number" && !Number.isFinite(held)) return [];
      const name = blackboards.keys.name(key);
      if (typeof held !== "object") return [[name, held]];
      if (!("entity" in held))
        return "x" in held ? [[name, { x: held.x, y: held.y, ...world.use(Overlaps).heightField(held.z) }]] : [];
      const place = party.indexOf(world.resolve(held.entity));
      return place < 0 ? [] : [[name, { party: place }]];
    });
  },
  unpack(world, entity, entries, party) {
    const blackboards = world.use(Blackboards);
    for (const [key] of blackboards.entries(entity)) if (key !== Keys.Owner) blackboards.write(entity, key, undefined);
    for (const [name, held] of entries) {
      const key = blackboards.keys.slot(name);
      if (typeof held !== "object") blackboards.write(entity, key, held);
      else if ("x" in held) blackboards.write(entity, key, { surface: NO_SURFACE, z: Number.NaN, ...held });
      else if (party[held.party]) blackboards.write(entity, key, { entity: world.handle(party[held.party]) });
    }
  },
});

const factions = defineMigrationCodec({
  name: "factions",
  component: Factions,
  schema: z.array(z.string()),
  pack: (world, entity) => [...world.use(Factions).of(entity)],
  unpack: (world, entity, names) => world.use(Factions).join(entity, names),
});

export const behaviorCodecs: readonly MigrationCodec[] = [blackboard, factions];
