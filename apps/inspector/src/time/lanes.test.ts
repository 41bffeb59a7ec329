import { expect, test } from "vitest";
import { lanesOf } from "./lanes.js";

const spans = (lane) => lane.map(({ label, from, to }) => `${label} ${from}-${to ?? ""}`);

test("a child brain's lanes end with its parent's plan, and all of them with a death", () => {
  const lanes = lanesOf([
    { tick: 1, type: "plan", root: "Duty", traversal: "1" },
    { tick: 1, type: "task", task: "RunScheduleOperator" },
    { tick: 2, type: "task", task: "Chase", state: "Combat" },
    { tick: 2, type: "task", task: "MoveToOperator" },
    { tick: 3, type: "task", task: "ForgetOperator", instant: true },
    { tick: 5, type: "taskFailed", task: "MoveToOperator", reason: "blocked" },
    { tick: 6, type: "task", task: "Stand", state: "Combat" },
    { tick: 9, type: "plan", root: "Duty", traversal: "4" },
    { tick: 12, type: "died" },
  ]);
  expect([lanes.Plan, lanes.State, lanes.Schedule].map(spans)).toEqual([
    ["Duty [1] 1-9", "Duty [4] 9-12"],
    ["Combat 2-9"],
    ["Chase 2-6", "Stand 6-9"],
  ]);
  expect(lanes.Task[1]).toMatchObject({ label: "MoveTo", to: 5, isBad: true, detail: "failed: blocked" });
});
