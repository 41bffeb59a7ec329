/** An edit to a built package that takes one rule of fighting out of the engine. */
export interface Mutation {
  readonly rule: string;
  /** The package's folder, a text that its bundle holds once, and what replaces that. */
  readonly edits: readonly (readonly [folder: string, text: string, replacement: string])[];
  /** The fault that the probe must then find, with this trick against this NPC. */
  readonly fault: string;
  readonly trick: string;
  readonly npc: string;
}

type Edit = Mutation["edits"][number];

/** Makes the function with this first line return at once. */
const returning = (folder: string, head: string, value = ""): Edit => [folder, head, `${head} return ${value};`];

const passingOnly = (players: number): Edit => [
  "steering",
  "return !isScenery && ",
  `return this.possessed.has[other] === ${players} && !isScenery && `,
];

const noRecovery = returning("schedules", "shrugOff(entity) {");

export const MUTATIONS: readonly Mutation[] = [
  {
    rule: "A hit is information",
    edits: [returning("behavior", "record(entity, attacker) {")],
    fault: "noResponse",
    trick: "fromBehind",
    npc: "Guard",
  },
  {
    rule: "A blow follows its target",
    edits: [["gameplay", "if (!isLeaving)", "if (true)"]],
    fault: "neverHits",
    trick: "stroll",
    npc: "Shambler",
  },
  {
    rule: "Shots guess at a dodger",
    edits: [["gameplay", "const isGuessing = ", "const isGuessing = false && "]],
    fault: "neverHits",
    trick: "zigzag",
    npc: "Turret",
  },
  {
    rule: "Reach is between edges",
    edits: [returning("core", "extraReach(one, other) {", "0")],
    fault: "neverAttacks",
    trick: "largeBodies",
    npc: "Shambler",
  },
  { rule: "Hits do not lock", edits: [noRecovery], fault: "stunLock", trick: "tinyHits", npc: "Shambler" },
  {
    rule: "Hits do not hasten",
    edits: [noRecovery, ["schedules", "this.unfinished[entity] = name;", ""]],
    fault: "attacksTooFast",
    trick: "tinyHits",
    npc: "Shambler",
  },
  {
    rule: "A container ends a fight",
    edits: [returning("behavior", "isUntargetable(entity, by) {", "false")],
    fault: "illegalTarget",
    trick: "container",
    npc: "Xeno",
  },
  {
    rule: "Peace ends a fight",
    edits: [returning("behavior", "noteTarget(entity, target) {")],
    fault: "illegalTarget",
    trick: "changeSides",
    npc: "Shambler",
  },
  {
    rule: "The target is steady",
    edits: [["behavior", "product *= 1 + hysteresis;", ";"]],
    fault: "targetFlapping",
    trick: "takeTurns",
    npc: "Turret",
  },
  {
    rule: "No shots at armour",
    edits: [returning("navigation", "isShielded(shooter, target) {", "false")],
    fault: "futileAttacks",
    trick: "behindGlass",
    npc: "Turret",
  },
  {
    rule: "No safe spots",
    edits: [["gameplay", "attackers.run(blasts.lookTicks);", ""]],
    fault: "safeSpot",
    trick: "acrossGap",
    npc: "Shambler",
  },
  {
    rule: "Grenades are fled",
    edits: [returning("gameplay", "upcoming() {", "[]")],
    fault: "caughtInBlast",
    trick: "grenade",
    npc: "Guard",
  },
  { rule: "Friends give way", edits: [passingOnly(1)], fault: "blocksPlayer", trick: "deadEnd", npc: "Crew" },
  { rule: "Players pass", edits: [passingOnly(0)], fault: "blocksPlayer", trick: "headOn", npc: "Crew" },
  {
    rule: "Near is on foot",
    edits: [["navigation", "this.bodies.speed[walker] > 0", "false"]],
    fault: "leftBehind",
    trick: "behindWall",
    npc: "Crew",
  },
  {
    rule: "Packs split",
    edits: [["steering", "jammed.length === 0", "true"]],
    fault: "packQueues",
    trick: "holdPassage",
    npc: "Shambler",
  },
];

export function bundleOf(folder: string): URL {
  return new URL(`../../../packages/${folder}/dist/index.js`, import.meta.url);
}

/** Throws if a text is no longer there, so that a mutation cannot go stale unnoticed. */
export function mutate(source: string, [folder, text, replacement]: Edit): string {
  const parts = source.split(text);
  if (parts.length !== 2)
    throw new Error(`the bundle of ${folder} holds "${text}" ${parts.length - 1} times, not once`);
  return parts.join(replacement);
}
