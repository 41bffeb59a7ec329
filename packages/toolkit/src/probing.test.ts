import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadBaker } from "@populace/maps/baker";
import { FAULT_KINDS } from "@populace/simulation";
import { openWorld, probeWorld, testWorlds } from "@populace/toolkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { TWO_FLOORS } from "../../maps/src/meshes/levels.fixture.js";
import { badNpc, features } from "./bad-npcs.fixture.js";

// Two halls with two passages between them, a dead end, armoured glass, pillars, and a ledge beyond a chasm.
const MAP = `
prototypes: [npcs.yml]
grids:
  - legend: { g: ArmouredGlass }
    tiles: |
      ####.#################################
      ####.#################################
      ####.#################################
      ####.#################################
      #................##.............~~~..#
      #................##.............~~~..#
      #...............................~~~..#
      #................##......##.....~~~..#
      #................##......##.....~~~..#
      #...............................~~~..#
      #.....gggg.......##.............~~~..#
      #................##.............~~~..#
      #................##.............~~~..#
      #................##.............~~~..#
      #................##.............~~~..#
      #................##.............~~~..#
      #................##.............~~~..#
      ######################################
`;
const GLASS = "- { type: entity, id: ArmouredGlass, components: [{ type: Fixture }] }\n";
const SUSPECT = "spawn: [{ proto: Suspect, at: [22.5, 12.5] }]\n";
const childOf = (parent) => `- { type: entity, id: Suspect, parent: ${parent} }\n`;

function project(npcs, rest = SUSPECT) {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const out = join(folder, "findings");
  write("npcs.yml", GLASS + npcs);
  write("world.yml", MAP + rest);
  return {
    folder,
    out,
    write,
    probe: (options) => probeWorld(join(folder, "world.yml"), { seeds: 2, seconds: 15, out, features, ...options }),
  };
}

// The kind, the trick that draws it out, the NPC that has it, and a built-in NPC that has not.
const CASES = [
  ["noResponse", "fromBehind", badNpc("Statue"), "Guard"],
  ["noResponse", "snipe", badNpc("Statue"), "Grunt"],
  ["safeSpot", "acrossGap", badNpc("Statue"), "Shambler"],
  ["neverAttacks", "largeBodies", badNpc("Statue"), "Shambler"],
  ["neverAttacks", "circle", badNpc("Statue", "Gun"), "Grunt"],
  ["stunLock", "tinyHits", badNpc("Statue"), "Shambler"],
  ["attacksTooFast", "tinyHits", badNpc("Berserker"), "Shambler"],
  ["neverHits", "stroll", badNpc("Flailer"), "Shambler"],
  ["neverHits", "zigzag", badNpc("BlankShooter", "Gun"), "Grunt"],
  ["futileAttacks", "behindGlass", badNpc("BlankShooter", "Gun"), "Turret"],
  ["illegalTarget", "container", badNpc("Berserker"), "Xeno"],
  ["illegalTarget", "noTarget", badNpc("Berserker"), "Grunt"],
  ["illegalTarget", "changeSides", badNpc("Berserker"), "Xeno"],
  ["targetFlapping", "takeTurns", badNpc("Ditherer", "Gun"), "Turret"],
  ["caughtInBlast", "grenade", badNpc("Statue"), "Guard"],
  ["blocksPlayer", "deadEnd", badNpc("Bouncer"), "Shambler"],
  ["leftBehind", "behindWall", badNpc("CrowFollower"), "Wanderer"],
  ["packQueues", "holdPassage", badNpc("Queuer"), "Xeno"],
  ["stuck", "fromBehind", badNpc("Treadmill"), "Xeno"],
  ["jitter", "noTarget", badNpc("Shiverer"), "Xeno"],
  ["planFlapping", "behindGlass", badNpc("FlipFlop"), "Xeno"],
];

test("every kind of fault has a case", () => {
  expect(new Set(CASES.map(([kind]) => kind))).toEqual(new Set(FAULT_KINDS));
});

test.each(CASES)(
  "%s is found by %s, and its scenario fails until the NPC is mended",
  async (kind, trick, bad, good) => {
    const { probe, write } = project(bad);
    const isOfKind = (finding) => finding.kind === kind;
    const report = probe({ tricks: [trick], wantsScenario: isOfKind });
    const finding = report.findings.find(isOfKind);
    expect(report.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(finding).toMatchObject({ proto: "Suspect", trick, scenario: expect.stringMatching(/\.yml$/) });

    const [run] = (await testWorlds([finding.scenario], { features })).worlds[0].runs;
    expect(run.failures).toMatchObject([{ wanted: expect.stringContaining(kind), actual: finding.message }]);
    expect(run.seconds).toBeCloseTo(finding.time, 1);

    write("npcs.yml", GLASS + childOf(good));
    expect((await testWorlds([finding.scenario])).worlds[0].runs).toMatchObject([{ failures: [] }]);
  },
);

const STOREYS = `grids:
  - { id: below, tiles: ${JSON.stringify(`${".".repeat(30)}\n`.repeat(20))} }
  - { id: above, origin: [0, 0, 3], tiles: ${JSON.stringify(`${".".repeat(30)}\n`.repeat(20))} }`;

test.each([
  ["a storey", STOREYS, /origin: \[\d+, \d+, 3\]/],
  ["a mesh", "meshes: [{ file: level.obj, origin: [0, 0, 1] }]", /file: "..\/level.obj", origin: \[0, 0, 1\]/],
])("a fault on %s is written as a scenario that shows it", async (_, map, written) => {
  await loadBaker();
  const { probe, write } = project(badNpc("Statue"));
  write("level.obj", TWO_FLOORS);
  write("world.yml", `prototypes: [npcs.yml]\n${map}\nspawn: [{ proto: Suspect, at: [16.5, 6.5, 3.5] }]`);
  const tricks = ["tinyHits", "grenade", "raid"];
  const { diagnostics, findings, trials } = probe({ tricks, seeds: 1 });
  expect([diagnostics, trials]).toEqual([[], { tinyHits: 1, grenade: 1, raid: 1 }]);
  const finding = findings.find(({ kind }) => kind === "caughtInBlast");
  expect(readFileSync(finding.scenario, "utf8")).toMatch(written);
  const [run] = (await testWorlds([finding.scenario], { features })).worlds[0].runs;
  expect(run.failures).toMatchObject([{ actual: finding.message }]);
});

describe("no one is blamed for what it cannot do", () => {
  const statue = (change) => badNpc("Statue").replace("{ type: MeleeWeapon }", change);

  test.each([
    ["an unarmed NPC, for not fighting back", statue("{ type: Glyph, character: s }"), ["raid"]],
    [
      "an NPC that cannot move, for staying",
      statue("{ type: Body, speed: 0 }\n    - { type: MeleeWeapon }"),
      ["fromBehind"],
    ],
  ])("%s", (_, npcs, tricks) => {
    const { trials, findings } = project(npcs).probe({ tricks });
    expect([Object.values(trials), findings]).toEqual([[2], []]);
  });

  test("an NPC with nowhere to hide, for not hiding", () => {
    const { probe, write } = project(badNpc("Statue"));
    const tiles = JSON.stringify("......~~~...\n".repeat(5));
    write(
      "world.yml",
      `prototypes: [npcs.yml]\ngrids: [{ tiles: ${tiles} }]\nspawn: [{ proto: Suspect, at: [3.5, 2.5] }]`,
    );
    expect(probe({ tricks: ["acrossGap"] })).toMatchObject({ trials: { acrossGap: 2 }, findings: [] });
  });
});

test("a finding is cut down to the spawns, the lines and the part of the map that matter", async () => {
  const crowd = `
spawn:
  - { proto: Suspect, at: [22.5, 14.5] }
  - { proto: Wanderer, count: 6, in: [1, 4, 15, 12] }
  - { proto: Trinket, count: 5, in: [1, 4, 15, 12] }
script: [{ time: 1, run: sound World 3.5 5.5 2 }]`;
  const { findings } = project(badNpc("Berserker"), crowd).probe({ tricks: ["raid"], npcs: ["Suspect"], seeds: 4 });
  const { scenario } = findings.find(({ kind }) => kind === "attacksTooFast");
  const { simulation } = await openWorld(scenario, { features, workers: 0 });
  expect(simulation.summary().map(({ proto }) => proto)).toEqual(["Suspect", "Player"]);
  expect(simulation.map().grids[0].width).toBeLessThan(25);
  expect(readFileSync(scenario, "utf8")).not.toContain("sound");
});

test("a probe repeats, and never overwrites a file", () => {
  const { probe, out } = project(badNpc("Berserker"));
  const first = probe({ tricks: ["noTarget"] });
  expect(first.findings).toMatchObject([{ kind: "illegalTarget", count: 2 }]);
  expect(probe({ tricks: ["noTarget"] })).toEqual(first);
  const [{ scenario }] = first.findings;
  writeFileSync(scenario, "# mine");
  probe({ tricks: ["noTarget"] });
  expect(readFileSync(scenario, "utf8")).toBe("# mine");
  expect(readdirSync(out).sort()).toEqual([
    "Suspect-illegalTarget-noTarget-2.yml",
    "Suspect-illegalTarget-noTarget.yml",
  ]);
});

test("a studio's own player and factions are used, on a rotated grid", async () => {
  const own = `
- { type: npcFaction, id: Heroes }
- { type: npcFaction, id: Villains, hostile: [Heroes] }
- { type: entity, id: Knight, parent: Walker, components: [{ type: MeleeWeapon }] }
${badNpc("Statue").replace("[Xeno]", "[Villains]")}`;
  const { probe, write } = project(own);
  const spawn = "spawn: [{ proto: Suspect, in: [-20, 0, 60, 40] }]";
  write("world.yml", MAP.replace("- legend", "- rotation: 30\n    legend") + spawn);
  const { trials, findings } = probe({ playerProto: "Knight", tricks: ["snipe", "tinyHits"] });
  expect(trials).toEqual({ snipe: 0, tinyHits: 2 });
  const { scenario } = findings.find(({ kind }) => kind === "stunLock");
  expect(readFileSync(scenario, "utf8")).toMatch(/rotation: 30.*proto: Knight.*faction player Heroes/s);
});

test.each([
  [{ tricks: ["snip"] }, /did you mean "snipe"/],
  [{ npcs: ["Xenno"] }, /did you mean "Xeno"/],
  [{ npcs: ["Dummy"] }, /Dummy has no brain/],
  [{ playerProto: "Trinket" }, /Trinket has no Body/],
  [{ npcs: [] }, /spawns no NPC/],
])("%j is refused", (options, message) => {
  expect(() => project(childOf("Xeno")).probe(options)).toThrow(message);
});
