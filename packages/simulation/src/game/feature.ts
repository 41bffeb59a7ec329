import type { Precondition } from "@populace/behavior";
import { type ComponentDefinition, defineMigrationCodec, type Feature, type MigrationCodec } from "@populace/content";
import {
  type Command,
  type Definition,
  type EventDefinition,
  Hosted,
  NO_ENTITY,
  type Space,
  type System,
} from "@populace/core";
import { z } from "zod";
import { type GameComponentClass, isEntityField, SECTION_PREFIX, type Values } from "./component.js";
import { Game } from "./game.js";
import { type GameListener, Listeners } from "./listeners.js";
import { type DamageRuleDefinition, type SightRuleDefinition, setUpDamageRules, setUpSightRules } from "./rules.js";
import { type GameSystem, systemOf } from "./systems.js";
import { migrated } from "./upgrading.js";

const TAG_FAMILIES = ["operator", "precondition", "consideration", "measure"];

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function yamlComponentOf(type: GameComponentClass): ComponentDefinition<Values> {
  const { name, summary, fields } = type.spec;
  return {
    name,
    summary,
    fields: Object.fromEntries(Object.entries(fields).filter(([, schema]) => !isEntityField(schema))),
    isStrict: true,
    add: (world, entity, values) => world.stores.get(type).write(entity, values),
    // A value that play has changed is the entity's own, and outlasts an edit.
    update(world, entity, values, before) {
      const store = world.use(type);
      if (!store.has[entity]) return;
      const now = store.valuesOf(entity);
      const unplayed = Object.keys({ ...before, ...values }).filter((field) => isSame(now[field], before[field]));
      store.write(entity, Object.fromEntries(unplayed.map((field) => [field, values[field]])));
    },
  };
}

/** An entity is packed as its place in the party, or null if it stays behind. */
function codecOf(type: GameComponentClass): MigrationCodec {
  const { spec } = type;
  return defineMigrationCodec({
    name: SECTION_PREFIX + spec.name,
    component: type,
    outlastsDeath: !spec.lostOnDeath,
    schema: z
      .object({ version: z.int().min(1), values: z.record(z.string(), z.unknown()) })
      .transform(({ version, values }) => ({ version: spec.version, values: migrated(spec, values, version) })),
    pack: (world, entity, party) => ({
      version: spec.version,
      values: world.use(type).valuesOf(entity, (other) => (party.includes(other) ? party.indexOf(other) : null)),
    }),
    unpack(world, entity, { values }, party) {
      world.use(type).remove(entity);
      if (values) world.use(type).write(entity, values, (place) => party[Number(place)] ?? NO_ENTITY);
    },
  });
}

/** A game's definitions and units, as the feature that brings them to a world. */
export function gameFeature(definitions: readonly Definition[], space: Space): Feature {
  const all = <D>(...families: string[]): D[] => definitions.filter(({ family }) => families.includes(family)) as D[];
  const components = all<GameComponentClass>("component");
  return {
    name: "game",
    definitions,
    stores: components,
    systems: all<GameSystem>("system").map(systemOf) as System[],
    components: components.map(yamlComponentOf),
    migrationCodecs: components.map(codecOf),
    // A game's condition may go by the game's own state, of which `check` can conclude nothing.
    tags: all<Precondition>(...TAG_FAMILIES).map((tag) =>
      tag.family === "precondition" ? { ...tag, varies: tag.varies ?? !tag.claim } : tag,
    ),
    commands: all<Command>("command"),
    events: all<EventDefinition>("event"),
    setUp(world) {
      world.use(Hosted).space = space;
      for (const type of components) world.use(Game).components.set(type.spec.name, world.use(type));
      world.use(Listeners).setUp(all<GameListener>("listener"));
      setUpDamageRules(world, all<DamageRuleDefinition>("damage rule"));
      setUpSightRules(world, all<SightRuleDefinition>("sight rule"));
    },
    inspect(world, entity) {
      const own = components.map((type) => world.use(type)).filter(({ has }) => has[entity]);
      const described = own.map((store) => [store.spec.name, store.valuesOf(entity)]);
      return own.length > 0 ? { components: Object.fromEntries(described) } : undefined;
    },
  };
}
