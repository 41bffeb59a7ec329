import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TRICKS } from "@populace/simulation";
import { probeWorld } from "@populace/toolkit";
import { expect, test } from "vitest";
import { folderOf } from "../apps/cli/src/populace.fixture.js";
import { generateLevel } from "./soak/probe/level-generator.js";
import { writeLevel } from "./soak/probe/levels.js";
import { bundleOf, MUTATIONS, mutate } from "./soak/probe/mutations.js";

// A slice of `npm run -s soak -- probe`.

const LEVEL = 16;
const NPCS = ["Xeno", "Turret", "Guard", "Shambler", "Grunt", "Soldier", "Bomber", "Crew"];

test("generated levels repeat, differ, and between them have every kind of tile", () => {
  const levels = Array.from({ length: 30 }, (_, seed) => generateLevel(seed).join("\n"));
  expect(generateLevel(7).join("\n")).toBe(levels[7]);
  expect(new Set(levels).size).toBe(levels.length);
  expect(new Set(levels.join(""))).toEqual(new Set("#.~+wgt_\n"));
});

test("the generated level that is probed here has a place for every trick that needs no spawns", () => {
  const out = folderOf();
  const options = { npcs: ["Shambler", "Grunt", "Crew"], seeds: 1, seconds: 1, out };
  const { trials } = probeWorld(writeLevel(out, LEVEL), options);
  expect(TRICKS.filter(({ name }) => trials[name] === 0).map(({ name }) => name)).toEqual(["raid"]);
});

test("the built-in NPCs hold up on a generated level", () => {
  const folder = folderOf();
  const options = { npcs: NPCS, seeds: 1, seconds: 15, out: join(folder, "findings") };
  const { findings, trials } = probeWorld(writeLevel(folder, LEVEL), options);
  expect(findings.map((finding) => (finding.scenario ? readFileSync(finding.scenario, "utf8") : finding))).toEqual([]);
  expect(Object.values(trials).reduce((sum, count) => sum + count)).toBeGreaterThan(10 * NPCS.length);
});

test.each(MUTATIONS)("the mutation that takes out the rule '$rule' still applies", ({ edits }) => {
  for (const edit of edits) {
    const bundle = readFileSync(bundleOf(edit[0]), "utf8");
    expect(mutate(bundle, edit)).not.toBe(bundle);
  }
});
