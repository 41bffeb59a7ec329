import { describe, expect, test } from "vitest";
import { FORMATS, group, mapOf, objectLayer, properties, read, toJson, toXml } from "./tiled.fixture.js";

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
