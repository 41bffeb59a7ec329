import type { Npc } from "@populace/behavior";
import { Blackboards, defineCondition, defineOperator, Keys, saidEvent } from "@populace/behavior";
import { field, type TagDefinition } from "@populace/content";
import { length, type ValuesOf } from "@populace/core";
import { Senses, Signal } from "@populace/perception";
import { Squads } from "./squads.js";

const QUIET_SECONDS = [1.5, 2] as const;

const corridor = {
  targetKey: field.key("coordinates", { default: "LastKnownPosition" }),
  halfWidth: field.number({ min: 0, default: 1.5, summary: "Metres to each side." }),
};

/** The corridor has no far end, since a shot that misses flies on. */
function isCorridorClear(
  { targetKey, halfWidth, squads }: ValuesOf<typeof corridor> & { squads: Squads },
  npc: Npc,
): boolean {
  const { world, eid } = npc;
  const { x, y } = npc.transforms;
  const target = npc.blackboard.point(targetKey);
  if (!target) return true;
  const [dx, dy] = [target.x - x[eid], target.y - y[eid]];
  const reach = halfWidth * length(dx, dy);
  for (const mate of squads.matesOf(eid)) {
    const [toX, toY] = [x[mate] - x[eid], y[mate] - y[eid]];
    if (npc.transforms.areSeparated(eid, mate) || toX * dx + toY * dy <= 0 || Math.abs(toX * dy - toY * dx) >= reach)
      continue;
    npc.dryRun?.remark(`${world.label(mate)} is in the way`);
    return false;
  }
  return true;
}

const callOut = defineOperator({
  name: "CallOutOperator",
  summary:
    "Says `line`, or else the text under `key`, which it removes. It keeps quiet if anyone in its squad has spoken in the last 1.5 to 2 s. With `later`, it stores `line` under `key` instead.",
  fields: {
    line: field.text({ optional: true }),
    key: field.output("text", { default: "QueuedLine" }),
    later: field.boolean({ default: false }),
    keep: field.boolean({ default: false, summary: "Leaves the text under `key`, for next time." }),

    chance: field.number({ min: 0, max: 1, default: 1 }),
  },
  uses: { squads: Squads },
  alwaysPlans: () => true,
  predictsOnly: true,
  plan({ line, key, later, keep }, { blackboard }) {
    if (later || (line === undefined && !keep)) blackboard.set(key, later ? line : undefined);
    return true;
  },
  start({ line, key, later, keep, chance, squads }, npc) {
    const { world, eid, blackboard } = npc;
    const keeper = squads.leaderOf(eid) || eid;
    const text = line ?? blackboard.get(key);
    if (later || (line === undefined && !keep)) blackboard.set(key, later ? line : undefined);
    if (
      later ||
      typeof text !== "string" ||
      world.tick < squads.quietUntil[keeper] ||
      (chance < 1 && npc.random() >= chance)
    )
      return;
    if (squads.has[keeper])
      squads.quietUntil[keeper] = world.tick + world.ticks(world.random.between(eid, ...QUIET_SECONDS));
    world.events.emit(saidEvent, eid, { text, hidden: false });
  },
});

export const squadTags: readonly TagDefinition[] = [
  defineCondition({
    name: "SquadRolePrecondition",
    summary: "It is its squad's `Leader`, a `Follower`, either of them (`Member`), or in no squad (`Loner`).",
    detects: ["SquadMember"],
    fields: { role: field.choice(["Leader", "Follower", "Member", "Loner"]) },
    uses: { squads: Squads },
    test({ role, squads }, { eid }) {
      const leader = squads.leaderOf(eid);
      return role === (leader === eid ? "Leader" : leader ? "Follower" : "Loner") || (role === "Member" && leader > 0);
    },
  }),
  defineCondition({
    name: "SquadEludedPrecondition",
    summary: "No one in its squad had seen their enemy for 5 s, and none has reported finding it since.",
    uses: { squads: Squads },
    needs: ["SquadMember"],
    test: ({ squads }, { eid }) => squads.eluded[squads.leaderOf(eid)] === 1,
  }),
  defineCondition({
    name: "SquadQuietPrecondition",
    summary: "It may make small talk: no one in its squad has just spoken, and it is not `Gagged`.",
    uses: { squads: Squads },
    test({ squads }, { world, eid, blackboard }) {
      return world.tick >= squads.quietUntil[squads.leaderOf(eid) || eid] && blackboard.get(Keys.Gagged) !== true;
    },
  }),
  defineCondition({
    name: "ClearCorridorPrecondition",
    summary: "No squadmate is in the corridor that runs from the NPC towards the target, and on without end.",
    needs: ["SquadMember"],
    fields: corridor,
    uses: { squads: Squads },
    test: isCorridorClear,
  }),
  defineOperator({
    name: "CheckFireOperator",
    summary: "Raises `NoFire` if a squadmate is in the corridor that runs from the NPC towards the target.",
    needs: ["SquadMember"],
    fields: corridor,
    uses: { senses: Senses, squads: Squads },
    start(fields, npc) {
      if (!isCorridorClear(fields, npc)) fields.senses.raise(npc.eid, Signal.NoFire);
    },
  }),
  defineOperator({
    name: "ReportEnemyOperator",
    summary: "Tells its squad that their enemy no longer eludes them.",
    uses: { squads: Squads },
    needs: ["SquadMember"],
    start({ squads }, { eid }) {
      squads.eluded[squads.leaderOf(eid)] = 0;
    },
  }),
  defineOperator({
    name: "TellSquadmateOperator",
    summary: "Sets the flag `key` on the blackboard of a random other member of its squad.",
    needs: ["SquadMember"],
    fields: { key: field.output("boolean") },
    uses: { squads: Squads, blackboards: Blackboards },
    start({ key, squads, blackboards }, npc) {
      const mates = squads.matesOf(npc.eid);
      if (mates.length > 0) blackboards.write(mates[Math.floor(npc.random() * mates.length)], key, true);
    },
  }),
  callOut,
];
