// 0.1.0 kept each kind's root brains in a component of its own, and child brains, in other shapes, in `guests`.
import { NEVER } from "@populace/behavior";
import type { StoredComponent, WorldState } from "@populace/core";

type Row = Readonly<Record<string, unknown>>;
type Numbers = Readonly<Record<string, number | undefined>>;
type Child = { readonly brain: string; readonly state: Row };
/** A brain's kind, its new fields and its old ones. */
type Upgraded = readonly [string, Row, Row];

const ASSESSED = ["CanRange1", "CanRange2", "CanMelee1", "CanMelee2", "NoAmmo", "Provoked"];
const ANY_STATE = 0b111111;

/** A component's members, with their values by name. A column in which every value is 0 was not stored. */
function rowsOf(section: unknown): (Row & { id: number })[] {
  const columns = Object.entries((section ?? {}) as Record<string, ArrayLike<unknown>>);
  return Array.from((section as StoredComponent | undefined)?.id ?? [], (id, at) => ({
    ...Object.fromEntries(columns.map(([name, values]) => [name, values[at] ?? undefined])),
    id,
  }));
}

function tableOf(rows: readonly Row[]): Row {
  const names = new Set(rows.flatMap((row) => Object.keys(row).filter((name) => row[name] !== undefined)));
  return Object.fromEntries(Array.from(names, (name) => [name, rows.map((row) => row[name] ?? null)]));
}

const tickOf = (tick = 0): number => Math.min(NEVER, Math.ceil(tick));

function htnBrain(old: Row, tickRate: number): Row {
  const { planCooldown = 0, mostTasks, nextPlanAt = 0, adoptedAt = 0, updatedAt, restsUntil } = old as Numbers;
  const { root, plan, search, repeat = false, failure = old.planless ? "noPlan" : undefined } = old;
  return {
    ...{ root, plan, search, repeat, failure, mostTasks, nextPlanAt, adoptedAt, updatedAt },
    cooldown: Math.max(0, Math.ceil(planCooldown * tickRate - 1e-6)),
    constantlyReplan: Boolean(old.constantlyReplan),
    restsUntil: tickOf(restsUntil),
    restsWhileMoving: true,
  };
}

function scheduleBrain(old: Row): Row {
  const {
    state = 0,
    idealState = 0,
    cappedThinks = 0,
    conditions = 0,
    states = ANY_STATE,
    ...numbers
  } = old as Numbers;
  const { step: index = 0, taskBegan = 0, deadline = 0, started, request } = numbers;
  const { archetype, schedule, only, failType, jumpType, background = [] } = old;
  const loan = old.loan as Row | undefined;
  return {
    ...{ archetype, only, states, conditions, state, idealState, failType, jumpType, cappedThinks },
    parentHad: loan && { activity: loan.activity, pace: loan.pace, slot: loan.slot },
    refusedUntil: old.refusedUntil ?? ASSESSED.map((name) => numbers[`refused${name}`] ?? 0),
    run: schedule && {
      schedule,
      taskBegan,
      deadline: tickOf(deadline),
      index,
      started: Boolean(started),
      background,
      request,
    },
    updatedAt: numbers.thoughtAt,
    restsUntil: tickOf(numbers.nextThinkAt),
  };
}

function childBrain({ brain, state }: Child, tickRate: number): Row {
  if (brain === "subgoals") return { ...state, idleUntil: 0 };
  if (brain === "schedules") return scheduleBrain({ ...state, ...(state.brief as Row), ...(state.numbers as Row) });
  return htnBrain(
    { ...state, root: state.compound, planCooldown: 0.45, constantlyReplan: 1, mostTasks: 100_000 },
    tickRate,
  );
}

/** Puts all brains in `brains`, in a table for each kind. */
export function upgradeBrains(state: WorldState): WorldState {
  const { htn, schedules, subgoals, guests, ...sections } = state.sections as Record<string, Row | undefined>;
  const { tickRate } = state;
  // A reload could give an NPC a second root brain. It keeps the one that comes last here.
  const stacks = new Map<number, Upgraded[]>();
  for (const row of rowsOf(htn)) if (row.root) stacks.set(row.id, [["htn", htnBrain(row, tickRate), row]]);
  for (const row of rowsOf(schedules)) if (row.archetype) stacks.set(row.id, [["schedules", scheduleBrain(row), row]]);
  for (const row of rowsOf(subgoals))
    stacks.set(row.id, [["subgoals", { ...(row.mind as Row), idleUntil: row.restsUntil ?? 0 }, row]]);
  for (const { id, chain } of rowsOf(guests))
    for (const child of chain as Child[]) stacks.get(id)?.push([child.brain, childBrain(child, tickRate), child.state]);

  const ids = [...stacks.keys()].sort((a, b) => a - b);
  const rows = new Map<string, Row[]>();
  const disabled: number[] = [];
  /** The HTN brains in the planner's queue, which held a child as the negative of its NPC's id. */
  const queued = new Map<number, [number, number][]>();
  for (const id of ids) {
    for (const [depth, [kind, { updatedAt = 0, ...brain }, old]] of (stacks.get(id) as Upgraded[]).entries()) {
      if (!rows.has(kind)) rows.set(kind, []);
      rows.get(kind)?.push({ id, depth, updatedAt, restsUntil: 0, restsWhileMoving: false, ...brain });
      const entry = depth > 0 ? -id : id;
      if (old.queued) queued.set(entry, [...(queued.get(entry) ?? []), [id, depth]]);
      if (depth === 0) disabled.push(+(kind === "htn" && !old.enabled));
    }
  }
  const kinds = Object.fromEntries(Array.from(rows, ([kind, all]) => [kind, tableOf(all)]));
  if (ids.length > 0) sections.brains = { id: ids, ...(disabled.includes(1) && { disabled }), kinds };

  const { htnQueue, blackboards } = sections;
  if (htnQueue) {
    const waiting = (htnQueue.waiting as number[]).flatMap((entry) => queued.get(entry)?.splice(0, 1) ?? []);
    sections.htnQueue = { ...htnQueue, waiting };
  }
  // The dialect's defaults follow from the root compound.
  if (blackboards)
    sections.blackboards = Object.fromEntries(Object.entries(blackboards).filter(([name]) => name !== "legacy"));
  return { ...state, sections };
}
