import type { Npc } from "@populace/behavior";
import { Blackboards, defineOperator, definePrecondition, Keys, Verdict } from "@populace/behavior";
import { blackboardKey, outputKey, type TagDefinition } from "@populace/content";
import { length } from "@populace/core";
import { Senses, Signal } from "@populace/perception";
import { z } from "zod";
import { Squads } from "./squads.js";

const QUIET_SECONDS = [1.5, 2] as const;

const corridor = {
  targetKey: blackboardKey("coordinates", "LastKnownPosition"),
  halfWidth: z.number().min(0).default(1.5).describe("Metres to each side."),
};

/** The corridor has no far end, since a shot that misses flies on. */
function isCorridorClear({ targetKey, halfWidth }: z.output<z.ZodObject<typeof corridor>>, npc: Npc): boolean {
  const { world, entity } = npc;
  const { x, y } = npc.transforms;
  const target = npc.blackboard.point(targetKey);
  if (!target) return true;
  const [dx, dy] = [target.x - x[entity], target.y - y[entity]];
  const reach = halfWidth * length(dx, dy);
  for (const mate of world.use(Squads).matesOf(entity)) {
    const [toX, toY] = [x[mate] - x[entity], y[mate] - y[entity]];
    if (toX * dx + toY * dy <= 0 || Math.abs(toX * dy - toY * dx) >= reach) continue;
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
    line: z.string().optional(),
    key: outputKey("text", "QueuedLine"),
    later: z.boolean().default(false),
    keep: z.boolean().default(false).describe("Leaves the text under `key`, for next time."),

    chance: z.number().min(0).max(1).default(1),
  },
  alwaysPlans: () => true,
  predictsOnly: true,
  plan({ line, key, later, keep }, { blackboard }) {
    if (later || (line === undefined && !keep)) blackboard.set(key, later ? line : undefined);
    return Verdict.Valid;
  },
  start({ line, key, later, keep, chance }, npc) {
    const { world, entity, blackboard } = npc;
    const squads = world.use(Squads);
    const keeper = squads.leaderOf(entity) || entity;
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
      squads.quietUntil[keeper] = world.tick + world.ticks(world.random.between(entity, ...QUIET_SECONDS));
    world.events.emit("said", entity, { text, hidden: false });
  },
});

export const squadTags: readonly TagDefinition[] = [
  definePrecondition({
    name: "SquadRolePrecondition",
    summary: "It is its squad's `Leader`, a `Follower`, either of them (`Member`), or in no squad (`Loner`).",
    detects: ["SquadMember"],
    fields: { role: z.enum(["Leader", "Follower", "Member", "Loner"]) },
    test({ role }, { world, entity }) {
      const leader = world.use(Squads).leaderOf(entity);
      return (
        role === (leader === entity ? "Leader" : leader ? "Follower" : "Loner") || (role === "Member" && leader > 0)
      );
    },
  }),
  definePrecondition({
    name: "SquadEludedPrecondition",
    summary: "No one in its squad had seen their enemy for 5 s, and none has reported finding it since.",
    needs: ["SquadMember"],
    fields: {},
    test: (_, { world, entity }) => world.use(Squads).eluded[world.use(Squads).leaderOf(entity)] === 1,
  }),
  definePrecondition({
    name: "SquadQuietPrecondition",
    summary: "It may make small talk: no one in its squad has just spoken, and it is not `Gagged`.",
    fields: {},
    test(_, { world, entity, blackboard }) {
      const squads = world.use(Squads);
      return world.tick >= squads.quietUntil[squads.leaderOf(entity) || entity] && blackboard.get(Keys.Gagged) !== true;
    },
  }),
  definePrecondition({
    name: "ClearCorridorPrecondition",
    summary: "No squadmate is in the corridor that runs from the NPC towards the target, and on without end.",
    needs: ["SquadMember"],
    fields: corridor,
    test: isCorridorClear,
  }),
  defineOperator({
    name: "CheckFireOperator",
    summary: "Raises `NoFire` if a squadmate is in the corridor that runs from the NPC towards the target.",
    needs: ["SquadMember"],
    fields: corridor,
    start(fields, npc) {
      if (!isCorridorClear(fields, npc)) npc.world.use(Senses).raise(npc.entity, Signal.NoFire);
    },
  }),
  defineOperator({
    name: "ReportEnemyOperator",
    summary: "Tells its squad that their enemy no longer eludes them.",
    needs: ["SquadMember"],
    fields: {},
    start(_, { world, entity }) {
      const squads = world.use(Squads);
      squads.eluded[squads.leaderOf(entity)] = 0;
    },
  }),
  defineOperator({
    name: "TellSquadmateOperator",
    summary: "Sets the flag `key` on the blackboard of a random other member of its squad.",
    needs: ["SquadMember"],
    fields: { key: outputKey("boolean") },
    start({ key }, npc) {
      const mates = npc.world.use(Squads).matesOf(npc.entity);
      if (mates.length > 0) npc.world.use(Blackboards).write(mates[Math.floor(npc.random() * mates.length)], key, true);
    },
  }),
  callOut,
];
