import type { Precondition } from "@populace/behavior";
import type { ComponentDefinition, Feature } from "@populace/content";
import { type Command, type Definition, type EventDefinition, Hosted, type Space, type System } from "@populace/core";
import { isSame } from "../is-same.js";
import { type GameComponentClass, isEntityField, type Values } from "./component.js";
import { Game } from "./game.js";
import { type GameListener, Listeners } from "./listeners.js";
import { codecOf } from "./migration-codec.js";
import { type DamageRuleDefinition, type SightRuleDefinition, setUpDamageRules, setUpSightRules } from "./rules.js";
import { type GameSystem, systemOf } from "./systems.js";

const TAG_FAMILIES = ["operator", "precondition", "consideration", "measure"];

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
