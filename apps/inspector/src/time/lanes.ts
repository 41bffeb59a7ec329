import type { WorldEvent } from "@populace/client";
import { shortName } from "../npc/formatting.js";

export const LANES = ["State", "Plan", "Schedule", "Goal", "Action", "Task", "Events"] as const;
type LaneName = (typeof LANES)[number];

/** A stretch of time or, in the lane of events, a moment. */
export interface Entry {
  readonly from: number;
  /** Undefined while it lasts. */
  to?: number;
  readonly label: string;
  detail: string;
  isBad?: boolean;
}

export type Lanes = Record<LaneName, Entry[]>;

/** The lanes of a child brain, by the operator that runs it. */
const CHILD_LANES: Readonly<Record<string, readonly LaneName[]>> = {
  RunCompoundOperator: ["Plan"],
  RunScheduleOperator: ["Schedule", "State"],
  PursueGoalOperator: ["Action", "Goal"],
};
const BAD = new Set(["taskFailed", "planFailed", "flagged", "error", "damaged", "critical", "died"]);
const ENDINGS: ReadonlySet<string> = new Set(["critical", "died", "removed", "slept"]);

function detailOf({ tick: _tick, type: _type, entity: _entity, name: _name, ...fields }: WorldEvent): string {
  return Object.entries(fields)
    .flatMap(([field, value]) =>
      value === null ? [] : `${field} ${typeof value === "number" ? +value.toFixed(2) : value}`,
    )
    .join(", ");
}

/** Turns one NPC's events, which say only when things began, into spans of what it was doing. */
export function lanesOf(events: readonly WorldEvent[]): Lanes {
  const lanes = Object.fromEntries(LANES.map((name) => [name, [] as Entry[]])) as Lanes;
  /** The lane of the latest decision, and for each lane those of the child brains that it has started. */
  let decider: LaneName = "Plan";
  const children = new Map<LaneName, readonly LaneName[]>();

  function end(lane: LaneName, tick: number): void {
    const last = lanes[lane].at(-1);
    if (last) last.to ??= tick;
    const own = children.get(lane) ?? [];
    children.delete(lane);
    for (const child of own) end(child, tick);
  }
  function begin(lane: LaneName, event: WorldEvent, label: string): void {
    end(lane, event.tick);
    lanes[lane].push({ from: event.tick, label, detail: detailOf(event) });
  }
  function beginIfChanged(lane: LaneName, event: WorldEvent, label: string): void {
    const last = lanes[lane].at(-1);
    if (last?.label !== label || last.to !== undefined) begin(lane, event, label);
  }
  function decide(lane: LaneName, event: WorldEvent, label: string): void {
    decider = lane;
    end("Task", event.tick);
    begin(lane, event, label);
  }
  function started(event: WorldEvent): void {
    const task = String(event.task);
    if (event.instant)
      lanes.Events.push({ from: event.tick, to: event.tick, label: shortName(task), detail: "in passing" });
    else if ("state" in event) {
      beginIfChanged("State", event, String(event.state));
      decide("Schedule", event, task);
    } else if ("goal" in event) {
      beginIfChanged("Goal", event, String(event.goal));
      decide("Action", event, task);
    } else {
      begin("Task", event, shortName(task));
      if (CHILD_LANES[task] && !CHILD_LANES[task].includes(decider)) children.set(decider, CHILD_LANES[task]);
    }
  }
  function addEvent(event: WorldEvent): void {
    const { tick, type } = event;
    lanes.Events.push({ from: tick, to: tick, label: type, detail: detailOf(event), isBad: BAD.has(type) });
    const task = lanes.Task.at(-1);
    if (type === "taskFailed" && task && task.to === undefined && task.label === shortName(String(event.task)))
      Object.assign(task, { to: tick, isBad: true, detail: `failed: ${event.reason}` });
    if (type === "goal" && event.state !== "requested" && event.goal === lanes.Goal.at(-1)?.label)
      for (const lane of ["Goal", "Action"] as const) end(lane, tick);
    if (ENDINGS.has(type)) for (const lane of LANES) end(lane, tick);
  }

  for (const event of events) {
    if (event.type === "plan") decide("Plan", event, `${event.root} [${event.traversal}]`);
    else if (event.type === "task") started(event);
    else if (event.type === "stateChanged") beginIfChanged("State", event, String(event.to));
    else addEvent(event);
  }
  return lanes;
}
