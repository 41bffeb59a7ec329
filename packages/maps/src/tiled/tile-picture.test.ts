import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FORMATS, mapOf, objectLayer, properties, read, tileLayer } from "./tiled.fixture.js";

const [ACROSS, DOWN, DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];
const sized = (tilewidth, tileheight, more = {}) => ({ firstgid: 1, tilewidth, tileheight, ...more });
const shaped = (...shapes) => ({ tiles: [{ id: 0, objectgroup: objectLayer(shapes) }] });
const image = (imagewidth, imageheight, more = {}) => ({
  tiles: [{ id: 0, image: "a.png", imagewidth, imageheight, ...more }],
});
const TRUNK = { x: 16, y: 32, width: 16, height: 16 };
const TREE = sized(48, 48, shaped(TRUNK));

/** One tile, in the second cell of the third row. */
function cell(gid = 1, more = {}) {
  const layer = tileLayer("Walls", Array(4).fill("....."), more);
  layer.data[11] = gid;
  return layer;
}

/** One tile object, at the bottom left corner of that cell. */
const placed = (fields = {}, more = {}) => objectLayer([{ gid: 1, x: 16, y: 48, ...fields }], more);

describe.each(FORMATS)("in %s", (_, write) => {
  const readWith = (tileset, layer) => read(write(mapOf(5, 4, [layer], { tilesets: [tileset] })));

  test.each([
    ["reaches up and to the right", sized(32, 48), cell(), ".##.. .##.. .##.. ....."],
    ["may reach off the map", sized(160, 160), cell(), ".#### .#### .#### ....."],
    ["takes no cell that it only half covers", sized(24, 24), cell(), "..... ..... .#... ....."],
    ["takes its cell however small it is", sized(4, 4), cell(), "..... ..... .#... ....."],
    ["is turned by a diagonal flip", sized(16, 48), cell(1 + DIAGONAL), "..... ..... .###. ....."],
    ["can be drawn at the grid's size", sized(48, 48, { tilerendersize: "grid" }), cell(), "..... ..... .#... ....."],
    [
      "moves by its tileset's offset",
      sized(16, 16, { tileoffset: { x: 32, y: -16 } }),
      cell(),
      "..... ...#. ..... .....",
    ],
    [
      "adds that to its layer's before rounding",
      sized(16, 16, { tileoffset: { x: 6, y: 12 } }),
      cell(1, { offsetx: 6, offsety: -6 }),
      "..... ..... ..#.. .....",
    ],
    [
      "scales that offset with its picture",
      sized(32, 32, { tilerendersize: "grid", tileoffset: { x: 32 } }),
      cell(),
      "..... ..... ..#.. .....",
    ],
    ["moves with its layer's position", sized(16, 16), cell(1, { x: 1, y: 1 }), "..... ..... ..... ..#.."],
    ["has its own size in a collection", sized(64, 64, image(32, 16)), cell(), "..... ..... .##.. ....."],
    [
      "may be a part of its image",
      sized(64, 64, image(64, 64, { x: 8, width: 16, height: 32 })),
      cell(),
      "..... .#... .#... .....",
    ],
    ["is its collision shape if it is large", TREE, cell(1, { name: "Trees" }), "..... ..... ..#.. ....."],
    ["has that shape flipped with it", TREE, cell(1 + DOWN), "..#.. ..... ..... ....."],
    [
      "has a small shape take the cell under it",
      sized(48, 48, shaped({ x: 34, y: 44, width: 3, height: 3 })),
      cell(),
      "..... ..... ...#. .....",
    ],
    [
      "is no wall by its shape on a layer that is none",
      TREE,
      cell(1, { properties: properties({ solid: false }) }),
      "..... ..... ..... .....",
    ],
  ])("a tile %s", (_, tileset, layer, rows) => {
    expect(readWith(tileset, layer)).toMatchObject({ rows: rows.split(" "), said: [] });
  });

  test.each([
    ["is its collision shape, on any layer", TREE, placed(), "..... ..... ..#.. ....."],
    ["scales it", TREE, placed({ x: -16, width: 96, height: 48 }), "..... ..... .##.. ....."],
    ["turns it", TREE, placed({ y: 0, rotation: 90 }), "..... .#... ..... ....."],
    ["flips it", sized(48, 48, shaped({ ...TRUNK, x: 0 })), placed({ gid: 1 + ACROSS }), "..... ..... ...#. ....."],
    ["aligns it", { ...TREE, objectalignment: "center" }, placed({ x: 24, y: 40 }), "..... ..... ..... .#..."],
    ["offsets it", { ...TREE, tileoffset: { x: 16, y: -16 } }, placed(), "..... ...#. ..... ....."],
    [
      "can keep its proportions",
      { ...TREE, fillmode: "preserve-aspect-fit" },
      placed({ x: -32, width: 144, height: 48 }),
      "..... ..... ..#.. .....",
    ],
    [
      "leaves out a shape that is no wall",
      sized(48, 48, shaped(TRUNK, { width: 48, height: 16, properties: properties({ solid: false }) })),
      placed(),
      "..... ..... ..#.. .....",
    ],
    ["can be marked as no wall", TREE, placed({ properties: properties({ solid: false }) }), "..... ..... ..... ....."],
    ["with no shape is scenery", sized(32, 32), placed(), "..... ..... ..... ....."],
    [
      "with no shape is its picture on a wall layer",
      sized(64, 64, image(32, 16)),
      placed({}, { name: "Walls" }),
      "..... ..... .##.. .....",
    ],
    [
      "takes a wall property from its tile",
      sized(16, 16, { tiles: [{ id: 0, properties: properties({ collides: true }) }] }),
      placed(),
      "..... ..... .#... .....",
    ],
    [
      "takes a character from its tile",
      sized(32, 16, { tiles: [{ id: 0, properties: properties({ tile: "t" }) }] }),
      placed(),
      "..... ..... .tt.. .....",
    ],
  ])("a tile object %s", (_, tileset, layer, rows) => {
    expect(readWith(tileset, layer)).toMatchObject({ rows: rows.split(" "), said: [] });
  });

  test("a spawn stands where its picture is drawn, and its collision shape is no wall", () => {
    const layer = placed({ type: "spawn", properties: properties({ proto: "Walker" }) });
    const map = readWith({ ...TREE, tileoffset: { x: 0, y: 16 } }, layer);
    expect(map).toMatchObject({ rows: Array(4).fill("....."), spawn: [{ position: [2.5, 2.5] }] });
  });

  test.each([
    [sized(64, 64, image()), cell(), "the size of this image is not given"],
    [sized(16, 16, { tilerendersize: "gird" }), cell(), '"tilerendersize" cannot be "gird"'],
    [{ ...TREE, fillmode: "crop" }, placed(), '"fillmode" cannot be "crop"'],
    [{ ...TREE, objectalignment: "middle" }, placed(), '"objectalignment" cannot be "middle"'],
    [{ ...TREE, tileoffset: { x: "far" } }, cell(), '"x" cannot be "far"'],
    [{ ...TREE, grid: { orientation: "isometric" } }, cell(), "the collision shapes of an isometric tileset"],
    [{ ...TREE, grid: { orientation: "isometric" } }, placed(), "the collision shapes of an isometric tileset"],
    [sized(48, 48, shaped({ width: 1e9, height: 1e9 })), cell(), "this map's wall shapes are too many or too large"],
    [sized(48, 48, shaped({ template: "lost.tx" })), cell(), 'there is no file or folder "maps/lost.tx"'],
  ])("a tile that cannot be placed is an error, case %#", (tileset, layer, message) => {
    expect(readWith(tileset, layer).said).toEqual([expect.stringContaining(`error: ${message}`)]);
  });

  test("any picture's shapes land where flipping it as rows of text puts them", () => {
    const side = fc.integer({ min: 2, max: 3 });
    const pictures = fc.tuple(side, side).chain(([width, height]) =>
      fc.array(fc.array(fc.constantFrom("#", "."), { minLength: width, maxLength: width }), {
        minLength: height,
        maxLength: height,
      }),
    );
    const property = fc.property(
      pictures,
      fc.boolean(),
      fc.boolean(),
      fc.boolean(),
      (picture, across, down, diagonal) => {
        const shapes = picture.flatMap((row, y) =>
          row.flatMap((mark, x) => (mark === "#" ? { x: 16 * x, y: 16 * y, width: 16, height: 16 } : [])),
        );
        const tileset = sized(16 * picture[0].length, 16 * picture.length, shaped(...shapes));
        let flipped = diagonal ? picture[0].map((_, x) => picture.map((row) => row[x])) : picture;
        if (across) flipped = flipped.map((row) => row.toReversed());
        if (down) flipped = flipped.toReversed();
        const rows = [...Array(3 - flipped.length).fill([]), ...flipped, []].map((row) =>
          `.${row.join("")}`.padEnd(5, "."),
        );
        const gid = 1 + across * ACROSS + down * DOWN + diagonal * DIAGONAL;
        for (const layer of [cell(gid, { name: "Trees" }), placed({ gid })])
          expect(readWith(tileset, layer).rows).toEqual(rows);
      },
    );
    fc.assert(property, { seed: 3, numRuns: 60 });
  });
});
