import { loadBaker } from "@populace/maps/baker";
import { createPathfinder, createSimulation, defineEvent, defineOperator, field, UsageError } from "@populace/populace";
import { addEntity, createWorld } from "bitecs";
import { describe, expect, test } from "vitest";
import { TWO_FLOORS } from "../../maps/src/meshes/levels.fixture.js";

const HOUSE = {
  grids: [
    { id: "ground", tiles: "........\n..#.....\n........" },
    { id: "upstairs", origin: [0, 0, 3], tiles: "....\n....\n.+.." },
  ],
  portals: [{ id: "stairs", from: [7.5, 0.5], to: [3.5, 0.5, 3] }],
};
const AMBIGUOUS = "there are floors at z = 0, 3";
const runs = (operator) => `
  - { type: entity, id: Actor, parent: Walker, components: [{ type: HTN, rootTask: Act }] }
  - { type: htnCompound, id: Act, branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:${operator} {} }] }] }`;

function stepUntil(simulation, condition) {
  while (!condition() && simulation.time < 20) simulation.step();
  expect(condition()).toBe(true);
}

/** Each engine's name for our point (x, y, z), written out by hand. */
const ENGINES = [
  ["plain", {}, (x, y, z) => ({ x, y, z })],
  ["Godot and three.js", { up: "y" }, (x, y, z) => ({ x, y: z, z: y })],
  ["Unity", { up: "y", flip: "x" }, (x, y, z) => ({ x: 0 - x, y: z, z: y })],
  ["Unreal", { up: "z", unitsPerTile: 128 }, (x, y, z) => ({ x: 128 * x, y: 128 * y, z: 128 * z })],
  ["Blender", { up: "z", flip: "y" }, (x, y, z) => ({ x, y: 0 - y, z })],
  [
    "moved",
    { up: "y", flip: "z", origin: { x: 1, y: 20, z: 300 } },
    (x, y, z) => ({ x: 1 + x, y: 20 + z, z: 300 - y }),
  ],
];

describe.each(ENGINES)("in the axes of %s", (_, space, at) => {
  const [up, across] = space.up === "y" ? ["y", "z"] : ["z", "y"];

  test("points go in and come out with their heights", () => {
    const simulation = createSimulation({ world: HOUSE, space });
    simulation.spawn("Walker", at(1.5, 0.5, 3.25), { id: "ann", blackboard: { Home: at(0.5, 1.5, 2.5) } });
    expect(simulation.command("inspect ann").data).toMatchObject({ x: 1.5, y: 0.5, z: 3, grid: "upstairs" });
    expect(simulation.entity("ann")).toMatchObject(at(1.5, 0.5, 3));
    expect(simulation.read("ann", "Home")).toEqual(at(0.5, 1.5, 3));
    simulation.change("ann", { position: at(1.5, 0.5, 0) });
    expect(simulation.entity("ann")).toMatchObject(at(1.5, 0.5, 0));
    expect(() => simulation.change("ann", { position: { ...at(1.5, 0.5, 0), [up]: undefined } })).toThrow(AMBIGUOUS);
  });

  test("a link is set, found, told of and removed in the game's axes", () => {
    const world = { grids: HOUSE.grids };
    const [foot, top] = [at(4.5, 0.5, 0), at(3.5, 0.5, 3)];
    const simulation = createSimulation({ world, space });
    for (const map of [createPathfinder({ world, space }), simulation]) {
      const trip = (can) => map.findPath(at(6.5, 0.5, 0), at(0.5, 0.5, 3), { can });
      map.setLink("up", { from: foot, to: top, needs: "climb", seconds: 1 });
      expect(() => map.setLink("up", { needs: "wings" })).toThrow(UsageError);
      expect(trip([])).toBeUndefined();
      expect(trip(["climb"])).toMatchObject({
        points: [at(6.5, 0.5, 0), foot, top, at(0.5, 0.5, 3)],
        links: [{ id: "up", kind: "ladder", seconds: 1, at: 1 }],
      });
      map.removeLink("up");
      expect(trip(["climb"])).toBeUndefined();
    }
    const events = [];
    simulation.on("enteredLink", (event) => events.push(event));
    simulation.setLink("up", { from: foot, to: top });
    simulation.spawn("Walker", at(6.5, 0.5, 0), { id: "ann" });
    simulation.command("goto ann 0.5 0.5 3");
    stepUntil(simulation, () => events.length > 0);
    expect(events).toMatchObject([{ entity: "ann", fromX: foot.x, fromY: foot.y, fromZ: foot.z, ...top }]);
  });

  test("a simulation and a pathfinder find the same path upstairs", () => {
    const points = [at(1.5, 0.5, 0), at(7.5, 0.5, 0), at(3.5, 0.5, 3), at(1.5, 0.5, 3)];
    for (const map of [createSimulation({ world: HOUSE, space }), createPathfinder({ world: HOUSE, space })]) {
      expect(map.findPath(at(1.5, 0.5, 0), at(1.5, 0.5, 3.5)).points).toEqual(points);
      map.setTile(at(2.5, 0.5, 3), "#");
      map.setTile(at(2.5, 1.5, 3), "#");
      map.setDoor(at(1.5, 2.5, 3), { locked: true });
      expect(map.findPath(at(1.5, 0.5, 0), at(1.5, 0.5, 3))).toBeUndefined();
      map.setGrid({ id: "attic", origin: at(0, 0, 6), tiles: ".." });
      map.setPortal("hatch", { from: at(0.5, 0.5, 0), to: at(0.5, 0.5, 6) });
      expect(map.findPath(at(1.5, 0.5, 0), at(1.5, 0.5, 6)).points.at(-1)).toEqual(at(1.5, 0.5, 6));
    }
  });

  test("a body faces along its velocity, which is the way that it moves", () => {
    const simulation = createSimulation({ world: HOUSE, space });
    simulation.spawn("Walker", at(4.5, 0.5, 0), { id: "ann" });
    simulation.command("goto ann 7.5 2.5");
    for (let tick = 0; tick < 15; tick++) simulation.step();
    const before = simulation.entity("ann");
    simulation.step();
    const now = simulation.entity("ann");
    for (const axis of ["x", across]) expect(now.velocity[axis]).toBeCloseTo((now[axis] - before[axis]) * 30);
    expect(now.facing).toBeCloseTo(Math.atan2(now.velocity[across], now.velocity.x), 1);
    simulation.change("ann", { facing: 1 });
    expect(simulation.entity("ann").facing).toBeCloseTo(1);
  });

  test("an operator's moves and events have heights", () => {
    const reached = defineEvent({
      name: "reached",
      fields: { x: field.number(), y: field.number(), z: field.number() },
    });
    const climb = defineOperator({
      name: "ClimbOperator",
      update(_, npc) {
        npc.moveTo(at(0.5, 0.5, 3));
        if (npc.move === "arrived") npc.emit(reached, { ...at(0.5, 0.5, 0), [up]: npc.position[up] });
        return "running";
      },
    });
    const simulation = createSimulation({
      world: HOUSE,
      space,
      definitions: [climb, reached],
      prototypes: runs(climb.name),
    });
    const events = [];
    for (const type of ["reached", "crossedPortal"]) simulation.on(type, (event) => events.push(event));
    simulation.spawn("Actor", at(0.5, 0.5, 0));
    stepUntil(simulation, () => events.length >= 2);
    expect(events.slice(0, 2)).toMatchObject([at(3.5, 0.5, 3), at(0.5, 0.5, 3)]);
  });

  test("a game's stores follow an NPC upstairs, and keep the height of a mirror's jump", () => {
    const simulation = createSimulation({ world: HOUSE, space });
    const [world, position] = [createWorld(), { x: [], y: [], z: [] }];
    const npcs = simulation.attach(world, { position });
    const put = (entity, point) => {
      for (const axis of "xyz") position[axis][entity] = point[axis];
    };
    const [npc, hero] = [addEntity(world), addEntity(world)];
    put(npc, at(0.5, 0.5, 0));
    put(hero, at(0.5, 1.5, 0));
    npcs.spawn(npc, "Walker", { name: "ann" });
    npcs.mirror(hero);
    simulation.command("goto ann 0.5 0.5 3");
    stepUntil(simulation, () => position[up][npc] === at(0, 0, 3)[up]);
    for (const [height, floor] of [
      [1, 0],
      [3.5, 3],
      [9, 3],
    ]) {
      put(hero, at(0.5, 1.5, height));
      simulation.step();
      expect([simulation.entity(hero)[up], position[up][hero]]).toEqual([at(0, 0, floor)[up], at(0, 0, height)[up]]);
    }
  });
});

test("a point that means no one floor is refused by every method", () => {
  const simulation = createSimulation({ world: HOUSE });
  const pathfinder = createPathfinder({ world: HOUSE });
  const [stacked, clear] = [
    { x: 1.5, y: 0.5 },
    { x: 6.5, y: 0.5 },
  ];
  simulation.spawn("Walker", clear, { id: "ann" });
  const hash = simulation.hash();
  for (const call of [
    () => simulation.spawn("Walker", stacked),
    () => simulation.spawn("Player", stacked, { mirror: true }),
    () => simulation.change("ann", { position: stacked }),
    () => simulation.change("ann", { health: 5, blackboard: { Home: stacked } }),
    () => simulation.sound("Combat", stacked, 3),
    () => simulation.raycast(clear, stacked),
    ...[simulation, pathfinder].flatMap((map) => [
      () => map.findPath(stacked, clear),
      () => map.findPath(clear, stacked),
      () => map.setTile(stacked, "#"),
      () => map.setDoor(stacked, { open: true }),
      () => map.setPortal("lift", { from: stacked, to: clear }),
    ]),
  ]) {
    expect(call, String(call)).toThrow(UsageError);
    expect(call, String(call)).toThrow(AMBIGUOUS);
  }
  expect(simulation.hash()).toBe(hash);
});

test("a ray is stopped by the walls of its own storey", () => {
  const simulation = createSimulation({ world: HOUSE });
  const cast = (z) => simulation.raycast({ x: 0.5, y: 1.5, z }, { x: 3.5, y: 1.5, z });
  expect([cast(0), cast(3)]).toEqual([{ x: 2, y: 1.5, z: 0 }, undefined]);
});

test("on a mesh, a game that moves its NPC only along the ground is led up the stairs, and finds paths with heights", async () => {
  await loadBaker();
  const simulation = createSimulation({
    world: { meshes: [{ file: "level.obj" }] },
    files: { "level.obj": TWO_FLOORS },
    space: { up: "y" },
    owns: { movement: true },
  });
  const [below, above] = [0, 3].map((y) => ({ x: 16, y, z: 8 }));
  const { points } = simulation.findPath(below, above);
  expect([points[0].y, points.at(-1).y]).toEqual([expect.closeTo(0, 0), expect.closeTo(3, 0)]);
  expect(Math.min(...points.map(({ x }) => x))).toBeLessThan(7);

  const [world, position, velocity] = [createWorld(), { x: [], z: [] }, { x: [], z: [] }];
  const entity = addEntity(world);
  [position.x[entity], position.z[entity]] = [3, 8];
  simulation.attach(world, { position, velocity }).spawn(entity, "Walker", { name: "ann" });
  let hasArrived = false;
  simulation.on("arrived", () => (hasArrived = true));
  simulation.command("goto ann 16 8 3");
  stepUntil(simulation, () => {
    for (const axis of "xz") position[axis][entity] += (velocity[axis][entity] ?? 0) / 30;
    return hasArrived;
  });
  expect(simulation.entity(entity)).toMatchObject({ x: expect.closeTo(16, -0.2), y: expect.closeTo(3, 0) });
});

test("on a flat map, a 2D game's points have no z, and a z is not dropped", () => {
  const map = createPathfinder({ tiles: "...." });
  const [from, to] = [
    { x: 0.5, y: 0.5 },
    { x: 3.5, y: 0.5 },
  ];
  expect(map.findPath(from, to).points).toStrictEqual([from, to]);
  expect(map.findPath(from, { ...to, z: 1 }).points.at(-1)).toEqual({ ...to, z: 0 });
  expect(() => map.findPath(from, { ...to, z: 3 })).toThrow("(3.5, 0.5, 3) has no floor within 2 m");
});

test.each([
  [{ up: "x" }, 'up must be "y" or "z", not x'],
  [{ up: "y", flip: "y" }, 'flip must be an axis along the ground, "x" or "z", not y'],
  [{ up: "y", yUp: true }, "yUp flips the y of a 2D game"],
  [{ up: "y", origin: { x: 0, y: 0 } }, "origin.z"],
])("the space %j is refused", (space, message) => expect(() => createSimulation({ space })).toThrow(message));

test("where y is up, a point needs its z", () => {
  const simulation = createSimulation({ world: HOUSE, space: { up: "y" } });
  expect(() => simulation.spawn("Walker", { x: 6.5, y: 0.5 })).toThrow("the z of the position of the new Walker");
  expect(simulation.entity(simulation.spawn("Walker", { x: 6.5, z: 0.5 }))).toMatchObject({ x: 6.5, y: 0, z: 0.5 });
});
