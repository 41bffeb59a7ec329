import { query } from "bitecs";
import { expect, test } from "vitest";
import {
  createSimulation,
  defineCommand,
  defineCondition,
  defineConsideration,
  defineEvent,
  defineOperator,
  field,
  Health,
  HTNComponent,
  Position,
  Steering,
} from "./index.js";

const TILES = "....#...\n....#...\n........";

/** The entity `caster` runs these tasks once. A tile is 10 of the game's units. */
function casting(tasks, definitions, more = "") {
  const problems = [];
  const prototypes = `
- { type: entity, id: Caster, parent: Walker, components: [{ type: HTN, rootTask: Cast }] }
- type: htnCompound
  id: Cast
  branches:
    - tasks: [${[...tasks, "PauseOperator {}"].map((task) => `!type:HTNPrimitiveTask { operator: !type:${task} }`)}]
${more}`;
  const options = { prototypes, definitions, space: { unitsPerTile: 10 }, onProblem: (each) => problems.push(each) };
  const simulation = createSimulation({ world: { grids: [{ tiles: TILES }] }, ...options });
  simulation.spawn("Caster", { x: 25, y: 5 }, { id: "caster" });
  simulation.spawn("Dummy", { x: 5, y: 5 }, { id: 7 });
  simulation.spawn("Dummy", { x: 55, y: 5 }, { id: "behindWall" });
  const run = (ticks = 5) => {
    for (let i = 0; i < ticks; i++) simulation.step();
  };
  return { simulation, problems, options, run };
}

test("an operator finds who is near and in sight, hurts, heals, spawns and makes a sound, in the game's terms", () => {
  const seen = [];
  const nova = defineOperator({
    name: "NovaOperator",
    start(_, { id, position, simulation }) {
      seen.push(
        simulation.near(id, 25),
        simulation.near(id, 35),
        simulation.findPath(position, { x: 55, y: 5 }).length,
      );
      for (const other of simulation.near(id, 35)) if (simulation.canSee(id, other)) simulation.damage(other, 30, id);
      simulation.heal(7, 5, id);
      simulation.spawn("Dummy", { x: 75, y: 25 }, { id: "summoned" });
      simulation.sound("Combat", position, 50, { by: id });
      seen.push(simulation.entity(7).health);
    },
  });
  const { simulation, problems, run } = casting(["NovaOperator {}"], [nova]);
  const events = [];
  simulation.on("*", ({ type, entity, by }) => /damaged|healed/.test(type) && events.push([type, entity, by]));
  run();
  expect(seen).toEqual([[7], [7, "behindWall"], expect.toSatisfy((length) => length > 45 && length < 70), 100]);
  expect([7, "behindWall", "summoned"].map((id) => simulation.entity(id).health)).toEqual([75, 100, 100]);
  expect(events).toEqual([
    ["damaged", 7, "caster"],
    ["healed", 7, "caster"],
  ]);
  expect(problems).toEqual([]);
});

test("an operator may remove its own NPC, and a change that can no longer be made is reported", () => {
  const vanish = defineOperator({
    name: "VanishOperator",
    start(_, { id, simulation }) {
      simulation.remove(id);
      simulation.damage(id, 1);
    },
  });
  const { simulation, problems, run } = casting(["VanishOperator {}"], [vanish]);
  run();
  expect(simulation.entity("caster")).toBeUndefined();
  expect(problems).toMatchObject([{ message: expect.stringContaining('was not made: no entity has the id "caster"') }]);
});

test("a plan may not change the world", () => {
  const cheat = defineOperator({ name: "CheatOperator", plan: (_, npc) => npc.simulation.damage(7, 10) ?? true });
  const { simulation, problems, run } = casting(["CheatOperator {}"], [cheat]);
  run();
  expect(simulation.entity(7).health).toBe(100);
  expect(problems[0].message).toContain("changing the world is only for an operator's start, update and stop");
});

test("two fields may name one key, as an entity and as a place", () => {
  const got = [];
  const look = defineOperator({
    name: "LookOperator",
    fields: { who: field.key("entity", { default: "Target" }), where: field.key("coordinates", { default: "Target" }) },
    start: ({ who, where }, npc) => got.push(npc.get(who), npc.get(where), npc.blackboard.point(where)),
  });
  const { simulation, run } = casting(["LookOperator {}"], [look]);
  simulation.change("caster", { blackboard: { Target: { entity: 7 } } });
  run();
  expect(got).toMatchObject([7, { x: 5, y: 5 }, { x: 0.5, y: 0.5 }]);
});

test("definitions are given the components that they use, each world its own", () => {
  const weakest = defineConsideration({
    name: "WeakCon",
    uses: { vitals: Health },
    score: ({ vitals }, { candidate }) => 1 - vitals.health[candidate] / 101,
  });
  const total = defineCommand({
    name: "total",
    readOnly: true,
    uses: { vitals: Health },
    run: ({ vitals }) => String(vitals.members().reduce((sum, eid) => sum + vitals.health[eid], 0)),
  });
  const utility = `
- type: utilityQuery
  id: Weakest
  query: [!type:ComponentQuery { components: [{ type: Health }] }]
  considerations: [!type:WeakCon { curve: !type:QuadraticCurve {} }]`;
  const tasks = ["PauseOperator { seconds: 0 }", "UtilityOperator { proto: Weakest }"];
  const worlds = [7, "behindWall"].map((hurt, index) => {
    const world = casting(tasks, [weakest, total], utility);
    world.simulation.damage(hurt, 10 + index);
    return world;
  });
  for (const { run } of worlds) run(10);
  expect(
    worlds.map(({ simulation }) => [simulation.read("caster", "Target"), simulation.command("total").text]),
  ).toEqual([
    [{ entity: 7 }, "290"],
    [{ entity: "behindWall" }, "289"],
  ]);
});

test("a game queries the simulation's bitECS world for the main components", () => {
  const { simulation, run } = casting([], []);
  const [position, health, htn, steering] = [Position, Health, HTNComponent, Steering].map((each) =>
    simulation.use(each),
  );
  const ids = (...components) => Array.from(query(simulation.ecs, components), (eid) => simulation.idOf(eid));
  simulation.damage(7, 40);
  expect([ids(position, health), ids(htn), ids(steering)]).toEqual([["caster", 7, "behindWall"], ["caster"], []]);
  expect([position.x[simulation.eidOf("caster")], health.health[simulation.eidOf(7)]]).toEqual([2.5, 60]);
  simulation.command("goto caster 7.5 2.5");
  run();
  expect(ids(steering, htn)).toEqual(["caster"]);
  simulation.remove("caster");
  expect([ids(htn), simulation.eidOf("caster")]).toEqual([[], 0]);
});

const cursed = defineEvent({ name: "cursed", fields: { victim: field.entity(), power: field.number({ min: 1 }) } });
const curse = defineOperator({
  name: "CurseOperator",
  fields: { power: field.number() },
  start: ({ power }, npc) => npc.emit(cursed, { victim: 7, power }),
});

test("a declared event names entities by the game's ids", () => {
  const { simulation, run } = casting(["CurseOperator { power: 3 }"], [cursed, curse]);
  const heard = [];
  simulation.on(cursed, (event) => heard.push(event));
  run();
  expect(heard).toMatchObject([{ type: "cursed", entity: "caster", victim: 7, power: 3 }]);
  expect(() => simulation.on("cursedd", () => {})).toThrow('"cursed"');
});

test.each([
  [0, [cursed, curse], "the power of the event cursed cannot be 0"],
  [1, [curse], "the event cursed must be among the definitions"],
])("an event of power %i is refused", (power, definitions, message) => {
  const { problems, run } = casting([`CurseOperator { power: ${power} }`], definitions);
  run();
  expect(problems[0].message).toContain(message);
});

test.each([
  [() => casting([], [defineEvent({ name: "died" })]), "a built-in event is called died"],
  [() => defineEvent({ name: "a", fields: { tick: field.number() } }), "every event has a field called tick"],
  [() => defineCondition({ name: "A", uses: { health: 3 }, test: () => true }), "must be a store"],
  [() => casting([], [{ family: "operator", name: "A" }]), "from this copy of populace"],
])("wrong definition %#", (make, message) => expect(make).toThrow(message));
