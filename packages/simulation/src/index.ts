/**
 * Composes the features into a world that can be loaded from files, stepped, commanded and drawn. It touches no
 * platform: files, the clock and the job runner are handed in.
 */

export { ROLES } from "@populace/core";
export type { PlanReport } from "@populace/htn";
export { emptyRoom, emptyWorld, worldOf } from "./blank-worlds.js";
export { builtIn } from "./built-in.js";
export { builtInEvents } from "./built-in-events.js";
export { lineOf } from "./commands/command-line.js";
export { type Reply, refusalOf, replyOf } from "./commands/reply.js";
export * from "./events.js";
export { FAULT_KINDS, type FaultKind } from "./faults/kinds.js";
export { FaultMonitor } from "./faults/monitor.js";
export { builtInFeatures, featuresWith, kernels } from "./features.js";
export * from "./game/index.js";
export { Playhead, type ShapedRecording } from "./history/playhead.js";
export { type RecordedEntry, Recorder, type Recording, settle } from "./history/recording.js";
export { type Difference, Replay } from "./history/replay.js";
export { prepareToResume, type Resumption } from "./history/resuming.js";
export { Rewinder } from "./history/rewinding.js";
export type { SavedAccount, SavedSeat, Snapshot, SnapshotDraft, WorldIdentity } from "./history/snapshot.js";
export * from "./hosting/index.js";
export { checkLayout, editTowards, type Layout, layoutOf } from "./layout/layout.js";
export { type LoadOptions, loadPrototypes, loadSimulation, loadSnapshot, type Platform } from "./load.js";
export type { GridSummary, MapSummary } from "./map-summary.js";
export type { GeometryPage } from "./mesh-summary.js";
export { type Exit, Exits } from "./migration/exits.js";
export { blankMigrant } from "./migration/migrants.js";
export type { Appearance } from "./population/legend.js";
export { AwayPlayers, MAX_AWAY_PLAYERS } from "./population/players/away-players.js";
export { type Character, characterOf, characterSchema } from "./population/players/characters.js";
export { playerBodies, playerName, steeredBy } from "./population/players/players.js";
export { Spawner } from "./population/spawner.js";
export * from "./probe/index.js";
export * from "./review.js";
export * from "./scenario/index.js";
export { type EntitySummary, type RunObserver, Simulation } from "./simulation.js";
export { firstLine, openEnvelope, readFirstLine, refusal } from "./storage/envelope.js";
export { upgradeFile } from "./storage/first-format.js";
export { MIGRATIONS, type Migration, packSave, partsOfSave, unpackSave } from "./storage/save-format.js";
export { answerPaths, type PathAnswer } from "./trials/answer-paths.js";
export { planAlone } from "./trials/plan-alone.js";
export { type LastPosition, perceivedEvent, wasInSight } from "./visibility/perceived-events.js";
export { PlayerVisibility, teamsOf } from "./visibility/player-visibility.js";
export { type HeardSound, listenForSounds } from "./visibility/sounds.js";
