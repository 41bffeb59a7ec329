import { describe, expect, test } from "vitest";
import { rowsOf, world } from "../../worlds.fixture.js";
import { FORMATS, group, mapOf, objectLayer, properties, read, toJson, toXml } from "../tiled.fixture.js";

const points = (...tiles) => tiles.map(([x, y]) => ({ x: 16 * x, y: 16 * y }));
const box = (x, y, width, height, more = {}) => ({
  x: 16 * x,
  y: 16 * y,
  width: 16 * width,
  height: 16 * height,
  ...more,
});
const room = (objects) => mapOf(5, 4, [objectLayer(objects, { name: "Collisions" })]);

describe.each(FORMATS)("in %s", (_, write) => {
  test.each([
    ["a rectangle", box(1, 1, 2, 2), "..... .##.. .##.. ....."],
    ["one drawn a little too large", box(0.8, 0.8, 2.4, 2.4), "..... .##.. .##.. ....."],
    ["one that lies partly off the map", box(-9, 3, 11, 9), "..... ..... ..... ##..."],
    ["one that is too thin to cover a centre", box(2.1, 0, 0.2, 4), "..#.. ..#.. ..#.. ..#.."],
    ["a thin one on the line between tiles", box(0, 1.9, 5, 0.2), "..... ##### ..... ....."],
    ["one that is too small to reach a centre", box(1.1, 1.1, 0.2, 0.2), "..... .#... ..... ....."],
    ["a turned one", box(3, 0, 3, 1, { rotation: 90 }), "..#.. ..#.. ..#.. ....."],
    ["an ellipse", box(0, 0, 5, 4, { ellipse: true }), ".###. ##### ##### .###."],
    ["a tile object", box(1, 2, 1, 1, { gid: 1 }), "..... .#... ..... ....."],
    [
      "a hollow polygon",
      { polygon: points([0, 0], [1, 0], [1, 2], [3, 2], [3, 0], [4, 0], [4, 3], [0, 3]) },
      "#..#. #..#. ####. .....",
    ],
    ["a polyline", { polyline: points([0, 2.2], [3.2, 2.2], [3.2, 0]) }, "...#. ...#. ###.. ....."],
  ])("on a layer of walls, %s is wall", (_, object, rows) => {
    const map = read(write(room([object])));
    expect(map).toMatchObject({
      rows: rows.split(" "),
      said: [],
      tiled: { wallLayers: ["Collisions"], ignoredObjects: 0 },
    });
  });

  test("doors cut through the shapes, and spawns, points and what is marked as no wall are none", () => {
    const map = read(
      write(
        room([
          box(1, 1, 1, 1, { type: "door" }),
          box(0, 1, 5, 1),
          box(0, 2, 2, 2, { type: "spawn", properties: properties({ proto: "Walker" }) }),
          box(2, 2, 2, 2, { properties: properties({ solid: false }) }),
          { x: 8, y: 8, point: true },
        ]),
      ),
    );
    expect(map).toMatchObject({ rows: [".....", "#+###", ".....", "....."], said: [], spawn: [{ proto: "Walker" }] });
  });

  test("each post of a row is a wall, but a sliver on a wall adds nothing to it", () => {
    const posts = [0, 1, 2, 3].map((x) => box(x + 0.1, 3.3, 0.3, 0.4));
    const map = read(write(room([box(0, 0, 5, 1), box(1, 1, 1, 0.2), box(2.2, 1.7, 0, 0), ...posts])));
    expect(map.rows).toEqual(["#####", ".....", ".....", "####."]);
  });

  test.each([
    [{ solid: true }, undefined, {}, "#"],
    [{ Collidable: "true" }, undefined, { solid: false }, "#"],
    [{ walkable: false }, undefined, {}, "#"],
    [{ walkable: true }, undefined, { wall: true }, "."],
    [{}, "Wall", {}, "#"],
    [{}, "Wall", { solid: false }, "."],
    [{ solid: false }, "collision", {}, "."],
    [{ solid: true }, "spawn", {}, "."],
    [{ colour: "red" }, "crate", {}, "."],
  ])("an object with %j, of class %s, on a layer with %j, is %s", (own, type, ofLayer, row) => {
    const object = box(0, 0, 1, 1, { type, properties: properties(own) });
    const map = read(write(mapOf(1, 1, [objectLayer([object], { properties: properties(ofLayer) })])));
    expect(map).toMatchObject({ rows: [row], said: [] });
  });

  test("a layer of a group of walls can say that it is none", () => {
    const layers = [
      objectLayer([box(0, 0, 1, 1)]),
      objectLayer([box(1, 0, 1, 1)], { properties: properties({ wall: false }) }),
    ];
    expect(read(write(mapOf(2, 1, [group("Walls", layers)]))).rows).toEqual(["#."]);
  });

  test("a world is told of a solid object that its wall layers leave out, and not that such a map has no walls", () => {
    const layers = [
      objectLayer([], { name: "Stone" }),
      objectLayer([box(0, 0, 1, 1, { properties: properties({ solid: true }) })]),
    ];
    const files = { "worlds/m.tmx": write(mapOf(2, 1, layers)) };
    expect(world("grids: [{file: m.tmx}]", files).said).toEqual([]);
    const { definition, said } = world("grids: [{file: m.tmx, walls: Stone}]", files);
    expect(rowsOf(definition.grids[0])).toEqual([".."]);
    expect(said).toEqual([expect.stringContaining("warning: this solid object is on none of the named wall layers")]);
  });

  test("any other object layer gives walls only when it is named", () => {
    const text = write(mapOf(3, 1, [group("House", [objectLayer([box(0, 0, 1, 1)], { offsetx: 16 })])]));
    expect([undefined, "Objects", "House"].map((walls) => read(text, { walls }).rows[0])).toEqual([
      "...",
      ".#.",
      ".#.",
    ]);
  });

  test("shapes that would take long to paint are refused", () => {
    const layer = objectLayer(Array(9).fill(box(0, 0, 4096, 4096)), { name: "Walls" });
    expect(read(write(mapOf(4096, 4096, [layer]))).said).toEqual([expect.stringContaining("shapes are too many")]);
  });
});

test.each([
  ["capsule", true, ".###. ##### ##### .###."],
  ["text", { text: "Keep out" }, "..... ..... ..... ....."],
])("a %s is not taken for a rectangle", (shape, value, rows) => {
  const xml = toXml(room([box(0, 0, 5, 4, { ellipse: true })])).replace("<ellipse/>", `<${shape}/>`);
  for (const text of [xml, toJson(room([box(0, 0, 5, 4, { [shape]: value })]))])
    expect(read(text).rows).toEqual(rows.split(" "));
});
