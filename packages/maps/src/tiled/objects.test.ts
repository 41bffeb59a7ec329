import { describe, expect, test } from "vitest";
import { rowsOf, world } from "../worlds.fixture.js";
import { FORMATS, group, mapOf, objectLayer, properties, read, tileLayer } from "./tiled.fixture.js";

const WALLS = tileLayer("Walls", ["......", "111111", "......", "......"]);
const room = (objects, more = {}) => mapOf(6, 4, [WALLS, objectLayer(objects)], more);
const spawn = (fields, values = {}) => ({
  type: "spawn",
  ...fields,
  properties: properties({ proto: "Walker", ...values }),
});
const portal = (fields, ref) => ({ type: "portal", ...fields, properties: properties({ to: { ref } }) });
const board = ({ blackboard }) => Object.fromEntries(blackboard.map(({ key, value }) => [key, value]));

describe.each(FORMATS)("in %s", (_, write) => {
  test("a spawn takes its name, numbers and blackboard from its object", () => {
    const values = {
      Speed: 2,
      radius: "0.4",
      Post: { ref: 2 },
      Friend: { ref: 3 },
      Unset: { ref: 0 },
      Bold: true,
      Word: "hi",
      Range: "7",
      Blank: "",
    };
    const map = read(
      write(
        room([
          spawn({ type: undefined, class: "Spawn", name: "ann", x: 8, y: 40, point: true }, values),
          { name: "post", x: 64, y: 32, width: 32, height: 16 },
          spawn({ name: "守卫", x: 24, y: 8 }),
          spawn({ name: "crowd", x: 16, y: 32, width: 48, height: 32 }, { count: 3 }),
        ]),
      ),
    );
    expect(map).toMatchObject({ said: [], tiled: { ignoredObjects: 0 } });
    expect(map.spawn).toMatchObject([
      { proto: "Walker", name: "ann", position: [0.5, 2.5], count: 1, speed: 2, radius: 0.4 },
      { name: "守卫", position: [1.5, 0.5] },
      { name: undefined, area: [1, 2, 3, 2], count: 3 },
    ]);
    expect(board(map.spawn[0])).toEqual({ Post: [5, 2.5], Friend: "守卫", Bold: true, Word: "hi", Range: 7 });
  });

  test.each([
    [{ gid: 1, width: 16, height: 16 }, undefined, [2.5, 2.5]],
    [{ gid: 2 ** 31 + 1 }, undefined, [2.5, 2.5]],
    [{ gid: 1, width: 32, height: 16, rotation: 90 }, undefined, [2.5, 4]],
    [{ gid: 1, width: 16, height: 16 }, "topright", [1.5, 3.5]],
    [{ gid: 1, width: 16, height: 16 }, "bottom", [2, 2.5]],
    [{ width: 8, height: 8 }, undefined, [2.25, 3.25]],
    [
      {
        polyline: [
          { x: 8, y: 0 },
          { x: 40, y: 9 },
        ],
      },
      undefined,
      [2.5, 3],
    ],
  ])("an object %j aligned %s stands at %j", (fields, objectalignment, position) => {
    const tilesets = [{ firstgid: 1, tilewidth: 16, tileheight: 16, objectalignment }];
    expect(read(write(room([spawn({ x: 32, y: 48, ...fields })], { tilesets }))).spawn).toMatchObject([{ position }]);
  });

  test("objects follow their groups, an infinite map's corner, and the grid's origin and rotation", () => {
    const chunks = [{ x: -2, y: -1, width: 4, height: 4, data: Array(16).fill(0) }];
    const objects = [
      spawn({ x: -40, y: -16 }, { Post: { ref: 3 } }),
      spawn({ x: -48, y: -24, width: 48, height: 16 }),
      { x: 8, y: 16 },
      portal({ x: -8, y: 0 }, 3),
    ];
    const layers = [
      { type: "tilelayer", name: "Walls", chunks },
      group("G", [objectLayer(objects, { offsety: 8 })], { offsetx: 16 }),
    ];
    const files = { "worlds/m.tmx": write(mapOf(9, 9, layers, { infinite: true })) };
    const { definition, said } = world("grids: [{id: g, file: m.tmx, origin: [10, 20], rotation: 90}]", files);
    expect(said).toEqual([]);
    expect(definition.spawn).toMatchObject([{ position: [9.5, 20.5, 0] }, { area: [9, 20, 1, 3] }]);
    expect(board(definition.spawn[0])).toEqual({ Post: [7.5, 23.5, 0] });
    expect(definition.portals).toMatchObject([{ id: "g-portal4", from: [8.5, 22.5, 0], to: [7.5, 23.5, 0] }]);
    expect(structuredClone(definition)).toEqual(definition);
  });

  test("doors replace the tiles under them", () => {
    const doors = [
      { type: "Door", x: 8, y: 24, point: true },
      { type: "door", x: 32, y: 16, width: 32, height: 3, properties: properties({ locked: true }) },
      { type: "DOOR", x: 80, y: 16, width: 16, height: 32, properties: properties({ locked: false }) },
    ];
    expect(read(write(room(doors)))).toMatchObject({ rows: ["......", "+#LL#+", ".....+", "......"], said: [] });
  });

  test("a link has settings, and may lead to another storey; one with a wrong setting is left out", () => {
    const link = (fields, ref, values) => ({
      type: "link",
      ...fields,
      properties: properties({ to: { ref }, ...values }),
    });
    const { portals, said } = read(
      write(
        room([
          link({ name: "gap", x: 8, y: 8 }, 2, { oneWay: true, Seconds: 0.5, needs: "Jump", kind: "vault" }),
          link({ x: 8, y: 40 }, 1, { capacity: 2 }),
          link({ name: "up", x: 24, y: 8 }, 4, { toZ: 3 }),
          { x: 24, y: 24 },
          link({ x: 40, y: 8 }, 1, { needs: "wings" }),
        ]),
      ),
    );
    expect(portals.map(({ id, to, link }) => [id.replace(/.*-/, ""), to, link])).toEqual([
      ["gap", [0.5, 2.5], { oneWay: true, seconds: 0.5, needs: "jump", kind: "vault" }],
      ["link2", [0.5, 0.5], { capacity: 2 }],
      ["up", [1.5, 1.5, 3], {}],
    ]);
    expect(said).toEqual([expect.stringContaining('"needs" is wrong, so the link is left out')]);
  });

  test("two ends that name each other are one portal, and like names are told apart", () => {
    const ends = [
      portal({ name: "lift", x: 8, y: 8 }, 2),
      portal({ x: 8, y: 40 }, 1),
      portal({ name: "lift", x: 24, y: 8 }, 2),
    ];
    expect(read(write(room(ends))).portals).toMatchObject([
      { id: "lift", from: [0.5, 0.5], to: [0.5, 2.5] },
      { id: "lift3", from: [1.5, 0.5], to: [0.5, 2.5] },
    ]);
  });

  test.each(FORMATS)("an object inherits from a template in %s, and from its tile", (_, writeOther) => {
    const tiles = [{ id: 1, type: "spawn", properties: properties({ proto: "Xeno", speed: 1, radius: 0.3 }) }];
    const object = { name: "guard", gid: 6, width: 16, height: 16, properties: properties({ speed: 2 }) };
    const others = {
      "maps/set.tsx": writeOther({ type: "tileset", tiles }),
      "maps/t/guard.tx": writeOther({ type: "template", tileset: { firstgid: 5, source: "../set.tsx" }, object }),
    };
    const template = "t/guard.tx";
    const objects = [
      { template, x: 0, y: 16 },
      { template, x: 16, y: 16, properties: properties({ speed: 3 }) },
      { gid: 2, name: "bo", x: 32, y: 16 },
    ];
    const map = read(write(room(objects, { tilesets: [{ firstgid: 1, source: "set.tsx" }] })), { others });
    expect(map).toMatchObject({ said: [], sources: ["maps/level.tmx", "maps/set.tsx", "maps/t/guard.tx"] });
    expect(map.spawn).toMatchObject([
      { proto: "Xeno", name: undefined, speed: 2, radius: 0.3, position: [0.5, 0.5] },
      { name: undefined, speed: 3 },
      { name: "bo", speed: 1 },
    ]);
  });

  test("copies of a spawn get names of their own, and are referred to by them", () => {
    const guard = (id, values) => spawn({ id, name: "guard" }, values);
    const map = read(
      write(room([guard(7), guard(3, { Friend: { ref: 7 } }), guard(9), spawn({ id: 12, name: "guard-9" })])),
    );
    expect(map.said).toEqual([]);
    expect(map.spawn.map(({ name }) => name)).toEqual(["guard-7", "guard", "guard-9-9", "guard-9"]);
    expect(board(map.spawn[1])).toEqual({ Friend: "guard-7" });
  });

  test("a map can be used twice in a world", () => {
    const objects = [
      spawn({ name: "ann" }),
      spawn({ name: "bo" }, { Friend: { ref: 1 } }),
      portal({ name: "lift", y: 40 }, 1),
    ];
    const text = "grids: [{file: m.tmx}, {id: east, file: m.tmx, origin: [9, 0]}]";
    const { definition, said } = world(text, { "worlds/m.tmx": write(room(objects)) });
    expect(said).toEqual([]);
    expect(definition.spawn.map(({ name }) => name)).toEqual(["ann", "bo", "east-ann", "east-bo"]);
    expect(board(definition.spawn[3])).toEqual({ Friend: "east-ann" });
    expect(definition.portals.map(({ id }) => id)).toEqual(["lift", "east-lift"]);
  });

  test("another game's objects are ignored", () => {
    const foreign = [
      { type: "spawn", name: "player", x: -99, properties: properties({ speed: "fast", team: { ref: 77 } }) },
      { type: "portal", properties: properties({ to: "cave.tmx" }) },
      { type: "chest", x: "left", properties: properties({ proto: "Gold" }) },
    ];
    expect(read(write(room(foreign)))).toMatchObject({
      said: [],
      spawn: [],
      portals: [],
      tiled: { ignoredObjects: 3 },
    });
  });

  test.each([
    [[spawn({}, { speed: -1 })], 'error: "speed" cannot be -1'],
    [[spawn({}, { count: "many" })], 'error: "count" cannot be "many"'],
    [[spawn({}, { Post: { ref: 9 } })], 'error: "Post" refers to an object that this map lacks'],
    [[spawn({ x: "left" })], 'error: "x" cannot be "left"'],
    [[spawn({ name: "ann" })], 'two spawns are called "ann" | the first is at worlds/w.yml:2:26'],
    [[spawn({ type: "" })], 'warning: this object has a "proto", but spawns nothing'],
    [[spawn({ type: "spwan" })], 'error: this object has a "proto", but spawns nothing'],
    [[{ type: "spawn", properties: properties({ porto: "A" }) }], 'error: this spawn has no "proto"'],
    [[{ type: "spawn", properties: properties({ prototype: "A" }) }], 'warning: this spawn has no "proto"'],
    [
      [{ type: "spawn", properties: [...properties({ proto: "A" }), { name: "b", type: "class", propertytype: "B" }] }],
      'warning: no project file has the class "B"',
    ],
    [
      [
        {
          ...spawn({}),
          properties: [...properties({ proto: "A" }), { name: "b", type: "list", value: [{ value: 1 }] }],
        },
      ],
      'error: "b" is a list',
    ],
    [[{ type: "door", properties: properties({ locked: "red key" }) }], 'warning: "locked" is neither true nor false'],
    [[{ point: true, properties: properties({ solid: true }) }], "warning: a point or a text cannot be a wall"],
    [
      [{ template: "lost.tx" }, { template: "lost.tx", type: "spawn" }],
      'error: there is no file or folder "worlds/lost.tx"',
    ],
    [
      [{ template: "lost.tx", properties: properties({ solid: true }) }],
      'error: there is no file or folder "worlds/lost.tx"',
    ],
    [[portal({}, 9)], "warning: this portal leads nowhere"],
    [[portal({}, 2), { x: 8, y: 24 }], "warning: this end of a portal is not on floor"],
    [[{ type: "door", x: -20 }], "warning: this door is off the map"],
    [[{ type: "door", width: 1e9, height: 1e9 }], "warning: this door is too large"],
    [[{ template: "lost.tx" }], 'warning: there is no file or folder "worlds/lost.tx"'],
  ])("one fault gives one message, case %#", (objects, message) => {
    const text = "grids: [{file: m.tmj}]\nspawn: [{proto: A, name: ann, at: [0, 0]}]";
    expect(world(text, { "worlds/m.tmj": write(room(objects)) }).said).toEqual([expect.stringContaining(message)]);
  });

  test("a world's legend gives tiles more characters, and a lost tileset is still among its sources", () => {
    const tiles = ["A", "B"].map((tile, id) => ({ id, properties: properties({ tile }) }));
    const files = {
      "worlds/m.tmx": write(mapOf(3, 1, [tileLayer("L", ["123"])], { tilesets: [{ firstgid: 1, source: "s.tsx" }] })),
    };
    const text = "grids: [{file: m.tmx, legend: {A: Airlock}}]";
    expect(world(text, files).definition).toMatchObject({
      gridsMissing: true,
      sources: ["worlds/w.yml", "worlds/m.tmx", "worlds/s.tsx"],
    });
    const { definition, said } = world(text, { ...files, "worlds/s.tsx": write({ type: "tileset", tiles }) });
    expect(rowsOf(definition.grids[0])).toEqual(["A.."]);
    expect(said).toEqual([
      expect.stringContaining("nothing in this map marks a wall"),
      expect.stringContaining('unknown tile character "B"'),
    ]);
  });
});
