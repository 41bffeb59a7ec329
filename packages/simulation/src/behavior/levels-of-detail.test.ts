import { SpatialIndex } from "@populace/core";
import { expect, test } from "vitest";
import { room, simulate } from "../simulate.fixture.js";

const yaml = `
- type: entity
  id: Drowsy
  parent: Wanderer
  components: [{ type: Sleeper, slowBeyond: 20, sleepBeyond: 40 }]
- type: entity
  id: Player
  parent: Walker
  components: [{ type: Observer }]
- type: htnCompound
  id: Clock
  branches:
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:SetFloatOperator { targetKey: Left, amount: 1000 } }
        - !type:HTNPrimitiveTask { operator: !type:WaitOperator { key: Left } }
- type: entity
  id: Timer
  parent: Drowsy
  components: [{ type: HTN, rootTask: Clock }]
`;

function field(...spawn) {
  return simulate(room(200, 30), {
    yaml,
    world: { spawn: [{ proto: "Player", name: "player", at: [2.5, 15.5] }, ...spawn] },
  });
}

const timers = [10, 30, 100].map((x) => ({ proto: "Timer", name: `at${x}`, at: [x + 0.5, 5.5] }));
const details = (sim) => timers.map(({ name }) => sim.inspect(name).detail);

test("detail falls with distance from the nearest observer, and follows it as it moves", () => {
  const sim = field(...timers).after(1);
  expect(details(sim)).toEqual(["full", "slow", "asleep"]);
  expect(details(sim.run("goto player 68 15").after(20))).toEqual(["asleep", "slow", "slow"]);
  expect(details(sim.run("observer player off").run("observer at100 on").after(3))).toEqual([
    "asleep",
    "asleep",
    "full",
  ]);
  expect(sim.events("slept", "at10")).toHaveLength(1);
  expect(sim.events("woke", "at100")).toHaveLength(1);
});

test("one that thinks less often is given its true elapsed time", () => {
  const sim = field(...timers).after(2);
  const left = (name) => sim.inspect(name).blackboard.Left;
  const before = left("at30");
  const seen = new Set();
  sim.after(10, () => seen.add(left("at30")));
  expect(before - left("at30")).toBeCloseTo(10, 6);
  expect(seen.size).toBeLessThanOrEqual(21);
});

test("2,000 sleepers far from any observer neither think, move nor raise an event, and drawing them wakes none", () => {
  const sim = field({ proto: "Drowsy", count: 2000, in: [60, 1, 140, 30] });
  const before = sim.simulation.summary();
  sim.after(5, () => sim.world.tick % 50 || sim.simulation.draw("showhtn", 0, [60, 0, 140, 30]));
  expect(sim.simulation.summary()).toEqual(before);
  expect([sim.log, sim.simulation.stats().htn.searches]).toEqual([[], 0]);
  expect(sim.simulation.stats().detail).toEqual({ observers: 1, full: 0, slow: 0, asleep: 2000 });
});

test("in a sleeping multitude, each is still solid, seen, pushed aside by a new wall, ordered about and woken", () => {
  const prey =
    "- { type: entity, id: Prey, parent: Drowsy, components: [{ type: NpcFactionMember, factions: [Passive] }] }";
  const named = ["post", "walled", "sent"].map((name, index) => ({
    proto: "Drowsy",
    name,
    at: [70.5, 5.5 + 5 * index],
  }));
  const spawn = [
    ...named,
    { proto: "Prey", name: "prey", at: [70.5, 25.5] },
    { proto: "Drowsy", count: 200, in: [120, 1, 70, 30] },
  ];
  const sim = simulate(room(200, 30), { yaml: `${yaml}${prey}`, world: { spawn } }).after(1);
  expect(sim.world.use(SpatialIndex).awake()).toHaveLength(0);
  sim
    .run("spawn Walker 66.5 5.5 ann")
    .run("goto ann 74.5 5.5")
    .run("spawn Turret 64.5 25.5")
    .run("goto sent 75.5 15.5");
  sim.run("tile 70 10 #").after(3, () => expect(sim.distance("ann", "post")).toBeGreaterThan(0.6));
  expect([sim.outcomes("ann"), sim.outcomes("sent")]).toEqual([["arrived"], ["arrived"]]);
  expect(sim.entity("prey").health).toBeLessThan(100);
  expect(sim.distance("walled", [70.5, 10.5])).toBeGreaterThan(0.8);
  sim.run("despawn 10").run("spawn Player 155.5 15.5").after(1);
  expect(sim.simulation.stats().detail.asleep).toBe(3);
});

test("damage wakes a sleeper at once, and it sleeps again when left alone", () => {
  const sim = field({ proto: "Drowsy", name: "far", at: [150.5, 15.5] }).after(1);
  expect(sim.run("damage far 1").after(0.2).entity("far").task).toBe("MoveToOperator");
  const rest = sim.after(12).entity("far");
  expect([rest.task, sim.inspect("far").detail]).toEqual([null, "asleep"]);
  expect(sim.after(3).entity("far")).toEqual(rest);
});

test("a sleeper still carries out an order, and an NPC that did not opt in never sleeps", () => {
  const sim = field(
    { proto: "Drowsy", name: "far", at: [150.5, 15.5] },
    { proto: "Wanderer", name: "restless", at: [100.5, 15.5] },
  );
  sim.run("goto far 160 15").after(10);
  expect([sim.outcomes("far"), sim.outcomes("restless").length > 0]).toEqual([["arrived"], true]);
});

test("stats gives the cost of each operator that has run, and none for those that have not", () => {
  const sim = field({ proto: "Wanderer", count: 100, in: [1, 1, 100, 30] }).after(5);
  const operators = Object.keys(sim.simulation.stats().operatorMs);
  expect(operators).toEqual(expect.arrayContaining(["UtilityOperator", "WaitOperator", "MoveToOperator"]));
  expect(operators).not.toContain("MeleeOperator");
});
