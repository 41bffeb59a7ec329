import { defineCondition, defineOperator } from "@populace/behavior";
import { field, type TagDefinition } from "@populace/content";
import { atan2, DEGREE, Observers, wrapAngle } from "@populace/core";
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
  defineCondition({
    name: "SensedPrecondition",
    summary:
      "All the conditions in `all` hold, and none of those in `none`. Needs `Senses`, and `Schedules` for the conditions that an archetype works out.",
    needs: ({ all, none }) => ["Senses", ...([...all, ...none].some(isOfSchedules) ? ["Schedules"] : [])],
    fields: { all: conditions, none: conditions },
    uses: { senses: Senses },
    test({ all, none, senses }, { eid, dryRun }) {
      const signals = senses.signals[eid];
      dryRun?.remark(`what holds is ${signalNames(signals).join(", ") || "nothing"}`);
      return all.every((mask) => signals & mask) && !none.some((mask) => signals & mask);
    },
  }),
  defineCondition({
    name: "TargetWithinPrecondition",
    summary:
      "The coordinates are from `minRange` to `maxRange` metres away, and within `arc` degrees of straight ahead. Between large bodies, what their radii add up to over 0.7 m does not count. False if there are none.",
    fields: {
      targetKey: field.key("coordinates", { default: "Enemy" }),
      minRange: field.number({ min: 0, default: 0 }),
      maxRange: field.number({ min: 0, optional: true }),
      arc: field.number({ min: 0, max: 180, default: 180 }),
    },
    test({ targetKey, minRange, maxRange = Infinity, arc }, { blackboard, transforms, bodies, eid }) {
      const target = blackboard.point(targetKey);
      if (!target) return false;
      const [dx, dy] = [target.x - transforms.x[eid], target.y - transforms.y[eid]];
      const bulk = bodies.extraReach(eid, blackboard.entity(targetKey));
      const distance = Math.max(0, transforms.distanceTo(eid, target) - bulk);
      return (
        distance < Infinity &&
        distance >= minRange &&
        distance <= maxRange &&
        (arc === 180 || Math.abs(wrapAngle(atan2(dy, dx) - transforms.facing[eid])) <= arc * DEGREE)
      );
    },
  }),
  defineCondition({
    name: "TargetIsPlayerPrecondition",
    summary: "The entity is an `Observer`, as a player's body is.",
    fields: { targetKey: field.key("entity", { default: "Enemy" }) },
    uses: { observers: Observers },
    test: ({ targetKey, observers }, { blackboard }) => observers.has[blackboard.entity(targetKey)] === 1,
  }),
  defineCondition({
    name: "HealthPrecondition",
    summary: "Its own health is at most `atMost`.",
    fields: { atMost: field.number() },
    test: ({ atMost }, { vitals, eid }) => vitals.has[eid] === 1 && vitals.health[eid] <= atMost,
  }),
  defineOperator({
    name: "RaiseOperator",
    summary: "Raises one of its own conditions, such as `Provoked`.",
    needs: ["Senses"],
    fields: { condition: signalField },
    uses: { senses: Senses },
    start: ({ condition, senses }, { eid }) => senses.raise(eid, condition),
  }),
  defineOperator({
    name: "DropEnemyOperator",
    summary: "Gives up its enemy, for the best one in view or else for the last that it turned from.",
    uses: { senses: Senses, perception: Perception },
    needs: ["Senses"],
    start: ({ senses, perception }, { eid }) => void (senses.has[eid] && perception.replaceEnemy(eid)),
  }),
  defineOperator({
    name: "MakeSoundOperator",
    summary: "Makes a sound or leaves a scent where it stands.",
    fields: {
      kind: field.choice(SOUND_KINDS),
      radius: field.number({ min: 0, max: LOUDEST_METRES, default: 12 }),
      seconds: field.number({ min: 0, default: 0.3 }),
    },
    uses: { sounds: Sounds },
    start: ({ kind, radius, seconds, sounds }, { eid, transforms }) =>
      sounds.make(Sound[kind], transforms.placeOf(eid), radius, seconds, eid),
  }),
  defineOperator({
    name: "SateOperator",
    summary: "It has eaten: for so many seconds it does not smell food.",
    needs: ["Senses"],
    fields: { seconds: field.number({ min: 0 }) },
    uses: { senses: Senses },
    start({ seconds, senses }, { world, eid }) {
      if (senses.has[eid]) senses.hungryFrom[eid] = world.tick + world.ticks(seconds);
    },
  }),
  defineOperator({
    name: "AwaitPlayerOperator",
    summary: "Waits until an `Observer` is within the `wakeRadius` of its senses. With none, it is done at once.",
    uses: { perception: Perception },
    update: ({ perception }, { eid }) => (perception.isWatched(eid) ? "done" : "running"),
  }),
];
