import { readdirSync, readFileSync } from "node:fs";
import { Diagnostics } from "@populace/content";
import { expect, test } from "vitest";
import { readMap, readScenarios } from "./index.js";
import { brief, CORPUS, NO_CORPUS, rowsOf } from "./worlds.fixture.js";

const MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n";
const SCENARIO = "version 1\n0\tmaps/a.map\t4\t2\t0\t0\t3\t0\t3\n";

function read(mapBytes, scenarioBytes = "") {
  const diagnostics = new Diagnostics();
  const map = readMap({ path: "a.map", bytes: mapBytes }, diagnostics);
  const scenarios = map && readScenarios({ path: "a.scen", bytes: scenarioBytes }, map, diagnostics);
  return { map, scenarios, said: diagnostics.list().map(brief) };
}

test.each([
  ["as published", (text) => text],
  ["with CRLF and a byte-order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["with spaces and version 1.0", (text) => text.replaceAll("\t", "  ").replace("version 1", "version 1.0")],
  ["with a space in the map's path", (text) => text.replace("maps/", "my maps/")],
  [
    "with its header in capitals",
    (text) => text.replace(/^(type|height|width|map|version)\b/gm, (word) => word.toUpperCase()),
  ],
  ["with the width first, and no type", (text) => text.replace(/type.*\n(height.*\n)(width.*\n)/, "$2$1")],
  ["with colons in its header", (text) => text.replace(/^(height|width) /gm, "$1:\t")],
  ["with a blank line above the rows", (text) => text.replace("\nmap\n", "\nmap\n\n")],
  ["with a comment in place of the version", (text) => text.replace("version 1", "# made by a script")],
  ["with no version and no map size", (text) => text.replace("version 1", "").replace("\t4\t2", "")],
  ["as UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["with trailing blanks", (text) => `${text.replaceAll("\n", " \n")}\n\n`],
  ["without a final newline", (text) => text.trimEnd()],
])("a map and its scenarios read %s", (_, save) => {
  const { map, scenarios, said } = read(save(MAP), save(SCENARIO));
  expect(said).toEqual([]);
  expect(rowsOf(map)).toEqual(["....", "####"]);
  expect(scenarios).toMatchObject([{ start: [0, 0], goal: [3, 0], optimal: 3, at: { line: 2 } }]);
});

test.each([
  [MAP.replace("T", "t"), "", '6:3 error: unknown tile character "t" | did you mean "T"?'],
  [MAP.replace("height 2", "height 3"), "", "6:1 error: this map ends after 2 rows"],
  [`${MAP}....`, "", "7:1 error: this map has too many rows"],
  [MAP.replace("W", "WW"), "", "6:5 error: this row has 5 tiles"],
  [MAP.replace("W", ""), "", "6:1 warning: this row is shorter"],
  [MAP.replace("width 4", "width 99999999"), "", "3:1 error: this map is too large"],
  [MAP.replace("width 4", "width wide"), "", `3:1 error: a map's width cannot be "wide"`],
  [MAP.replace("width 4\n", ""), "", "gives no width"],
  ["", "", 'this map has no "map" line'],
  [MAP, SCENARIO.replace("version 1", "version 2"), 'unknown scenario version "2"'],
  [MAP, SCENARIO.replace("\t4\t", "\t5\t"), "2:1 error: this scenario is for a map of 5 by 2 | the map is 4 by 2"],
  [MAP, SCENARIO.replace("\t3\t", "\t4\t"), "outside the map"],
  [MAP, SCENARIO.replace("\t3\t", "\tx\t"), 'the goal x cannot be "x"'],
  [MAP, "version 1\n0 a.map 4 2", "too few fields"],
])("one fault gives one message, case %#", (map, scenario, message) => {
  expect(read(map, scenario).said).toEqual([expect.stringContaining(message)]);
});

test.skipIf(NO_CORPUS)("the Moving AI benchmarks read whole (skipped without the corpus)", () => {
  const folder = `${CORPUS}/movingai`;
  let queries = 0;
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".map"))) {
    const { map, scenarios, said } = read(readFileSync(`${folder}/${name}`), readFileSync(`${folder}/${name}.scen`));
    expect(said).toEqual([]);
    expect(scenarios.every(({ start: [x, y] }) => map.palette[map.tiles[y * map.width + x]] === ".")).toBe(true);
    queries += scenarios.length;
  }
  expect(queries).toBe(13_939);
});
