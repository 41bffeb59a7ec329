import { blackboardValues, defineComponent, type Feature } from "@populace/content";
import { Factions } from "@populace/core";
import { ComputedKeys } from "./blackboard/blackboard.js";
import { Blackboards } from "./blackboard/blackboards.js";
import { HostValues } from "./blackboard/host-values.js";
import { keySeeds } from "./blackboard/keys.js";
import { setCommand } from "./blackboard/set-command.js";
import { rangeConditions } from "./conditions/ranges.js";
import { valueConditions } from "./conditions/values.js";
import { factionKind, factionMember } from "./factions.js";
import { Hits } from "./hits.js";
import { LoadedContent } from "./loaded-content.js";
import { behaviorCodecs } from "./migration-codecs.js";
import { juke } from "./operators/juke.js";
import { moveTo } from "./operators/move-to.js";
import { patrol } from "./operators/patrol.js";
import { pickAccessible } from "./operators/pick-accessible.js";
import { pickAccessibleComponent } from "./operators/pick-accessible-component.js";
import { pickMeleeTarget, pickRangedTarget } from "./operators/pick-target.js";
import { pickRandomRotation, rotateToTarget } from "./operators/rotation.js";
import { utility, utilityService } from "./operators/utility.js";
import { valueOperators } from "./operators/values.js";
import { wait } from "./operators/wait.js";
import { reviewFields } from "./review/fields.js";
import { checkSettingsKind } from "./review/settings.js";
import { Countdowns } from "./running/countdowns.js";
import { Npc } from "./running/npc.js";
import { OperatorRuns } from "./running/operator-runs.js";
import { Problems } from "./running/problems.js";
import { TaskRunner } from "./running/task-runner.js";
import { StandInClocks } from "./stand-in-tags.js";
import { standInKind } from "./stand-ins.js";
import { Trails } from "./trails.js";
import { UnreachableTargets } from "./unreachable-targets.js";
import { considerations } from "./utility/considerations.js";
import { curvePresetKind, curves } from "./utility/curves.js";
import { HostileIndex } from "./utility/hostile-index.js";
import { ComponentNames, queries } from "./utility/queries.js";
import { utilityQueryKind } from "./utility/scoring.js";

const blackboard = defineComponent({
  name: "Blackboard",
  summary: "Values stored at spawn, with or without a brain. A brain's own `blackboard` goes on top.",
  fields: { values: blackboardValues() },
  uses: { blackboards: Blackboards },
  add: (_, entity, { values, blackboards }) => blackboards.fill(entity, values),
  update: (_, entity, { values, blackboards }, before) => blackboards.refill(entity, values, before.values),
});

export const behaviorFeature: Feature = {
  name: "behavior",
  stores: [
    OperatorRuns,
    HostValues,
    Blackboards,
    UnreachableTargets,
    Trails,
    Hits,
    TaskRunner,
    StandInClocks,
    ComputedKeys,
    Countdowns,
    HostileIndex,
    Npc,
    ComponentNames,
    LoadedContent,
    Problems,
  ],
  keys: keySeeds,
  migrationCodecs: behaviorCodecs,
  kinds: [factionKind, utilityQueryKind, curvePresetKind, standInKind, checkSettingsKind],
  components: [blackboard, factionMember],
  tags: [
    ...valueOperators,
    wait,
    pickRandomRotation,
    rotateToTarget,
    pickAccessible,
    pickAccessibleComponent,
    moveTo,
    juke,
    patrol,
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
  commands: [setCommand],
  setUp(world, content) {
    world.use(Blackboards).keys = content.keys;
    world.use(LoadedContent).content = content;
    world.use(Factions).define(content.all(factionKind));
  },
  why: (world, entity) => world.use(OperatorRuns).account(entity),
  review: (content, _, diagnostics) => reviewFields(content, diagnostics),
  inspect(world, entity) {
    const blackboards = world.use(Blackboards);
    const runs = world.use(OperatorRuns).account(entity)?.data;
    if (!blackboards.has[entity] && !world.use(Factions).has[entity]) return undefined;
    return { factions: world.use(Factions).of(entity), blackboard: blackboards.describe(entity), ...runs };
  },
};
