import { expect, test } from "vitest";
import { simulate } from "../simulate.fixture.js";

const SIDE = 160;
const yaml = "- { type: entity, id: Drowsy, parent: Dummy, components: [{ type: Sleeper }] }";

/** Where they stand on a large map, which has floor wherever `isFloor` says. */
function scatter(isFloor, spawn) {
  const span = Array.from({ length: SIDE }, (_, at) => at);
  const picture = span.map((y) => span.map((x) => (isFloor(x, y) ? "." : "#")).join("")).join("\n");
  return simulate(picture, { yaml, world: { spawn } }).simulation.summary();
}

const tilesOf = (entities) => new Set(entities.map(({ x, y }) => `${Math.floor(x)} ${Math.floor(y)}`));

test("in large areas, each spawn gets a floor tile of its own, evenly over the area and never outside it", () => {
  const spawn = { proto: "Dummy", count: 1000, in: [10, 10, 140, 140] };
  const all = scatter((x) => x % 2 === 0, [spawn, spawn]);
  expect(tilesOf(all).size).toBe(2000);
  expect(all.filter(({ x, y }) => x % 2 !== 0.5 || Math.min(x, y) < 10 || Math.max(x, y) > 150)).toEqual([]);
  for (const quarter of [0, 1, 2, 3]) {
    const { length } = all.filter(({ x, y }) => +(x > 80) + 2 * +(y > 80) === quarter);
    expect(Math.abs(length - 500)).toBeLessThan(80);
  }
});

test("the last free tiles of a large area are found, however few they are", () => {
  const all = scatter((x, y) => x % 16 === 0 && y % 16 === 0, [{ proto: "Dummy", count: 100, in: [0, 0, SIDE, SIDE] }]);
  expect(tilesOf(all).size).toBe(100);
});

test("sleepers with ids that are close stand close", () => {
  const all = scatter(() => true, [{ proto: "Drowsy", count: 1000, in: [0, 0, SIDE, SIDE] }]);
  const gaps = all.slice(1).map(({ x, y }, at) => Math.hypot(x - all[at].x, y - all[at].y));
  expect(gaps.filter((gap) => gap > 25).length).toBeLessThan(20);
});
