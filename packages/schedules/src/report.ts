import { Blackboards, describeValue, Keys, Npc } from "@populace/behavior";
import {
  atan2,
  type Command,
  CommandError,
  type CommandResult,
  DEGREE,
  type Entity,
  NO_ENTITY,
  Observers,
  outline,
  Transforms,
  Vitals,
  type World,
  wrapAngle,
} from "@populace/core";
import { Enemies, Senses, Sight, signalNames } from "@populace/perception";
import { Steering } from "@populace/steering";
import { Squads } from "@populace/tactics";
import { innermostBrain } from "./brain-of.js";
import { ScheduleBrains } from "./brains.js";
import { describeChange } from "./changes.js";
import { changeText, progressOf, signalsOf } from "./progress.js";

function reportOn(world: World, entity: Entity): CommandResult {
  const brains = innermostBrain(world, entity);
  if (!brains.has[entity])
    throw new CommandError(`${world.label(entity)} has no schedule brain; \`why\` explains any other`);
  const [squads, steering] = [world.use(Squads), world.use(Steering)];
  const { blackboard } = world.use(Npc).focus(entity);
  const [enemy, leader] = [world.use(Senses).enemyOf(entity), squads.leaderOf(entity)];
  const known = world.use(Enemies).lastKnown(entity);
  const changes = brains.changes.of(entity);
  const stored = Object.entries(world.use(Blackboards).describe(entity));
  const facts = {
    id: world.serial[entity],
    name: world.names[entity] ?? null,
    proto: world.prototypes[entity],
    ...progressOf(brains, entity),
    enemy: enemy ? world.label(enemy) : null,
    lastKnownPosition: known ? describeValue(known) : null,
    conditions: signalNames(signalsOf(brains, entity)),
    memories: stored.flatMap(([key, value]) => (value === true ? key : [])),
    moving: steering.has[entity] === 1,
    heldUpFor: steering.path[entity]
      ? Math.max(0, (world.tick - steering.headwayAt[entity]) * world.dt - HEADWAY_SECONDS)
      : 0,
    squad: leader ? squads.membersWith(entity).map((member) => world.label(member)) : null,
    leader: leader === entity,
    slot: squads.slot[entity] ?? null,
    turnSpeed: Math.min(blackboard.number(Keys.RotateSpeed) / DEGREE, Number.MAX_VALUE),
    health: world.use(Vitals).health[entity],
    prisoner: blackboard.get(Keys.Prisoner) === true,
  };
  return {
    text: [outline(facts), "changes:", ...changes.map((change) => `  ${changeText(world, change)}`)].join("\n"),
    data: { ...facts, changes: changes.map((change) => ({ tick: change.tick, ...describeChange(change) })) },
  };
}

/** A walker's headway is noted only this often. */
const HEADWAY_SECONDS = 0.3;

/** The one most nearly in front of the first player, or with no player the first of them. The living in its view come first. */
function beheld(world: World): Entity {
  const { x, y, facing } = world.use(Transforms);
  const [player = NO_ENTITY] = world.use(Observers).members();
  const offAxis = (entity: Entity): number =>
    player ? Math.abs(wrapAngle(atan2(y[entity] - y[player], x[entity] - x[player]) - facing[player])) : 0;
  const others = Array.from(world.use(ScheduleBrains).members()).filter((entity) => entity !== player);
  if (others.length === 0) throw new CommandError("no one has a schedule brain");
  const inView = others.filter(
    (entity) => !player || (world.use(Sight).hasLine(player, entity) && offAxis(entity) < 90 * DEGREE),
  );
  const living = inView.filter((entity) => world.use(Vitals).canAct(entity));
  const candidates = [living, inView].find(({ length }) => length > 0) ?? others;
  return candidates.reduce((best, entity) => (offAxis(entity) < offAxis(best) ? entity : best));
}

export const reportCommands: readonly Command[] = [
  {
    name: "report",
    parameters: "ENTITY",
    summary: "Gives the AI report of an NPC that runs on schedules",
    changesWorld: false,
    role: "viewer",
    run: (args, { world }) => reportOn(world, args.entity(0)),
  },
  {
    name: "impulse",
    parameters: "103 [ENTITY]",
    summary: "The same report; alone, on the NPC that a player is facing",
    changesWorld: false,
    role: "viewer",
    run(args, { world }) {
      if (args.words[0] !== "103") throw new CommandError(`the only impulse is 103, not "${args.words[0]}"`);
      return reportOn(world, args.words.length > 1 ? args.entity(1) : beheld(world));
    },
  },
];
