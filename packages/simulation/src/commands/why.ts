import { Brains, Flags, Journal } from "@populace/behavior";
import { type Account, defineCommand, field } from "@populace/content";
import { type Command, type Entity, Overlaps, type PointTuple, Transforms, type World } from "@populace/core";
import { linkStateOf, Motion, type MoveOutcome, Steering } from "@populace/steering";
import type { Simulation } from "../simulation.js";
import { summaryFor } from "./outward.js";

const OUTCOMES: Readonly<Record<MoveOutcome, string>> = {
  arrived: "arrived",
  cancelled: "was cancelled",
  unreachable: "failed as unreachable: there was no way from the start",
  blocked: "failed as blocked: the way closed and stayed closed",
  stuck: "failed as stuck: it made no headway",
  targetGone: "failed as targetGone: what it was going to was removed",
  immobile: "failed as immobile: its speed is 0",
  incapacitated: "failed as incapacitated: it was critical or dead",
};

const pointText = (point: PointTuple): string => `(${point.map((part) => Number(part?.toFixed(2))).join(", ")})`;
const whereIs = (world: World, entity: Entity): string =>
  pointText(world.use(Overlaps).tupleOf(world.use(Transforms).placeOf(entity)));
const ago = (world: World, tick: number): string => `${((world.tick - tick) * world.dt).toFixed(1)} s ago`;

function whyMoves(world: World, entity: Entity): Account {
  const steering = world.use(Steering);
  const last = steering.lastMove(entity);
  const lines = [
    last
      ? `Its last move, to ${pointText(last.goal)}, ended ${ago(world, last.tick)}. It ${OUTCOMES[last.outcome]}.`
      : "It has finished no move yet.",
  ];
  if (!steering.has[entity]) return { lines, data: { move: null, lastMove: last ?? null } };
  const goal = world.use(Overlaps).tupleOf(steering.goalOf(entity));
  const target = world.resolve(steering.target[entity]);
  const underWay = steering.path[entity]
    ? `${world.use(Motion).remaining[entity].toFixed(1)} m to go`
    : "waiting for a path";
  const state = steering.isHolding(entity) ? "there, and keeping near" : underWay;
  return {
    lines: [`It is going to ${target ? world.label(target) : pointText(goal)}: ${state}.`, ...lines],
    data: { move: { goal, target: world.serial[target] || null, state }, lastMove: last ?? null },
  };
}

function whyLink(world: World, entity: Entity): Account {
  const link = linkStateOf(world, entity);
  if (!link) return { lines: [], data: {} };
  const name = `the ${link.kind} ${link.id}`;
  const line =
    link.state === "crossing"
      ? `It is crossing ${name}, with ${link.secondsLeft.toFixed(1)} s to go. It does not think until it lands.`
      : `It is waiting at ${name}, with ${link.ahead} to go before it.`;
  return { lines: [line], data: { link } };
}

function whyLately(world: World, entity: Entity): Account {
  const journal = world.use(Journal).of(entity);
  const lines = journal.map(
    ({ tick, what, subject, reason }) => `  ${ago(world, tick)}: ${what} ${subject}${reason ? ` (${reason})` : ""}`,
  );
  return { lines: lines.length > 0 ? ["Lately:", ...lines] : [], data: { journal } };
}

/** An account for each brain of the NPC's stack. The root's data goes under its kind's name, and the rest under `children`. */
function whyBrains(world: World, entity: Entity): Account[] {
  const brains = world.use(Brains);
  const hindrance = brains.hindrance(entity);
  const [root, ...children] = brains.stackOf(entity).map((brain) => {
    const { kind } = brain;
    const { lines, data } = brains.within(brain, () => kind.explain(brain, hindrance));
    return { name: kind.savedAs, label: kind.label(brain), lines, data: { ...kind.describe(brain), ...data } };
  });
  if (!root) return [{ lines: ["It has no brain."], data: {} }];
  const data = children.length > 0 ? { children: children.map((child) => ({ brain: child.name, ...child.data })) } : {};
  return [
    { lines: hindrance ? [`It is not thinking: ${hindrance}.`] : [], data: {} },
    { lines: root.lines, data: { [root.name]: root.data, ...data } },
    ...children.map(({ label, lines }, index) => ({
      lines: [`Child brain ${index + 1}, ${label}:`, ...lines.map((line) => line && `  ${line}`)],
      data: {},
    })),
  ];
}

export function whyCommand(simulation: Simulation): Command {
  return defineCommand({
    name: "why",
    summary: "Explains what an NPC is doing, what it tried instead, and how its last move ended",
    readOnly: true,
    fields: { entity: field.eid() },
    forPlayer({ words }, visibility) {
      const { world } = visibility;
      const entity = visibility.find(words[0]);
      const { id, name, task } = summaryFor(visibility, simulation, entity);
      const lines = [
        `${world.label(entity)} is at ${whereIs(world, entity)}, at tick ${world.tick}.`,
        ...(task === null ? [] : [`It is running ${task}.`]),
        "Only a viewer or an admin is told an NPC's reasons.",
      ];
      return {
        text: lines.join("\n"),
        data: { id, name, tick: world.tick, flags: [], chain: [], task, withheld: true },
      };
    },
    run({ entity }, { world }) {
      const flags = world.use(Flags).of(entity);
      const chain = world.use(Brains).chainOf(entity);
      const heading: Account = {
        lines: [
          `${world.label(entity)} is at ${whereIs(world, entity)}, at tick ${world.tick}.`,
          ...(chain.length > 0 ? [`Its chain: ${chain.join(" > ")}`] : []),
          ...flags.map(({ flag, message }) => `Flagged as ${flag}: it ${message}.`),
        ],
        data: { id: world.serial[entity], name: world.names[entity] ?? null, tick: world.tick, flags, chain },
      };
      const others = simulation.features.flatMap((feature) => feature.why?.(world, entity) ?? []);
      const accounts = [
        heading,
        ...others,
        ...whyBrains(world, entity),
        whyLink(world, entity),
        whyMoves(world, entity),
        whyLately(world, entity),
      ];
      return {
        text: accounts.flatMap(({ lines }) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n"),
        data: Object.assign({}, ...accounts.map(({ data }) => data)),
      };
    },
  });
}
