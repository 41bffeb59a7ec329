import { loadBaker } from "@populace/maps/baker";
import { expect, test } from "vitest";
import { box, objOf, sheet, TWO_FLOORS } from "../../../maps/src/meshes/levels.fixture.js";
import { simulateMesh } from "../simulate.fixture.js";

await loadBaker();

/** A yard with a solid block, on which a bake finds floor. */
const BLOCK = objOf(sheet([0, 0, 0], [20, 20]), box([6, 6, 0], [6, 6, 3]));
/** A shut hall, whose roof is larger than its floor. */
const HALL = objOf(sheet([0, 0, 0], [12, 12]), box([-1, -1, 3], [14, 14, 0.2]));

const spawned = (obj, spawn, world) =>
  simulateMesh(obj, { spawn: [{ proto: "Dummy", count: 30, ...spawn }], world }).simulation.summary();
const floorsOf = (entities) => [...new Set(entities.map(({ z }) => Math.round(z) + 0))].sort();

test("an area takes floor inside it on every storey that the stairs join, or on the one at its z", () => {
  const all = spawned(TWO_FLOORS, { in: [13, 4, 6, 6] });
  expect(all.filter(({ x, y }) => x < 13 || x > 19 || y < 4 || y > 10)).toEqual([]);
  expect(floorsOf(all)).toEqual([0, 3]);
  expect([0, 3].map((z) => floorsOf(spawned(TWO_FLOORS, { in: [13, 4, 6, 6], z })))).toEqual([[0], [3]]);
});

test("an area leaves out the top and the inside of a solid, though they are most of it", () => {
  const all = spawned(BLOCK, { in: [5, 5, 8, 8], count: 15 });
  expect(all.filter(({ x, y }) => x > 6 && x < 12 && y > 6 && y < 12)).toEqual([]);
});

test("an area, and a player who joins, leave out a roof that is larger than the floor", () => {
  expect(floorsOf(spawned(HALL, { in: [-1, -1, 14, 14] }))).toEqual([0]);
  expect(simulateMesh(HALL).run("join Player").reply.data.z).toBeLessThan(1);
});

test("a roof is taken if its height is named, or a portal joins it to the floor", () => {
  expect(floorsOf(spawned(BLOCK, { in: [5, 5, 8, 8], z: 3, count: 9 }))).toEqual([3]);
  const portals = [{ from: [2, 2, 0], to: [9, 9, 3] }];
  expect(floorsOf(spawned(BLOCK, { in: [5, 5, 8, 8] }, { portals }))).toEqual([0, 3]);
});

test("an area may be smaller than a body", () => {
  const [{ x, y, z }] = spawned(TWO_FLOORS, { in: [14.6, 5.6, 0.2, 0.2], z: 3, count: 1 });
  expect([x, y, z].map((part) => Math.floor(part * 2 + 0.01) / 2)).toEqual([14.5, 5.5, 3]);
});

test("a large area leaves out a roof too", () => {
  const halls = objOf(sheet([0, 0, 0], [130, 130]), box([0, 0, 3], [130, 130, 0.2]));
  const mesh = { cellSize: 1 };
  const spawn = [{ proto: "Dummy", count: 30, in: [0, 0, 130, 130] }];
  expect(floorsOf(simulateMesh(halls, { spawn, mesh }).simulation.summary())).toEqual([0]);
});
