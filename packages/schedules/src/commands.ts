import { Blackboards, Brains, brainView, describeValue, Keys, Npc } from "@populace/behavior";
import { defineCommand, field } from "@populace/content";
import {
  atan2,
  type Command,
  CommandError,
  type CommandResult,
  DEGREE,
  type DebugView,
  type Entity,
  NO_ENTITY,
  Observers,
  Overlaps,
  outline,
  Transforms,
  Vitals,
  type World,
  wrapAngle,
} from "@populace/core";
import { Enemies, Senses, Sight, signalNames } from "@populace/perception";
import { Steering } from "@populace/steering";
import { Squads } from "@populace/tactics";
import { historyOf, progressOf, signalsOf } from "./explaining/progress.js";
import { STATES, State } from "./prototypes.js";
import { ScheduleBrain } from "./schedule-brain.js";
import { ScheduleKind } from "./schedule-kind.js";

/** The states that the `state` command can set. */
const SETTABLE = STATES.filter((name) => name !== "Dead" && name !== "Combat");

function reportOn(world: World, entity: Entity): CommandResult {
  const brain = world.use(Brains).ofClass(entity, ScheduleBrain).at(-1);
  if (!brain) throw new CommandError(`${world.label(entity)} has no schedule brain; \`why\` explains any other`);
  const [squads, steering] = [world.use(Squads), world.use(Steering)];
  const { blackboard } = world.use(Npc).focus(entity);
  const [enemy, leader] = [world.use(Senses).enemyOf(entity), squads.leaderOf(entity)];
  const known = world.use(Enemies).lastKnown(entity);
  const history = historyOf(world, brain);
  const stored = Object.entries(world.use(Blackboards).describe(entity));
  const facts = {
    id: world.serial[entity],
    name: world.names[entity] ?? null,
    proto: world.prototypes[entity],
    ...progressOf(world, brain),
    enemy: enemy ? world.label(enemy) : null,
    lastKnownPosition: known ? describeValue(known, world.use(Overlaps)) : null,
    conditions: signalNames(signalsOf(world, brain)),
    memories: stored.flatMap(([key, value]) => (value === true ? key : [])),
    moving: steering.has[entity] === 1,
    heldUpFor: steering.path[entity]
      ? Math.max(0, (world.tick - steering.progressAt[entity]) * world.dt - HEADWAY_SECONDS)
      : 0,
    squad: leader ? squads.membersWith(entity).map((member) => world.label(member)) : null,
    leader: leader === entity,
    slot: squads.slot[entity] ?? null,
    turnSpeed: Math.min(blackboard.number(Keys.RotateSpeed) / DEGREE, Number.MAX_VALUE),
    health: world.use(Vitals).health[entity],
    prisoner: blackboard.get(Keys.Prisoner) === true,
  };
  return { text: [outline(facts), "changes:", ...history.lines].join("\n"), data: { ...facts, changes: history.data } };
}

/** Steering notes a walker's progress only this often. */
const HEADWAY_SECONDS = 0.3;

/** The schedule NPC most nearly in front of the first player, or with no player the first. Living ones in view come first. */
function facedNpc(world: World): Entity {
  const { x, y, facing } = world.use(Transforms);
  const [player = NO_ENTITY] = world.use(Observers).members();
  const offAxis = (entity: Entity): number =>
    player ? Math.abs(wrapAngle(atan2(y[entity] - y[player], x[entity] - x[player]) - facing[player])) : 0;
  const others = Array.from(world.use(ScheduleKind).members()).filter((entity) => entity !== player);
  if (others.length === 0) throw new CommandError("no one has a schedule brain");
  const inView = others.filter(
    (entity) => !player || (world.use(Sight).hasLine(player, entity) && offAxis(entity) < 90 * DEGREE),
  );
  const living = inView.filter((entity) => world.use(Vitals).canAct(entity));
  const candidates = [living, inView].find(({ length }) => length > 0) ?? others;
  return candidates.reduce((best, entity) => (offAxis(entity) < offAxis(best) ? entity : best));
}

export const schedulesView: DebugView = brainView(
  "schedules",
  "Each NPC's state, schedule and task",
  ScheduleBrain,
  ({ state, run }) =>
    run && `[${STATES[state]}] ${run.schedule.id}: ${run.tasks[run.index]?.name.replace(/Operator$/, "") ?? "done"}`,
);

export const scheduleCommands: readonly Command[] = [
  defineCommand({
    name: "report",
    summary: "Gives the AI report of an NPC that runs on schedules",
    readOnly: true,
    fields: { entity: field.eid() },
    run: ({ entity }, { world }) => reportOn(world, entity),
  }),
  defineCommand({
    name: "impulse",
    summary: "The same report; alone, on the NPC that a player is facing",
    readOnly: true,
    fields: { 103: field.text(), entity: field.eid({ optional: true }) },
    run({ 103: impulse, entity }, { world }) {
      if (impulse !== "103") throw new CommandError(`the only impulse is 103, not "${impulse}"`);
      return reportOn(world, entity ?? facedNpc(world));
    },
  }),
  defineCommand({
    name: "state",
    summary: `Puts an NPC that runs on schedules in a state: ${SETTABLE.join(", ")}`,
    fields: { entity: field.eid(), state: field.text() },
    run({ entity, state }, { world }) {
      const [brain] = world.use(Brains).ofClass(entity, ScheduleBrain);
      const name = SETTABLE.find((each) => each.toLowerCase() === state.toLowerCase());
      if (!name) throw new CommandError(`STATE must be one of ${SETTABLE.join(", ")}, not "${state}"`);
      if (!brain) throw new CommandError(`${world.label(entity)} has no schedule brain`);
      if (brain.idealState === State.Dead) throw new CommandError(`${world.label(entity)} is dead`);
      brain.idealState = State[name];
      return { text: `${world.label(entity)} is to be ${name}`, data: { id: world.serial[entity], state: name } };
    },
  }),
];
