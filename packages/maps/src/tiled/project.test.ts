import { describe, expect, test } from "vitest";
import { world } from "../worlds.fixture.js";
import { FORMATS, mapOf, objectLayer, properties, read, tileLayer } from "./tiled.fixture.js";

const classType = (name, values, useAs = ["object"], more = []) => ({
  type: "class",
  name,
  useAs,
  members: [...properties(values), ...more],
});
const project = (propertyTypes, more = {}) => JSON.stringify({ folders: ["."], propertyTypes, ...more }, null, 1);
const square = (x, more) => ({ x: 16 * x, y: 0, width: 16, height: 16, ...more });
const board = ({ blackboard }) => Object.fromEntries(blackboard.map(({ key, value }) => [key, value]));
const LOCKED = project([classType("door", { locked: true })]);
const UNLOCKED = project([classType("door", { locked: false })]);

describe.each(FORMATS)("in %s", (_, write) => {
  const DOOR = write(mapOf(1, 1, [objectLayer([square(0, { type: "door" })])]));
  const readWith = (types, map, others = {}) =>
    read(write(map), { others: { "game.tiled-project": project(types), ...others } });

  test("an object's own values beat its template's, its tile's and its class's, in that order", () => {
    const values = (from, keys) => Object.fromEntries([...keys].map((key) => [key, from]));
    const tiles = [{ id: 0, type: "Spawn", properties: properties(values("tile", "BCD")) }];
    const others = {
      "maps/set.tsx": write({ type: "tileset", tiles }),
      "maps/a.tx": write({
        type: "template",
        tileset: { firstgid: 1, source: "set.tsx" },
        object: { gid: 1, properties: properties(values("template", "CD")) },
      }),
    };
    const map = mapOf(1, 1, [
      objectLayer([{ template: "a.tx", y: 16, properties: properties({ D: "own", Speed: 3 }) }]),
    ]);
    const { spawn, said } = readWith(
      [classType("spawn", { proto: "Walker", speed: 1, ...values("class", "ABCD") })],
      map,
      others,
    );
    expect(said).toEqual([]);
    expect(spawn).toMatchObject([{ proto: "Walker", speed: 3, protoAt: { file: "game.tiled-project" } }]);
    expect(board(spawn[0])).toEqual({ A: "class", B: "tile", C: "template", D: "own" });
  });

  test("classes make walls of objects, tiles and layers, if they are for that use", () => {
    const types = [
      classType("Crate", { solid: true }),
      classType("Rock", { solid: true }, ["tile"]),
      classType("Cliffs", { solid: true }, ["layer"]),
    ];
    const objects = [
      square(2, { type: "Crate" }),
      square(3, { type: "Crate", properties: properties({ collides: false }) }),
      square(4, { type: "Rock" }),
      square(5, { gid: 1, y: 16 }),
      square(6, { type: "crate" }),
    ];
    const layers = [
      tileLayer("A", ["1......"]),
      tileLayer("B", [".2....."], { class: "Cliffs" }),
      objectLayer(objects),
    ];
    const map = mapOf(7, 1, layers, { tilesets: [{ firstgid: 1, tiles: [{ id: 0, type: "Rock" }] }] });
    expect(readWith(types, map)).toMatchObject({ rows: ["###..#."], said: [] });
  });

  test("a property of a class gives a key for each member, and an enum can name the prototype", () => {
    const member = (name, propertyType, value) => ({ name, type: "class", propertyType, value });
    const types = [
      { type: "enum", name: "Cast", storageType: "int", values: ["Walker", "Soldier"] },
      classType("Eyes", { Range: 5, Angle: 90, Night: false }, ["property"]),
      classType("Stats", { Bold: true, Post: { ref: 0 } }, ["property"], [member("Sight", "Eyes", { Angle: 120 })]),
      classType(
        "spawn",
        {},
        ["object"],
        [{ name: "proto", type: "int", propertyType: "Cast", value: 1 }, member("Stats", "Stats", { Bold: false })],
      ),
    ];
    const own = [{ name: "Stats", type: "class", propertytype: "Stats", value: { Post: 2, Sight: { Range: 9 } } }];
    const { spawn, said } = readWith(
      types,
      mapOf(2, 1, [objectLayer([{ type: "spawn", properties: own }, square(1)])]),
    );
    expect(said).toEqual([]);
    expect(spawn[0].proto).toBe("Soldier");
    expect(board(spawn[0])).toEqual({
      "Stats.Bold": false,
      "Stats.Post": [1.5, 0.5],
      "Stats.Sight.Angle": 120,
      "Stats.Sight.Night": false,
      "Stats.Sight.Range": 9,
    });
  });

  test("a class that holds itself is refused", () => {
    const types = [
      classType(
        "spawn",
        { proto: "A" },
        ["object", "property"],
        [{ name: "Me", type: "class", propertyType: "spawn", value: {} }],
      ),
    ];
    expect(readWith(types, mapOf(1, 1, [objectLayer([{ type: "spawn" }])])).said).toEqual([
      expect.stringContaining('error: "Me" has too many members'),
    ]);
  });

  test.each([
    ["beside the map", "a/b/m.tmx", { "a/b/x.tiled-project": LOCKED, "a/x.tiled-project": UNLOCKED }, "L"],
    ["far above it", "/a/b/c/m.tmx", { "/x.tiled-project": LOCKED }, "L"],
    ["above the folder that paths start from", "m.tmx", { "../x.tiled-project": LOCKED }, "L"],
    ["in another branch", "a/m.tmx", { "b/x.tiled-project": LOCKED, "a/c/x.tiled-project": LOCKED }, "+"],
    ["with macOS's twin", "m.tmx", { "x.tiled-project": LOCKED, "._x.tiled-project": "\0" }, "L"],
    ["with a copy", "m.tmx", { "x.tiled-project": LOCKED, "y.tiled-project": LOCKED }, "L"],
    [
      "with one for other folders",
      "a/m.tmx",
      { "x.tiled-project": UNLOCKED.replace('"."', '"b"'), "y.tiled-project": LOCKED },
      "L",
    ],
  ])("a project file %s", (_, path, others, row) => {
    expect(read(DOOR, { path, others })).toMatchObject({ rows: [row], said: [] });
  });

  test.each([
    '<objecttypes><objecttype name="door"><property name="locked" type="bool" default="true"/></objecttype></objecttypes>',
    JSON.stringify([{ name: "door", properties: properties({ locked: true }) }]),
  ])("an older project's object types are read, and both files are among a world's sources, case %#", (types) => {
    const files = { "worlds/m.tmx": DOOR, "x.tiled-project": project([], { objectTypesFile: "types" }), types };
    expect(read(DOOR, { others: files }).rows).toEqual(["L"]);
    expect(world("grids: [{file: m.tmx}]", files).definition.sources).toEqual([
      "worlds/w.yml",
      "worlds/m.tmx",
      "x.tiled-project",
      "types",
    ]);
  });

  test.each([
    [{ "x.tiled-project": LOCKED.slice(0, -3) }, "x.tiled-project", "it ends too soon"],
    [{ "x.tiled-project": "[]" }, "x.tiled-project", "this is not a Tiled project"],
    [{ "x.tiled-project": project([7]) }, "x.tiled-project", 'this does not belong in "propertyTypes"'],
    [
      { "x.tiled-project": project([], { objectTypesFile: "lost.xml" }) },
      "x.tiled-project",
      'there is no file or folder "lost.xml"',
    ],
    [{ "x.tiled-project": LOCKED, "y.tiled-project": UNLOCKED }, "y.tiled-project", '"door" is defined twice'],
  ])(
    "a project that cannot be read is an error in that file, but not for a map with no classes, case %#",
    (others, file, message) => {
      expect(read(DOOR, { others }).diagnostics.list()).toMatchObject([
        { severity: "error", at: { file }, message: expect.stringContaining(message) },
      ]);
      expect(read(write(mapOf(1, 1, [objectLayer([square(0)])])), { others }).said).toEqual([]);
    },
  );
});
