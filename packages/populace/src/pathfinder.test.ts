import { createPathfinder, createSimulation, UsageError } from "@populace/populace";
import fc from "fast-check";
import { expect, test } from "vitest";

const legend = {
  A: "SecurityAirlock",
  "|": "Partition",
  n: "WindoorNorth",
  s: "WindoorSouth",
  e: ["WindoorEast", "Table"],
  "🚪": "WindoorWest",
  m: "Mud",
  "=": "Water",
  "^": "Lava",
  d: ["Mud", "Door"],
};
const tile = fc.constantFrom(..."....................##~+LLwt_", ...Object.keys(legend));
const tiles = fc.array(
  fc.array(tile, { minLength: 5, maxLength: 6 }).map((row) => row.join("")),
  { minLength: 3, maxLength: 3 },
);
const space = { unitsPerTile: 16, yUp: true };
const point = fc
  .tuple(fc.integer({ min: 0, max: 9 }), fc.integer({ min: 0, max: 2 }))
  .map(([x, y]) => ({ x: 16 * x + 8, y: -16 * y - 8 }));
const flag = fc.constantFrom(true, false, undefined);
const call = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const edit = fc.oneof(
  call("setTile", point, tile),
  call("setDoor", point, fc.record({ open: flag, locked: flag })),
  call("setPortal", fc.constant("p"), fc.record({ from: point, to: point, docked: flag })),
  call("setPortal", fc.constant("p"), fc.record({ docked: flag })),
  call("removeGrid", fc.constant("b")),
  call(
    "setGrid",
    fc.record({
      id: fc.constant("b"),
      tiles,
      legend: fc.constant(legend),
      origin: fc.constant({ x: 112, y: 0 }),
      rotation: fc.constantFrom(0, 0, 10),
    }),
  ),
);
const pathOptions = fc.record({
  radius: fc.constantFrom(undefined, 3, 10),
  can: fc.subarray(["open", "pry", "smash", "climb", "swim", "fly"]),
  access: fc.subarray(["Security"]),
});
const query = call("findPath", point, point, pathOptions);

function outcome(map, [name, ...args]) {
  try {
    return map[name](...args);
  } catch (error) {
    expect(error).toBeInstanceOf(UsageError);
    return error.message;
  }
}

test("a pathfinder gives the paths and the refusals of a simulation, through any edits", () => {
  let found = 0;
  const calls = fc.array(fc.oneof(edit, { arbitrary: query, weight: 6 }), { minLength: 150, maxLength: 150 });
  fc.assert(
    fc.property(tiles, calls, (rows, list) => {
      const options = { world: { grids: [{ tiles: rows.join("\n"), legend }] }, space };
      const [alone, whole] = [createPathfinder(options), createSimulation(options)];
      for (const each of list) {
        const expected = outcome(whole, each);
        expect(outcome(alone, each)).toEqual(expected);
        if (expected?.points) found++;
      }
    }),
    { seed: 1, numRuns: 60, endOnFailure: true },
  );
  expect(found).toBeGreaterThan(500);
});

test.each([
  ["+", "open"],
  ["L", "pry"],
  ["A", "pry"],
  ["w", "smash"],
  ["t", "climb"],
  ["🚪", "open"],
])("a detour round %s is worth as much as in a simulation, to a body that can %s", (character, ability) => {
  const passed = new Set();
  for (let depth = 1; depth < 20; depth++) {
    const rows = [`.${character}.`, ...Array(depth - 1).fill(".#."), "..."].join("\n");
    const world = { grids: [{ tiles: rows, legend }] };
    const [alone, whole] = [createPathfinder, createSimulation].map((create) =>
      create({ world }).findPath({ x: 0.5, y: 0.5 }, { x: 2.5, y: 0.5 }, { can: [ability] }),
    );
    expect(alone).toEqual(whole);
    passed.add(alone.length < 2.1);
  }
  expect(passed).toContain(true);
});

test("a world's portals join its grids", () => {
  const grids = [{ tiles: ["..."] }, { tiles: ["..."], origin: [10, 0] }];
  const map = createPathfinder({ world: { grids, portals: [{ from: [2.5, 0.5], to: [10.5, 0.5] }] } });
  const trip = () => map.findPath({ x: 0.5, y: 0.5 }, { x: 12.5, y: 0.5 });
  expect(trip().points).toContainEqual({ x: 10.5, y: 0.5 });
  map.setPortal("portal1", { docked: false });
  expect(trip()).toBeUndefined();
});

test.each([
  [{ tiles: ["...", ".?."] }, 'row 2, column 2: "?" is not a tile of grid "map"'],
  [{ tiles: [] }, "cannot be empty"],
  [{ tiles: [[0, 1]] }, "must be a list of text"],
  [{ tiles: ".".repeat(4097) }, "too large"],
  [{ tile: "." }, 'did you mean "tiles"?'],
  [{ tiles: ".", world: {} }, "not both"],
  [{ world: "grids: []" }, "call createSimulation"],
  [{ prototypes: "[]" }, "call createSimulation"],
  [{ world: { grids: [{ file: "level.tmx" }] } }, "call createSimulation"],
  [{ world: { grids: [{ tiles: "c", legend: { c: "Chest" } }] } }, "call createSimulation"],
  [{ world: { grids: [{ tiles: ".", legend: { "#": "Door" } }] } }, "a built-in tile"],
  [{ world: { grids: [{ tiles: ".", origin: [Number.NaN, 0] }] } }, "finite number"],
  [{ world: { grids: [{ tiles: "." }, { id: "grid1", tiles: "." }] } }, 'two grids are called "grid1"'],
  [{ world: { grids: [{ tiles: ".#" }], portals: [{ from: [0.5, 0.5], to: [1.5, 0.5] }] } }, "(1.5, 0.5) is in a wall"],
])("wrong options are refused with their cause: %#", (options, cause) => {
  expect(() => createPathfinder(options)).toThrow(UsageError);
  expect(() => createPathfinder(options)).toThrow(cause);
});

test("a grid that is refused leaves the one that it would replace", () => {
  const map = createPathfinder({ tiles: "..." });
  expect(() => map.setGrid({ id: "map", tiles: ".#?" })).toThrow("row 1, column 3");
  expect(() => map.setGrid({ id: "map", tiles: Array(200).fill("t".repeat(200)) })).toThrow("holds at most");
  expect(map.findPath({ x: 0.5, y: 0.5 }, { x: 2.5, y: 0.5 }).length).toBe(2);
});
