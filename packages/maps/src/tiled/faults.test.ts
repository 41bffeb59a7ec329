import { deflateSync, gzipSync } from "node:zlib";
import { Diagnostics } from "@populace/content";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readScenarios } from "../index.js";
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
  zstdRuns,
} from "./tiled.fixture.js";

const WALLS = tileLayer("Walls", ["1.", ".1"]);
const XML = toXml(mapOf(2, 2, [WALLS]));
const JSON_TEXT = toJson(mapOf(2, 2, [WALLS]));
const packed = (bytes, encoding) => toXml(mapOf(2, 2, [{ ...WALLS, data: bytes.toString("base64") }]), encoding);
const chunked = (...corners) =>
  toJson(
    mapOf(2, 2, [{ type: "tilelayer", chunks: corners.map((x) => ({ ...WALLS, type: undefined, x, y: 0 })) }], {
      infinite: true,
    }),
  );
const LAUGHS = `<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><map name="&b;"/>`;

test.each([
  ...["isometric", "hexagonal", "staggered"].flatMap((name) => [
    [XML.replace("orthogonal", name), `2:18 error: maps of the orientation "${name}" are not supported`],
    [JSON_TEXT.replace("orthogonal", name), `3:17 error: maps of the orientation "${name}" are not supported`],
  ]),
  [XML.replace('"csv"', '"hex"'), '5:16 error: the encoding "hex" is not supported'],
  [packed(Buffer.alloc(16), "zlib").replace("zlib", "lzma"), '5:37 error: the compression "lzma" is not supported'],
  [JSON_TEXT.replace("tilelayer", "voxels"), 'layers of type "voxels" are not supported'],
  [XML.replace("1,0,0,1", "1,0,0"), "5:1 error: this layer holds 3 tiles | expected 4"],
  [XML.replace("1,0,0,1", "1,0,x,1"), '6:5 error: "gid" cannot be "x"'],
  [XML.replace("1,0,0,1", "1,,0,1"), '6:3 error: "gid" cannot be ""'],
  [XML.replace("1,0,0,1", "1,0,4294967296,1"), '"gid" cannot be 4294967296'],
  [JSON_TEXT.replace(/ 0,/, " -1,"), '"gid" cannot be -1'],
  [JSON_TEXT.replace(/ 0,/, " null,"), '"gid" cannot be ""'],
  [XML.replace('"csv"', '"base64"'), "not valid base64"],
  [packed(Buffer.alloc(12), "base64"), "holds 3 tiles"],
  [packed(deflateSync(Buffer.alloc(16)).subarray(0, -3), "zlib"), "this zlib data cannot be read"],
  [packed(gzipSync(Buffer.alloc(16)).fill(1, 16, 18), "gzip"), "this gzip data cannot be read"],
  [packed(gzipSync(Buffer.alloc(16)), "zstd"), "this zstd data cannot be read"],
  [packed(deflateSync(Buffer.alloc(2 ** 24)), "zlib"), "holds more than 4 tiles"],
  [packed(zstdRuns(Array(200).fill([0, 131_072])), "zstd"), "holds more than 4 tiles"],
  [packed(zstdRuns([[0, 16]], 30), "zstd"), "its window is over 8 MiB"],
  [packed(zstdRuns(Array(999).fill([0, 0])), "zstd"), "far more blocks"],
  [toXml(mapOf(100_000, 100_000, [])), "2:1 error: this map is too large"],
  [chunked(0, 1e9), "this map is too large"],
  [toJson(mapOf(4096, 4096, Array(9).fill({ ...WALLS, width: 4096, height: 4096 }))), "this map has too many tiles"],
  [`<map>${"<a/>".repeat(1_100_000)}</map>`, "too many XML tags"],
  [`<map>${"<group>".repeat(99)}${"</group>".repeat(99)}</map>`, "nested too deeply"],
  [`<map>${"<group>".repeat(99_999)}`, "nested too deeply"],
  [`{"layers":${"[".repeat(99_999)}`, "nested too deeply"],
  [LAUGHS, "not valid XML: named entity isn't defined"],
  ["<map name='🚪'>\n🚪<a></b></map>", "2:6 error: this is not valid XML"],
  ['{"type": "map"\n "width": 1}', '2:2 error: this is not valid JSON: ""width"" does not belong here'],
  [JSON_TEXT.slice(0, -9), "it ends too soon"],
  ['{"type": "map", "type": "map"}', '"type" is given twice'],
  [XML.replace(' tilewidth="16"', ""), 'this map has no "tilewidth"'],
  [XML.replace('tilewidth="16"', 'tilewidth="0"'), '"tilewidth" cannot be 0'],
  [XML.replace('name="all"', 'source="lost.tsx"'), '3:30 error: there is no file or folder "maps/lost.tsx"'],
  ["<tileset/>", "this is a Tiled tileset, not a map"],
  ['{"name": "a package"}', "this is not a Tiled map"],
  [" \n", "this map file is empty"],
])("one fault gives one message, case %#", (text, message) => {
  expect(read(text)).toMatchObject({ rows: undefined, said: [expect.stringContaining(message)] });
});

test("a fault in a tileset is placed in that file", () => {
  const others = { "maps/a.tsx": '<tileset>\n<tile id="x"/></tileset>' };
  const { diagnostics } = read(XML.replace('name="all"', 'source="a.tsx"'), { others });
  expect(diagnostics.list()).toMatchObject([{ at: { file: "maps/a.tsx", line: 2, column: 10 } }]);
});

const OBJECTS = objectLayer([
  {
    type: "spawn",
    name: "a",
    x: 8,
    y: 8,
    width: 20,
    height: 20,
    ellipse: true,
    properties: properties({ proto: "A", count: 2, Post: { ref: 2 } }),
  },
  {
    type: "door",
    x: 1,
    y: 2,
    rotation: 30,
    polygon: [
      { x: 0, y: 0 },
      { x: 30, y: 0 },
      { x: 0, y: 30 },
    ],
  },
  { type: "portal", x: 16, y: 16, gid: 1, template: "t", properties: properties({ to: { ref: 1 } }) },
]);
const TILESET = {
  type: "tileset",
  tileoffset: { x: 3, y: 4 },
  fillmode: "stretch",
  tiles: [
    {
      id: 0,
      image: "a.png",
      imagewidth: 30,
      imageheight: 40,
      objectgroup: OBJECTS,
      properties: properties({ tile: "t" }),
    },
  ],
};
const RICH = mapOf(2, 2, [WALLS, group("G", [OBJECTS], { offsetx: 3 })], { tilesets: [{ firstgid: 1, source: "s" }] });
const SAMPLES = [
  ...FORMATS.flatMap(([, write]) =>
    ENCODINGS.map((encoding) => [
      write(RICH, encoding),
      write(TILESET),
      write({ type: "template", object: OBJECTS.objects[0] }),
    ]),
  ),
  [chunked(-2, 0), "", ""],
  ["type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n", "version 1\n0 a.map 3 2 0 0 2 1 2.4\n", "0 a.map 0 0 2 1 2.4\n"],
];
const SPLINTERS = [
  "",
  "0",
  "-1",
  "1e308",
  "4097",
  "0.5",
  "null",
  "[]",
  "{}",
  '""',
  '"',
  "<",
  "&",
  "\n",
  "🚪",
  "__proto__",
  "constructor",
  "data",
  "group",
  "AAAA",
];

test("damaged maps, tilesets and scenarios give a sound grid or a placed error, and never throw", () => {
  const edit = fc.tuple(fc.constantFrom(0, 0, 0, 1, 2), fc.noBias(fc.nat()), fc.constantFrom(...SPLINTERS));
  const outcomes = new Set();
  const property = fc.property(
    fc.constantFrom(...SAMPLES),
    fc.array(edit, { minLength: 1, maxLength: 3 }),
    (sample, edits) => {
      const texts = sample.map((text) => text.split(/(\w+|"[^"]*"(?=[,\n]))/));
      for (const [file, where, splinter] of edits) texts[file][where % texts[file].length] = splinter;
      const [map, second, third] = texts.map((pieces) => pieces.join(""));
      const { grid, spawn = [], diagnostics } = read(map, { path: "a", others: { s: second, t: third } });
      outcomes.add(grid === undefined);
      if (grid === undefined) expect(diagnostics.hasErrors).toBe(true);
      else {
        expect(grid.tiles).toHaveLength(grid.width * grid.height);
        for (const bytes of [second, third]) readScenarios({ path: "a.scen", bytes }, grid, new Diagnostics());
      }
      expect(spawn.flatMap(({ position, area }) => position ?? area).every(Number.isFinite)).toBe(true);
      expect(diagnostics.list().every(({ at }) => at.line >= 1 && at.column >= 1)).toBe(true);
    },
  );
  fc.assert(property, { seed: 2, numRuns: 2000 });
  expect(outcomes.size).toBe(2);
});
