import { defineOperator, definePrecondition, Status } from "@populace/behavior";
import { blackboardKey, type TagDefinition } from "@populace/content";
import { atan2, DEGREE, length, Observers, wrapAngle } from "@populace/core";
import { z } from "zod";
import { Perception } from "./perception.js";
import { Senses } from "./senses.js";
import { Signal, SignalGroup, signalField, signalNames } from "./signals.js";
import { SOUND_KINDS, Sound } from "./sound-kinds.js";
import { LOUDEST_METRES, Sounds } from "./sounds.js";

const conditions = z.array(signalField).default([]);

/** Only a schedule brain raises these. */
const OF_SCHEDULES = SignalGroup.CanAttack | Signal.NoAmmo | Signal.TaskFailed | Signal.ScheduleDone;
const isOfSchedules = (mask: number): boolean => (mask & ~OF_SCHEDULES) === 0;

export const senseTags: readonly TagDefinition[] = [
  definePrecondition({
    name: "SensedPrecondition",
    summary:
      "All the conditions in `all` hold, and none of those in `none`. Needs `Senses`, and `Schedules` for the conditions that an archetype works out.",
    needs: ({ all, none }) => ["Senses", ...([...all, ...none].some(isOfSchedules) ? ["Schedules"] : [])],
    fields: { all: conditions, none: conditions },
    test({ all, none }, { world, entity, dryRun }) {
      const signals = world.use(Senses).signals[entity];
      dryRun?.remark(`what holds is ${signalNames(signals).join(", ") || "nothing"}`);
      return all.every((mask) => signals & mask) && !none.some((mask) => signals & mask);
    },
  }),
  definePrecondition({
    name: "TargetWithinPrecondition",
    summary:
      "The coordinates are from `minRange` to `maxRange` metres away, and within `arc` degrees of straight ahead. False if there are none.",
    fields: {
      targetKey: blackboardKey("coordinates", "Enemy"),
      minRange: z.number().min(0).default(0),
      maxRange: z.number().min(0).optional(),
      arc: z.number().min(0).max(180).default(180),
    },
    test({ targetKey, minRange, maxRange = Infinity, arc }, { blackboard, transforms, entity }) {
      const target = blackboard.point(targetKey);
      if (!target) return false;
      const [dx, dy] = [target.x - transforms.x[entity], target.y - transforms.y[entity]];
      const distance = length(dx, dy);
      return (
        distance >= minRange &&
        distance <= maxRange &&
        (arc === 180 || Math.abs(wrapAngle(atan2(dy, dx) - transforms.facing[entity])) <= arc * DEGREE)
      );
    },
  }),
  definePrecondition({
    name: "TargetIsPlayerPrecondition",
    summary: "The entity is an `Observer`, as a player's body is.",
    fields: { targetKey: blackboardKey("entity", "Enemy") },
    test: ({ targetKey }, { world, blackboard }) => world.use(Observers).has[blackboard.entity(targetKey)] === 1,
  }),
  definePrecondition({
    name: "HealthPrecondition",
    summary: "Its own health is at most `atMost`.",
    fields: { atMost: z.number() },
    test: ({ atMost }, { vitals, entity }) => vitals.has[entity] === 1 && vitals.health[entity] <= atMost,
  }),
  defineOperator({
    name: "RaiseOperator",
    summary: "Raises one of its own conditions, such as `Provoked`.",
    needs: ["Senses"],
    fields: { condition: signalField },
    start: ({ condition }, { world, entity }) => world.use(Senses).raise(entity, condition),
  }),
  defineOperator({
    name: "DropEnemyOperator",
    summary: "Gives up its enemy, for the best one in view or else for the last that it turned from.",
    needs: ["Senses"],
    fields: {},
    start: (_, { world, entity }) => void (world.use(Senses).has[entity] && world.use(Perception).replaceEnemy(entity)),
  }),
  defineOperator({
    name: "MakeSoundOperator",
    summary: "Makes a sound or leaves a scent where it stands.",
    fields: {
      kind: z.enum(SOUND_KINDS),
      radius: z.number().min(0).max(LOUDEST_METRES).default(12),
      seconds: z.number().min(0).default(0.3),
    },
    start: ({ kind, radius, seconds }, { world, entity, transforms }) =>
      world.use(Sounds).make(Sound[kind], transforms.x[entity], transforms.y[entity], radius, seconds, entity),
  }),
  defineOperator({
    name: "SateOperator",
    summary: "It has eaten: for so many seconds it does not smell food.",
    needs: ["Senses"],
    fields: { seconds: z.number().min(0) },
    start({ seconds }, { world, entity }) {
      const senses = world.use(Senses);
      if (senses.has[entity]) senses.hungryFrom[entity] = world.tick + world.ticks(seconds);
    },
  }),
  defineOperator({
    name: "AwaitPlayerOperator",
    summary: "Waits until an `Observer` is within the `wakeRadius` of its senses. With none, it is done at once.",
    fields: {},
    lasts: () => Infinity,
    update: (_, { world, entity }) => (world.use(Perception).isWatched(entity) ? Status.Done : Status.Running),
  }),
];
