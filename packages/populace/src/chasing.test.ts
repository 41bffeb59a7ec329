import { createSimulation, defineOperator } from "@populace/populace";
import { describe, expect, test } from "vitest";

const TILES = ["..........", "########..", "..........", "##########", ".........."].join("\n");

const BRAINS = {
  HTN: `
- { type: entity, id: Npc, parent: Walker, components: [{ type: HTN, rootTask: Chase }] }
- { type: htnCompound, id: Chase, branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:ChaseOperator {} }] }] }`,
  schedule: `
- { type: entity, id: Npc, parent: Walker, components: [{ type: Schedules, archetype: Chaser }] }
- { type: archetype, id: Chaser, rules: [{ id: always, type: Chase }] }
- { type: schedule, id: Chase, tasks: [!type:ChaseOperator {}] }`,
  subgoal: `
- { type: entity, id: Npc, parent: Walker, components: [{ type: Subgoals, role: Chaser }] }
- { type: plannerRole, id: Chaser, goals: [Chase] }
- { type: plannerGoal, id: Chase, candidates: [Chase] }
- { type: plannerAction, id: Chase, gain: 100, seconds: 20, tasks: [!type:ChaseOperator {}] }`,
};

/** Runs for 6 s an operator that calls `moveTo` in every update, and notes what `move` is straight after. */
function chase(prototypes, goalAt) {
  const [moves, events] = [[], []];
  const operator = defineOperator({
    name: "ChaseOperator",
    update(_, npc) {
      npc.moveTo(goalAt(npc.time));
      moves.push(npc.move);
      return "running";
    },
  });
  const simulation = createSimulation({ world: { grids: [{ tiles: TILES }] }, prototypes, definitions: [operator] });
  simulation.spawn("Npc", { x: 0.5, y: 0.5 }, { id: "npc" });
  for (const type of ["arrived", "moveFailed"]) simulation.on(type, () => events.push(type));
  while (simulation.time < 6) simulation.step();
  const { x, y } = simulation.entity("npc");
  const goal = goalAt(6);
  return { moves, events, away: Math.hypot(goal.x - x, goal.y - y) };
}

describe.each(Object.entries(BRAINS))("`moveTo` in every update of a %s task", (_, prototypes) => {
  test("goes round a wall, arrives once, and says so", () => {
    const { moves, events, away } = chase(prototypes, () => ({ x: 1.5, y: 2.5 }));
    expect([away <= 0.5, events, moves.at(-1)]).toEqual([true, ["arrived"], "arrived"]);
  });

  test.each([
    ["drifts", (time) => ({ x: 2.5 + Math.sin(time), y: 2.5 }), 0.8],
    ["jumps", (time) => ({ x: 1.5 + 2 * (Math.round(time * 30) % 2), y: 2.5 }), 2.6],
  ])("catches a goal that %s", (_, goalAt, near) => {
    const { events, away } = chase(prototypes, goalAt);
    expect(away).toBeLessThan(near);
    expect(events).not.toContain("moveFailed");
  });

  test("learns that a moving goal is unreachable", () => {
    expect(chase(prototypes, (time) => ({ x: 1 + time, y: 4.5 })).moves).toContain("unreachable");
  });
});
