import { readFileSync } from "node:fs";
import { classify } from "@populace/content";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CORPUS, NO_CORPUS, rowsOf, world } from "../worlds.fixture.js";
import {
  ENCODINGS,
  FORMATS,
  group,
  mapOf,
  objectLayer,
  properties,
  read,
  tileLayer,
  toJson,
  toXml,
} from "./tiled.fixture.js";

const side = fc.integer({ min: 1, max: 9 });
const grids = fc.tuple(side, side).chain(([width, height]) => {
  const tile = fc.tuple(fc.constantFrom(0, 0, 1, 255, 256, 0x0fffffff), fc.nat(15));
  const row = fc.array(tile, { minLength: width, maxLength: width });
  return fc.array(row, { minLength: height, maxLength: height });
});
const withFlips = ([id, flips]) => id + flips * 2 ** 28;

test("any grid reads the same from every format and encoding, whole or in chunks", () => {
  const corner = fc.integer({ min: -40, max: 40 });
  const property = fc.property(grids, corner, corner, side, (grid, left, top, step) => {
    const [width, height] = [grid[0].length, grid.length];
    const layer = { type: "tilelayer", name: "Walls", width, height };
    const chunks = [];
    for (let y = 0; y < height; y += step) {
      for (let x = 0; x < width; x += step) {
        const part = grid.slice(y, y + step).map((row) => row.slice(x, x + step));
        chunks.unshift({
          x: left + x,
          y: top + y,
          width: part[0].length,
          height: part.length,
          data: part.flat().map(withFlips),
        });
      }
    }
    const finite = mapOf(width, height, [{ ...layer, data: grid.flat().map(withFlips) }]);
    const infinite = mapOf(3, 3, [{ ...layer, chunks }], { infinite: true });
    const rows = grid.map((row) => row.map(([id]) => (id ? "#" : ".")).join(""));
    for (const [, write] of FORMATS) {
      for (const encoding of ENCODINGS) {
        expect(read(write(finite, encoding))).toMatchObject({ rows, said: [] });
        expect(read(write(infinite, encoding))).toMatchObject({ rows, said: [], tiled: { firstTile: [left, top] } });
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("what the zstd command packed is unpacked", () => {
  const data =
    "KLUv/QRoLQIAEsEBgjIQ2MsLshmgIFkHIC9JUh1VFl5h03CaTtVKO6c6A0jbbzJ15/yZDM5QWGlM6tSm6GkmTVoHn0gfWknO3/k7cc+RJpyUIQ==";
  const layer = { type: "tilelayer", name: "Walls", width: 30, height: 20, data };
  const row = (_, y) => Array.from({ length: 30 }, (_, x) => ((x + 2 * y) % 5 === 0 ? "#" : ".")).join("");
  expect(read(toJson(mapOf(30, 20, [layer]), "zstd")).rows).toEqual(Array.from({ length: 20 }, row));
});

describe.each(FORMATS)("in %s", (_, write) => {
  const house = mapOf(4, 1, [
    tileLayer("Ground", ["1111"]),
    tileLayer("COLLISION", ["1..."], { visible: false }),
    group("House", [tileLayer("Brick", [".1.."]), group("Upper", [tileLayer("Brick", ["..1."])])]),
    tileLayer("壁 & more", ["...1"], { properties: properties({ Collides: true }) }),
    objectLayer([]),
  ]);

  test.each([
    [undefined, "#..#"],
    ["Ground", "####"],
    ["brick", ".##."],
    ["House/Upper/Brick", "..#."],
    ["House", ".##."],
    ["壁 & more", "...#"],
    [["collision", "House/Upper"], "#.#."],
  ])("the walls of layer %s are %s", (walls, row) => {
    expect(read(write(house), { walls })).toMatchObject({ rows: [row], said: [] });
  });

  test("a wrong layer is refused with the right ones", () => {
    const listed = /"Ground", "COLLISION", "House\/Brick", "House\/Upper\/Brick", "壁 & more" or "Objects"/;
    expect(read(write(house), { walls: "Brik" }).said).toEqual([
      expect.stringMatching(/no layer is called "Brik".*did you mean "Brick"/),
    ]);
    expect(read(write(house), { walls: "Roof" }).said).toEqual([expect.stringMatching(listed)]);
    expect(read(write(mapOf(1, 1, [{ type: "imagelayer", name: "Sky" }])), { walls: "Sky" }).said).toEqual([
      expect.stringContaining('"Sky" is an image layer'),
    ]);
  });

  test("a world's list of wall layers is read, and a wrong entry is placed", () => {
    const grid = (walls) => world(`grids: [{file: m.tmx, walls: ${walls}}]`, { "worlds/m.tmx": write(house) });
    expect(rowsOf(grid("[House/Brick, COLLISION]").definition.grids[0])).toEqual(["##.."]);
    expect(grid("[House, Roof]").said).toEqual([expect.stringMatching(/1:38 error: no layer is called "Roof"/)]);
    expect(grid("[]").said).toEqual([expect.stringMatching(/1:30 error: .*"walls"/)]);
  });

  test("offsets add up through groups, and move walls by whole tiles", () => {
    const nested = (offsetx) =>
      mapOf(3, 2, [
        group("A", [tileLayer("Walls", ["1..", "..."], { offsetx, offsety: 8 })], { offsetx: 10, offsety: 7 }),
      ]);
    expect(read(write(nested(-2)))).toMatchObject({ rows: ["...", "#.."], said: [] });
    expect(read(write(nested(22)))).toMatchObject({ rows: ["...", "..#"], said: [] });
    expect(read(write(nested(38))).said).toEqual([expect.stringContaining('"A/Walls" lies off the map')]);
  });

  test.each(FORMATS)("tiles are walls by property or shape, from a tileset in %s", (_, writeTileset) => {
    const shape = objectLayer([{ x: 0, y: 0, width: 16, height: 4 }]);
    const tiles = [
      { id: 0, properties: properties({ Solid: true }) },
      { id: 1, objectgroup: shape },
      { id: 2, objectgroup: shape, properties: properties({ collides: false }) },
      { id: 3, properties: properties({ tile: "w", wall: true }) },
      { id: 4, objectgroup: objectLayer([{ point: true }]), properties: properties({ tile: "grass" }) },
      { id: 5, properties: properties({ wall: "True" }) },
    ];
    const others = { "tile sets/a.json": writeTileset({ type: "tileset", tiles }) };
    const tilesets = [{ firstgid: 1 }, { firstgid: 3, source: "..\\tile sets\\a.json" }];
    const map = write(mapOf(8, 1, [tileLayer("Low", ["12345678"]), tileLayer("High", ["2.1....."])], { tilesets }));
    expect(read(map, { others })).toMatchObject({
      rows: ["..##.w.#"],
      said: [],
      sources: ["maps/level.tmx", "tile sets/a.json"],
    });
    expect(read(map, { others, walls: "High" }).rows).toEqual(["#.#..w.."]);
  });

  test.each([
    ["with a byte-order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["as UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["on one line", (text) => text.replaceAll("\n", "")],
    [
      "with quoted numbers and capitals",
      (text) => text.replace(/: (\d+)/g, ': "$1"').replace("orthogonal", "Orthogonal"),
    ],
  ])("a map reads %s", (_, save) => {
    for (const encoding of ["csv", "zlib"])
      expect(read(save(write(house, encoding)))).toMatchObject({ rows: ["#..#"], said: [] });
  });
});

test("JSON from before Tiled 1.2 reads, with its tiles keyed by id", () => {
  const tilesets = [
    {
      firstgid: 1,
      tileproperties: { 0: { solid: true } },
      tiles: { 1: { objectgroup: objectLayer([{ width: 9, height: 9 }]) } },
    },
  ];
  const spawn = objectLayer([{ type: "spawn", x: 40, y: 8, properties: { proto: "Walker", speed: "2" } }]);
  const { rows, spawn: spawns } = read(
    toJson(mapOf(3, 1, [tileLayer("A", ["123"]), spawn], { tilesets, type: undefined })),
  );
  expect(rows).toEqual(["##."]);
  expect(spawns).toMatchObject([{ proto: "Walker", speed: 2, position: [2.5, 0.5] }]);
});

test("hand edits are let through: comments, trailing commas and a document type", () => {
  const map = mapOf(2, 1, [tileLayer("Walls", ["1."])]);
  expect(read(toJson(map).replace(/1,\s*0/, "1, /* gap */ 0,")).rows).toEqual(["#."]);
  expect(
    read(toXml(map).replace("1,0", "1,<!-- gap -->0,").replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map')).rows,
  ).toEqual(["#."]);
});

test("a layer of XML tiles reads the same however its tags are spelt, and later faults keep their places", () => {
  const text = toXml(mapOf(3, 1, [tileLayer("Walls", ["1.2"]), objectLayer([{ type: "door", x: "far" }])]), "plain");
  const spellings = [
    '<tile gid="1"/>',
    '<tile gid="1" />',
    "<tile gid='1'/>",
    '<tile gid="1"></tile>',
    '<tile gid="1"/><!-- 7 -->',
  ];
  for (const spelling of spellings) {
    const map = read(text.replace(spellings[0], spelling));
    expect(map.rows).toEqual(["#.#"]);
    expect(map.diagnostics.list().map(({ at }) => at.sourceLine.slice(at.column - 1))).toEqual(['"far"/>']);
  }
});

test("a .json file is a map only if it looks like one", () => {
  expect(classify({ path: "a.JSON", bytes: toJson(mapOf(1, 1, [])) })).toBe("map");
  expect(classify({ path: "a.json", bytes: '{"grids": []}' })).toBe("world");
});

test.skipIf(NO_CORPUS)("maps saved by Tiled read (skipped without the corpus)", () => {
  const text = (path) => readFileSync(`${CORPUS}/tiled/${path}`, "utf8");
  const others = Object.fromEntries(
    ["rs-tiled/tilesheet.tsx", "pytiled_parser/all_layer_types/tileset.json"].map((path) => [path, text(path)]),
  );
  const rowsIn = (path, walls = "Tile Layer 1") => {
    const map = read(text(path), { path, walls, others });
    expect(map).toMatchObject({ said: [], spawn: [], portals: [] });
    return map.rows;
  };
  expect(rowsIn("rs-tiled/tiled_csv.tmx").join("").replaceAll(".", "")).toHaveLength(161);
  expect(rowsIn("rs-tiled/tiled_base64_zlib.tmx")).toEqual(rowsIn("rs-tiled/tiled_csv.tmx"));
  expect(rowsIn("rs-tiled/tiled_base64_zlib_infinite.tmx", "Background").map((row) => row.length)).toEqual(
    Array(64).fill(64),
  );
  expect(rowsIn("pytiled_parser/all_layer_types/map.json")).toEqual(Array(6).fill("########"));
  expect(rowsIn("pytiled_parser/infinite_map/map.json")).toEqual([
    ...Array(6).fill("########"),
    "........",
    "........",
  ]);
});
