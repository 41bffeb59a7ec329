/**
 * What the brains share: the blackboard, the vocabulary of operators, conditions and utility queries, and the runner
 * that gives every operator the same life whichever brain holds it.
 */
export { Attacking } from "./attacking.js";
export type { Blackboard } from "./blackboard/blackboard.js";
export { Blackboards } from "./blackboard/blackboards.js";
export { EffectLog } from "./blackboard/effect-log.js";
export * from "./blackboard/host-values.js";
export { DEFAULTS, type Defaults, defaultsWith, Keys } from "./blackboard/keys.js";
export { NAVIGATION_KEYS } from "./blackboard/navigation-keys.js";
export {
  describeValue,
  fromLiteral,
  loadValue,
  mismatch,
  parseLiteral,
  type StoredValue,
  saveValue,
  type Value,
} from "./blackboard/value.js";
export * from "./brains/index.js";
export * from "./define.js";
export * from "./events.js";
export * as behaviorEvents from "./events.js";
export { brainView } from "./explaining/brain-view.js";
export { DryRun } from "./explaining/dry-run.js";
export { type Evidence, evidenceLines, numberText, placeText, type ScoreTable } from "./explaining/evidence.js";
export { type Course, courseOf, Flags } from "./explaining/flags.js";
export { Journal } from "./explaining/journal.js";
export { factionKind } from "./factions.js";
export { behaviorFeature } from "./feature.js";
export { componentList, lifeState, opaqueKey, outlastsTask, shutdownState } from "./fields.js";
export { formulaTags } from "./formulas/formula-tags.js";
export * from "./formulas/index.js";
export { Targets } from "./formulas/targets.js";
export { Hits } from "./hits.js";
export { detailFeature } from "./levels-of-detail.js";
export { LoadedContent } from "./loaded-content.js";
export { failMove, giveUpOn } from "./operators/move-to.js";
export { postureFeature } from "./posture/feature.js";
export { Turning, trackedUnder } from "./posture/turning.js";
export * from "./review/index.js";
export { emitFromGame } from "./running/game-events.js";
export { Npc } from "./running/npc.js";
export { OperatorRuns } from "./running/operator-runs.js";
export { Problems } from "./running/problems.js";
export type * from "./running/status.js";
export {
  type Condition,
  compileConditions,
  compileOperator,
  compileTask,
  preconditionsField,
  type Task,
  type TaskFields,
  taskFields,
} from "./running/task.js";
export { type Judge, TaskRunner } from "./running/task-runner.js";
export { Trails } from "./trails.js";
export { Shun, UnreachableTargets } from "./unreachable-targets.js";
export { ComponentNames, knowsOfEnemy } from "./utility/queries.js";
export {
  type Consideration,
  type Finder,
  type Measure,
  type Operator,
  PATH_WORK,
  type Precondition,
  type Query,
  SIGHT_WORK,
} from "./vocabulary.js";
