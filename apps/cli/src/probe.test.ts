import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { folderOf, populace, startServer } from "./populace.fixture.js";

const PAGE = manualPage("probe");
const blocks = (language) =>
  [...PAGE.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);
const [NPCS, YARD] = blocks("yaml");

test("the page's sentry is found out, and its scenario is tested and served", async () => {
  const cwd = folderOf({ "npcs.yml": NPCS, "yard.yml": YARD });
  const [probe, retest] = blocks("sh")[0]
    .trim()
    .split("\n")
    .map((line) => line.split(" ").slice(1));
  expect(await populace(probe, { cwd })).toMatchObject({
    status: 1,
    stderr: "",
    stdout: expect.stringContaining(blocks("text")[0]),
  });
  expect(await populace(retest, { cwd })).toMatchObject({
    status: 1,
    stderr: "",
    stdout: expect.stringContaining("never attacked"),
  });
  const { lines } = await startServer(["findings/Sentry-neverAttacks-circle.yml", "--paused", "--workers", "0"], {
    cwd,
  });
  expect((await lines("step 30", "list")).stdout).toMatch(/Sentry.*Player/s);
});

test("a probe that finds nothing exits with 0, and writes nothing", async () => {
  const cwd = folderOf({ "npcs.yml": NPCS, "yard.yml": YARD });
  const result = await populace("probe yard.yml --npc Xeno --trick tinyHits --trick snipe --seed 4 --json".split(" "), {
    cwd,
  });
  expect(result).toMatchObject({ status: 0, stderr: "" });
  const trials = { tinyHits: 3, snipe: 0 };
  expect(JSON.parse(result.stdout)).toEqual({ passed: true, npcs: ["Xeno"], seeds: [4, 5, 6], trials, findings: [] });
  expect(existsSync(join(cwd, "findings"))).toBe(false);
});

test("a scenario finds the prototypes from its own folder, and says that it needs the plugin", async () => {
  const cwd = folderOf({
    "my game.mjs": `import { defineOperator } from "populace";
      export const doze = defineOperator({ name: "DozeOperator", update: () => "running" });`,
    "cast/npcs.yml": `${NPCS.replace("Pause", "Doze")}
- { type: htnCompound, id: Doze, branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:DozeOperator {} }] }] }`,
    "yard.yml": YARD.replace("prototypes: [npcs.yml]", ""),
  });
  const args = "probe yard.yml --prototypes cast --trick container --trick circle --out a/b --json --plugin".split(" ");
  const { findings } = JSON.parse((await populace([...args, "my game.mjs"], { cwd })).stdout);
  const [{ scenario }] = findings;
  expect(readFileSync(join(cwd, scenario), "utf8")).toContain(`populace test ${scenario} --plugin "my game.mjs"`);
  const result = await populace(["test", scenario, "--plugin", "my game.mjs"], { cwd });
  expect(result).toMatchObject({ status: 1, stderr: "", stdout: expect.stringContaining(findings[0].message) });
});

test.each([
  ["nowhere.yml", 1, "there is no such file"],
  ["npcs.yml", 1, "this is not a world file"],
  ["yard.yml --out npcs.yml", 1, "npcs.yml is a file, and not a folder"],
  ["yard.yml --seconds 0", 2, "It must be a whole number from 1"],
])("probe %s is refused", async (line, status, message) => {
  const cwd = folderOf({ "npcs.yml": NPCS, "yard.yml": YARD });
  const result = await populace(["probe", ...line.split(" ")], { cwd });
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
});

test("the page names every option, trick and kind of fault", async () => {
  const { FAULT_KINDS, TRICKS } = await import("../../../packages/simulation/dist/index.js");
  const options = (await populace(["probe", "--help"])).stdout.match(/(?<=^ {2})--[\w-]+/gm);
  const names = [...options, ...FAULT_KINDS, ...TRICKS.map(({ name }) => name)];
  expect(names.filter((name) => !new RegExp(`\`${name}[ \`]`).test(PAGE))).toEqual([]);
});
