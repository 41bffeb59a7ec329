import { Diagnostics } from "@populace/content";
import { test } from "vitest";
import { expectDamageReported, WORLD } from "../../content/src/fuzz.fixture.js";
import { readMap, readScenarios } from "./index.js";
import { world } from "./worlds.fixture.js";

const MAP = "type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n";
const SCENARIOS = "version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t2.41\n";

function reported(read) {
  const diagnostics = new Diagnostics();
  read(diagnostics);
  return diagnostics;
}

const map = readMap({ path: "a.map", bytes: MAP }, new Diagnostics());

test.each([
  ["worlds", WORLD, (bytes) => world(bytes, { "worlds/a.map": MAP }).diagnostics],
  ["maps", MAP, (bytes) => reported((to) => readMap({ path: "a.map", bytes }, to))],
  ["scenarios", SCENARIOS, (bytes) => reported((to) => readScenarios({ path: "a.scen", bytes }, map, to))],
])("damaged %s give located, printable diagnostics and never throw", (_, sound, read) => {
  expectDamageReported(sound, read);
});
