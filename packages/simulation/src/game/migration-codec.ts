import { LoadedContent } from "@populace/behavior";
import { Diagnostics, defineMigrationCodec, type MigrationCodec } from "@populace/content";
import { type Entity, NO_ENTITY, type World } from "@populace/core";
import { z } from "zod";
import { isSame } from "../is-same.js";
import {
  type ComponentSpec,
  checkedStored,
  defaultsOf,
  type GameComponentClass,
  SECTION_PREFIX,
  type Values,
} from "./component.js";
import { migrated } from "./upgrading.js";

/** It is part of the stored formats. An entity field holds a place in the party, or null for one that stays behind. */
const packedSchema = z.object({
  version: z.int().min(1),
  /** Null if its prototype has the component, and the game has taken that away. */
  values: z.record(z.string(), z.unknown()).nullable(),
  /** The fields that had its prototype's values. They follow the prototype, as they would in a reload. */
  unplayed: z.array(z.string()).optional(),
});

function prototypeValues(world: World, entity: Entity, { name }: ComponentSpec): Values | undefined {
  const prototype = world.use(LoadedContent).content.entity(world.prototypes[entity], new Diagnostics());
  return prototype?.components.find(({ definition }) => definition.name === name)?.fields;
}

/** How a game's component goes to another world, or into an account. */
export function codecOf(type: GameComponentClass): MigrationCodec {
  const { spec } = type;
  const defaults = defaultsOf(spec);
  return defineMigrationCodec({
    name: SECTION_PREFIX + spec.name,
    component: type,
    packsWithout: (world, entity) => prototypeValues(world, entity, spec) !== undefined,
    outlastsDeath: !spec.lostOnDeath,
    schema: packedSchema.transform(({ version, values, unplayed }): z.output<typeof packedSchema> => {
      const isCurrent = version === spec.version;
      return {
        version,
        values: (values && migrated(spec, values, version)) ?? null,
        unplayed: isCurrent ? unplayed : [],
      };
    }),
    pack(world, entity, party) {
      const [store, { version }] = [world.use(type), spec];
      if (!store.has[entity]) return { version, values: null };
      const values = store.valuesOf(entity, (other) => (party.includes(other) ? party.indexOf(other) : null));
      // JSON has no NaN or Infinity.
      for (const name in store.arrays) if (!Number.isFinite(values[name])) values[name] = defaults[name] ?? 0;
      const listed = Object.entries(prototypeValues(world, entity, spec) ?? {});
      return {
        version,
        values,
        unplayed: listed.flatMap(([name, value]) => (isSame(value, values[name]) ? name : [])),
      };
    },
    unpack(world, entity, { values, unplayed = [] }, party) {
      const store = world.use(type);
      const listed = Object.entries(prototypeValues(world, entity, spec) ?? {}).filter(([name]) =>
        unplayed.includes(name),
      );
      const find = (place: unknown): Entity => party[Number(place)] ?? NO_ENTITY;
      store.remove(entity);
      if (values) store.write(entity, { ...values, ...Object.fromEntries(listed) }, find, checkedStored);
    },
  });
}
