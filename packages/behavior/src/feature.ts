import { blackboardValues, defineComponent, type Feature } from "@populace/content";
import { type Command, Factions } from "@populace/core";
import { Blackboards } from "./blackboards.js";
import { rangeConditions } from "./conditions/ranges.js";
import { valueConditions } from "./conditions/values.js";
import { factionKind, factionMember } from "./factions.js";
import { Guests } from "./guests.js";
import { keySeeds } from "./keys.js";
import { behaviorLuggage } from "./luggage.js";
import { juke } from "./operators/juke.js";
import { moveTo } from "./operators/move-to.js";
import { pickAccessible } from "./operators/pick-accessible.js";
import { pickMeleeTarget, pickRangedTarget } from "./operators/pick-target.js";
import { pickRandomRotation, rotateToTarget } from "./operators/rotation.js";
import { utility, utilityService } from "./operators/utility.js";
import { valueOperators } from "./operators/values.js";
import { wait } from "./operators/wait.js";
import { checkSettingsKind } from "./review/settings.js";
import { Shunning } from "./shunning.js";
import { StandInClocks } from "./stand-in-tags.js";
import { standInKind } from "./stand-ins.js";
import { TaskRunner } from "./task-runner.js";
import { considerations } from "./utility/considerations.js";
import { curvePresetKind, curves } from "./utility/curves.js";
import { ComponentNames, queries } from "./utility/queries.js";
import { utilityQueryKind } from "./utility/scoring.js";
import { describeValue, fromConsole } from "./value.js";

const blackboard = defineComponent({
  name: "Blackboard",
  summary: "Values stored at spawn, with or without a brain. A brain's own `blackboard` goes on top.",
  fields: { values: blackboardValues() },
  add: (world, entity, { values }) => world.use(Blackboards).fill(entity, values),
  update: (world, entity, { values }, before) => world.use(Blackboards).refill(entity, values, before.values),
});

const set: Command = {
  name: "set",
  parameters: "ENTITY KEY VALUE…",
  summary: "Stores a number, true, false, a point (X Y), an entity or text on a blackboard; null removes the key",
  changesWorld: true,
  run(args, { world }) {
    const entity = args.entity(0);
    const blackboards = world.use(Blackboards);
    const { keys } = blackboards;
    const name = args.words[1];
    const text = args.words.slice(2).join(" ");
    const known = keys.find(name);
    const kind = known === undefined ? "any" : keys.kind(known);
    const value = text === "null" ? undefined : fromConsole(world, name, kind, text);
    blackboards.write(entity, keys.slot(name), value);
    const outcome = value === undefined ? "removed" : `set to ${text}`;
    return {
      text: `${world.label(entity)}: ${name} ${outcome}${known === undefined ? " (no behaviour uses this key)" : ""}`,
      data: { id: world.serial[entity], key: name, value: value === undefined ? null : describeValue(value) },
    };
  },
};

export const behaviorFeature: Feature = {
  name: "behavior",
  stores: [Factions, Blackboards, Shunning, TaskRunner, Guests, StandInClocks],
  keys: keySeeds,
  luggage: behaviorLuggage,
  kinds: [factionKind, utilityQueryKind, curvePresetKind, standInKind, checkSettingsKind],
  components: [blackboard, factionMember],
  tags: [
    ...valueOperators,
    wait,
    pickRandomRotation,
    rotateToTarget,
    pickAccessible,
    moveTo,
    juke,
    utility,
    pickMeleeTarget,
    pickRangedTarget,
    utilityService,
    ...valueConditions,
    ...rangeConditions,
    ...queries,
    ...considerations,
    ...curves,
  ],
  commands: [set],
  setUp(world, content) {
    world.use(Blackboards).keys = content.keys;
    world.use(ComponentNames).content = content;
    world.use(Factions).define(content.all(factionKind));
  },
  inspect(world, entity) {
    const blackboards = world.use(Blackboards);
    if (!blackboards.has[entity] && !world.use(Factions).has[entity]) return undefined;
    return { factions: world.use(Factions).of(entity), blackboard: blackboards.describe(entity) };
  },
};
