import { expect, test } from "vitest";
import { rowsOf, world } from "./worlds.fixture.js";

const ROOM = "grids: [{id: room, tiles: ...}]\n";
const block = (...rows) => `grids:\n  - id: a\n    tiles: |\n${rows.map((row) => `      ${row}\n`).join("")}`;

test("the smallest world has only grids", () => {
  const { definition, said } = world(ROOM);
  expect(said).toEqual([]);
  expect(definition).toMatchObject({ seed: 0, tickRate: 30, prototypes: [], portals: [], spawn: [], script: [] });
  expect(definition.grids).toMatchObject([{ id: "room", width: 3, height: 1, origin: [0, 0], rotation: 0 }]);
});

test("a full world reads as written", () => {
  const text = `seed: "7"
tickRate: 60
capacity: 100
prototypes: [./npcs, ../common]
grids:
  - id: station
    legend: { A: Airlock, "=": [North, South], 🚪: Hatch }
    tiles: |
      ~#A=#
       .🚪

      +Lwt

  - { id: arena, file: maps/arena.map, origin: [20, 0], rotation: 90 }
portals:
  - { id: dock, from: [1.5, 1.5], to: [20.5, 0.5] }
spawn:
  - { proto: Walker, name: ann, at: [1.5, 1.5], speed: 2, radius: 0.5, blackboard: { Home: [1, 2], Bold: True } }
  - { proto: Wanderer, count: 3, in: [5, 1, 3, 1] }
script:
  - { time: 2, run: second }
  - { time: 0, run: first }
  - { time: 2, run: third }
expect: [{ never: 1, event: died }]
`;
  const maps = { "worlds/maps/arena.map": "type octile\nheight 1\nwidth 2\nmap\n.@\n" };
  const { definition, said } = world(text.replaceAll("\n", "\r\n"), maps);
  expect(said).toEqual([]);
  expect(definition.grids.map(rowsOf)).toEqual([["~#A=#", "~.🚪~~", "~~~~~", "+Lwt~"], [".#"]]);
  expect(definition.grids[0].legend.get("=").prototypes).toEqual(["North", "South"]);
  expect(definition).toMatchObject({
    seed: 7,
    tickRate: 60,
    capacity: 100,
    gridsMissing: false,
    prototypes: [{ path: "worlds/npcs" }, { path: "common" }],
    grids: [{ id: "station" }, { id: "arena", origin: [20, 0], rotation: 90 }],
    portals: [{ id: "dock", from: [1.5, 1.5], to: [20.5, 0.5] }],
    spawn: [
      { name: "ann", position: [1.5, 1.5], area: undefined, count: 1, speed: 2, radius: 0.5, protoAt: { line: 18 } },
      { proto: "Wanderer", position: undefined, area: [5, 1, 3, 1], count: 3 },
    ],
    script: [{ run: "first", at: { line: 22, column: 21 } }, { run: "second" }, { run: "third" }],
  });
  expect(definition.spawn[0].blackboard).toMatchObject([
    { key: "Home", value: [1, 2] },
    { key: "Bold", value: true },
  ]);
});

test("a legend may be longer than a byte can count", () => {
  const characters = Array.from({ length: 300 }, (_, index) => String.fromCodePoint(0x4e00 + index));
  const legend = Object.fromEntries(characters.map((character) => [character, "Crate"]));
  const { definition } = world(JSON.stringify({ grids: [{ legend, tiles: characters.join("") }] }));
  expect(rowsOf(definition.grids[0])).toEqual([characters.join("")]);
});

test.each([
  [block("###", "#.W"), '5:9 error: unknown tile character "W" | did you mean "w"?'],
  ['grids: [{tiles: "..\\n.?"}]', '1:23 error: unknown tile character "?" | expected "#"'],
  [block("  ##", "####"), "5:7 error: this row is indented less than the first"],
  [block("  ..", "...."), 'start it with "~" rather than a space'],
  [block("...", "...").replace("|", ">"), "3:12 error: YAML joins these rows into one line"],
  [block("###", "###").replace("|", ""), '3:5 error: "tiles" cannot be empty | write "tiles: |"'],
  [block(".".repeat(4097)), "this map is too large"],
  ["grids: [{id: a}]", 'a grid needs the field "tiles" or "file"'],
  ["grids: [{tiles: ., file: a.map}]", 'a grid cannot have both "tiles" and "file"'],
  ["grids: [{file: a.map}]", '1:16 error: there is no file or folder "worlds/a.map"'],
  ["grids: [{tiles: ., walls: Walls}]", '1:27 warning: "walls" is ignored here'],
  ["grids: [{tiles: ., legend: {AB: X}}]", '"AB" cannot be a tile'],
  ["grids: [{tiles: ., legend: {w: X}}]", '"w" is a built-in tile'],
  ["grids: [{tiles: A, legend: {A: {}}}]", "an entity's id cannot be a mapping"],
  ["grids: [{id: a, tiles: .}, {id: a, tiles: .}]", '1:33 error: two grids are called "a"'],
  ["grids: []", "expected at least one grid"],
  ["grid: []", 'a world needs the field "grids" | did you mean "grids" instead of "grid"?'],
  ["# nothing", "this world file is empty"],
  ["- type: entity", "this is not a world file"],
  [`${ROOM}---\n${ROOM}`, "a world file holds only one document"],
  [`${ROOM}tickRate: 0`, '2:11 error: "tickRate" cannot be 0 | expected at least 1'],
  [`${ROOM}tickrate: 60`, 'error: unknown field "tickrate" in a world | did you mean "tickRate"?'],
  [`${ROOM}portals: [&p {id: p, from: [0, 0], to: [1, 0]}, *p]`, 'two portals are called "p"'],
  [`${ROOM}spawn: [{proto: A, name: a, at: [0, 0]}, {proto: A, name: a, at: [1, 0]}]`, 'two spawns are called "a"'],
  [`${ROOM}spawn: [{proto: A}]`, 'a spawn needs the field "at" or "in"'],
  [`${ROOM}spawn: [{proto: A, at: [0, 0], in: [0, 0, 1, 1]}]`, 'cannot have both "at" and "in"'],
  [`${ROOM}spawn: [{proto: A, name: a, count: 2, in: [0, 0, 1, 1]}]`, "2 entities cannot share a name"],
  [`${ROOM}spawn: [{proto: A, at: [1e7, 0]}]`, "expected at most 1000000"],
  [`${ROOM}spawn: [{proto: A, at: [.nan, 0]}]`, "expected a number"],
  [`${ROOM}spawn: [{proto: A, at: [0, 0], radius: 0}]`, "expected more than 0"],
  [`${ROOM}spawn: [{proto: A, at: [0, 0], speed: -1}]`, "expected at least 0"],
  [`${ROOM}capacity: 2\nspawn: [{proto: A, at: [0, 0], count: 3}]`, "more than the world can hold"],
  [`${ROOM}script: [{time: -1, run: list}]`, '"time" cannot be -1'],
])("one fault gives one message, case %#", (text, message) => {
  expect(world(text).said).toEqual([expect.stringContaining(message)]);
});

test("a world with errors still gives what is sound in it", () => {
  const { definition, said } = world(`seed: x
grids: [{id: a, tiles: .?}, {id: b}]
spawn: [{proto: Lost, at: [1]}, 3, {proto: Found, at: [0, 0], speed: fast}]`);
  expect(said).toHaveLength(6);
  expect(definition.grids.map(rowsOf)).toEqual([[".."]]);
  expect(definition.gridsMissing).toBe(true);
  expect(definition.spawn).toMatchObject([
    { proto: "Lost", count: 0 },
    { proto: "Found", count: 1 },
  ]);
});
