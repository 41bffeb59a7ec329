import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import * as populace from "@populace/populace";
import { describe, expect, onTestFinished, test } from "vitest";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { Client } from "../../client/dist/index.js";

const { createSimulation, defineCommand, defineConsideration, defineMeasure, defineOperator, field, serve } = populace;
const HALL = { grids: [{ id: "hall", tiles: "............\n............" }] };
const at = (x, y = 0.5) => ({ x, y });
const doing = (operator) => `
- { type: entity, id: Npc, parent: Walker, components: [{ type: HTN, rootTask: Root }] }
- { type: htnCompound, id: Root, branches: [{ tasks: [!type:HTNPrimitiveTask { operator: ${operator} }] }] }`;

function run(simulation, seconds) {
  for (let tick = 0; tick < seconds * 30; tick++) simulation.step();
  return simulation;
}

function heard(simulation, type) {
  const events = [];
  simulation.on(type, (event) => events.push(event));
  return events;
}

test("the package exports these values and no others", () => {
  expect(Object.keys(populace).sort().join(" ")).toBe(
    "ContentError HTNComponent Health Position Steering UsageError check createPathfinder createPlanner createSimulation defineAccounts defineCommand defineComponent defineCondition defineConsideration defineDamageRule defineEvent defineListener defineMeasure defineOperator defineSightRule defineSystem field openSimulation record serve testWorlds",
  );
});

test("each example of the page prints what its comments say, and holds nothing open", () => {
  const page = manualPage("library");
  const examples = Array.from(page.matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code);
  expect(examples).toHaveLength(7);
  for (const code of examples) {
    const input = `${code.replace('"populace"', '"@populace/populace"')}\nconsole.log(process.getActiveResourcesInfo().filter((name) => !/Pipe|TTY|FSReq|CloseReq/.test(name)));`;
    const printed = execFileSync(process.execPath, ["--input-type=module"], {
      input,
      cwd: fileURLToPath(new URL("..", import.meta.url)),
    });
    expect(String(printed).trim().split("\n")).toEqual([
      ...Array.from(code.matchAll(/; \/\/ (.*)/g), ([, line]) => line),
      "[]",
    ]);
  }
});

describe("a simulation", () => {
  test("takes and gives the game's units and axes", () => {
    const space = { unitsPerTile: 10, yUp: true, origin: at(100, 200) };
    const simulation = createSimulation({ space });
    simulation.setGrid({ id: "a", tiles: ["...", "..."] });
    simulation.setGrid({ id: "b", tiles: "..+..", origin: at(200, 200) });
    simulation.setPortal("way", { from: at(125, 185), to: at(205, 195) });
    const [crossed, opened] = [heard(simulation, "crossedPortal"), heard(simulation, "opened")];
    simulation.spawn("Walker", at(105, 195), { id: 4, name: "ann", blackboard: { Home: at(115, 185) } });
    expect([simulation.command("inspect ann").data.blackboard.Home, simulation.read(4, "Home")]).toEqual([
      [1.5, 1.5],
      at(115, 185),
    ]);
    simulation.command("goto ann 14.5 0.5");
    const { velocity, facing } = run(simulation, 0.3).entity(4);
    expect([velocity.x > 10, velocity.y < 0, facing < 0]).toEqual([true, true, true]);
    run(simulation, 4);
    expect([crossed, opened]).toMatchObject([[{ entity: 4, x: 205, y: 195 }], [{ by: 4 }]]);
    expect(simulation.entity(4).x).toBeGreaterThan(239);
    simulation.setDoor(at(225, 195), { open: false, locked: true });
    expect(simulation.findPath(at(105, 195), at(245, 195))).toBeUndefined();
    simulation.setTile(at(225, 195), ".");
    expect(simulation.findPath(at(205, 195), at(245, 195))).toEqual({
      points: [at(205, 195), at(245, 195)],
      length: 40,
    });
  });

  test("turns any frames into whole ticks", () => {
    const simulation = createSimulation({ world: HALL });
    const ticks = Array.from({ length: 144 }, () => simulation.step(1 / 144));
    expect([simulation.tick, Math.max(...ticks), simulation.step(0), simulation.step(60)]).toEqual([30, 1, 0, 8]);
  });

  test.each([
    [
      (simulation) => simulation.spawn("Walker", at(Number.NaN)),
      "the x of the position of the new Walker must be a finite number, not NaN",
    ],
    [(simulation) => simulation.spawn("Walker", [1, 1]), "must be a point, as in { x: 1, y: 2 }"],
    [(simulation) => simulation.spawn("Walkr", at(1)), 'did you mean "Walker"'],
    [(simulation) => simulation.spawn("Walker", at(50)), "is on no grid"],
    [(simulation) => simulation.spawn("Walker", at(1), { id: "ann" }), "is taken"],
    [(simulation) => simulation.damage("anne", 1), 'no entity has the id "anne"; did you mean "ann"'],
    [(simulation) => simulation.damage("ann", Number.NaN), "amount: expected a finite number"],
    [(simulation) => simulation.remove(1), "no entity has the id 1"],
    [(simulation) => simulation.change("ann", { factions: ["Xenos"] }), 'did you mean "Xeno"'],
    [(simulation) => simulation.setGrid({ id: "hall", tiles: ".?" }), '"?"'],
    [(simulation) => simulation.step(Number.NaN), "must be a finite number"],
    [
      (simulation) => simulation.reload("- { type: entity, id: A, parent: Nobody, components: [{ type: HTN }] }"),
      "Nobody",
    ],
    [() => createSimulation({ world: "level.yml" }), 'call openSimulation("level.yml")'],
    [() => createSimulation({ world: new Uint8Array(9) }), "this is not a save"],
    [() => createSimulation({ definitions: [{ name: "A" }] }), "what defineOperator"],
    [() => defineOperator({ name: "SlowOperator", async update() {} }), 'return "running" from its update'],
    [() => defineOperator({ name: "A", fields: { size: 3 } }), "none of field.number()"],
  ])("refuses wrong use, and is as it was: %#", (misuse, message) => {
    const simulation = createSimulation({ world: HALL });
    simulation.spawn("Walker", at(1), { id: "ann" });
    const before = simulation.hash();
    expect(() => misuse(simulation)).toThrow(message);
    expect(simulation.hash()).toBe(before);
  });

  test("tells listeners in order, though one throws or changes the world", () => {
    const simulation = createSimulation({ world: HALL });
    const told = [];
    simulation.on("*", ({ type, entity }) => told.push(`${type} ${entity}`));
    simulation.on("died", ({ entity }) => simulation.remove(entity));
    const stop = simulation.on("damaged", () => {
      throw new Error("mine");
    });
    simulation.spawn("Dummy", at(1), { id: 9 });
    expect(() => simulation.damage(9, 100)).toThrow("mine");
    stop();
    simulation.step();
    expect(told).toEqual(["spawned 9", "damaged 9", "died 9", "removed 9"]);
  });
});

describe("a definition", () => {
  const errand = (log = []) =>
    defineOperator({
      name: "ErrandOperator",
      fields: {
        to: field.key("coordinates", { default: "Shop" }),
        gait: field.choice(["slow", "fast"], { default: "slow" }),
      },
      state: () => ({ seconds: 0 }),
      plan: ({ to }, npc) => npc.get(to) !== undefined,
      start: ({ to }, npc) => npc.moveTo(npc.get(to)),
      update({ to, gait }, npc) {
        npc.state.seconds += npc.dt;
        npc.explain(`going ${gait}`);
        if (npc.move === "moving") return "running";
        npc.emit("shopped", { seconds: npc.state.seconds });
        npc.set(to, undefined);
        return "done";
      },
      stop: (_, npc, reason) => void log.push([reason, npc.state.seconds > 0]),
    });
  const shopper = (options) => {
    const simulation = createSimulation({ world: HALL, prototypes: doing("!type:ErrandOperator {}"), ...options });
    simulation.spawn("Npc", at(0.5), { id: 1, blackboard: { Shop: at(11.5) } });
    return run(simulation, 1);
  };

  test("keeps its state across a save, and explains it", () => {
    const first = shopper({ definitions: [errand()] });
    const second = createSimulation({ world: first.save(), definitions: [errand()] });
    expect(second.why(1)).toMatch(/ErrandOperator is running with \{"seconds":0\.\d+\}: going slow/);
    const events = [first, second].map((simulation) => heard(simulation, "shopped"));
    expect(run(second, 3).hash()).toBe(run(first, 3).hash());
    expect(events).toMatchObject([[{ entity: 1, seconds: expect.closeTo(2.5, 0) }], events[0]]);
  });

  test("is stopped once, with its state, when its NPC is removed", () => {
    const log = [];
    shopper({ definitions: [errand(log)] }).remove(1);
    expect(log).toEqual([["interrupted", true]]);
  });

  test("is checked in YAML like a built-in one", () => {
    const prototypes = doing("!type:ErrandOperator { gait: fats }");
    expect(() => createSimulation({ prototypes, definitions: [errand()] })).toThrow(
      /prototypes.yml:3:\d+ error[\s\S]*did you mean "fast"/,
    );
  });

  test.each([
    [{ update: () => Promise.reject(new Error("late")) }, "a tick cannot wait"],
    [{ update: () => undefined }, 'update must return "running", "done" or "failed", not undefined'],
    [{ state: () => ({ seen: [new Set()] }) }, "state.seen.0 cannot be saved"],
    [{ start: (_, npc) => npc.moveTo(at(Number.NaN)) }, "the x of the goal of moveTo must be a finite number"],
    [{ plan: (_, npc) => npc.moveTo(at(1)) }, "only for an operator's start, update and stop"],
  ])("that is misused fails its task, and says what to do once: %#", (parts, message) => {
    const problems = [];
    const definitions = [defineOperator({ name: "ErrandOperator", ...parts })];
    run(
      shopper({ definitions, onProblem: (problem) => problem.severity === "error" && problems.push(problem.message) }),
      2,
    );
    expect(problems).toEqual([expect.stringContaining(message)]);
  });

  test("scores candidates, and measures for formulas", () => {
    const loot = { 5: 0.2, 6: 0.9 };
    const definitions = [
      defineConsideration({ name: "LootCon", score: (_, __, candidate) => loot[candidate] }),
      defineMeasure({
        name: "lootOf",
        fields: { who: field.key("entity") },
        measure: ({ who }, npc) => loot[npc.get(who)] ?? 0,
      }),
    ];
    const prototypes = `
- { type: utilityQuery, id: Richest, query: [!type:NearbyHostilesQuery {}], considerations: [!type:LootCon { curve: !type:QuadraticCurve {} }] }
- { type: entity, id: Thief, parent: Walker, components: [{ type: NpcFactionMember, factions: [Xeno] }, { type: HTN, rootTask: Rob }] }
- type: htnCompound
  id: Rob
  branches:
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:UtilityOperator { proto: Richest } }
        - !type:HTNPrimitiveTask { operator: !type:ComputeOperator { key: Haul, value: 10 * lootOf(Target) } }
        - !type:HTNPrimitiveTask { operator: !type:PauseOperator {} }`;
    const simulation = createSimulation({ world: HALL, prototypes, definitions });
    for (const id of [5, 6]) simulation.spawn("Dummy", at(id), { id });
    const thief = simulation.spawn("Thief", at(1));
    expect(["Target", "Haul"].map((key) => run(simulation, 1).read(thief, key))).toEqual([{ entity: 6 }, 9]);
  });
});

test("the debug server shows an embedded world, and can pause the game's steps", async () => {
  const smite = defineCommand({
    name: "smite",
    fields: { who: field.entity() },
    run: ({ who }, world) => world.damage(who, 30),
  });
  const simulation = createSimulation({ world: HALL, definitions: [smite] });
  const damaged = heard(simulation, "damaged");
  simulation.spawn("Wanderer", at(1), { id: 3, name: "ann" });
  const server = await serve(simulation, { port: 0 });
  const client = await Client.connect(server.url);
  onTestFinished(() => client.close());
  await new Promise((resolve) => setTimeout(resolve, 150));
  expect([simulation.tick, run(simulation, 1).tick]).toEqual([0, 30]);
  for (const line of ["pause", "smite ann"]) await client.command(line);
  expect([simulation.step(), client.mirror.tick, client.mirror.find("ann").health, damaged[0].entity]).toEqual([
    0, 30, 70, 3,
  ]);
  expect((await client.command("rewind 1")).ok).toBe(false);
  await client.command("step 2");
  await client.command("resume");
  expect([simulation.step(), simulation.tick]).toEqual([1, 33]);
  await client.command("pause");
  await server.close();
  expect(simulation.step()).toBe(1);
});
