import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { testWorlds } from "@populace/toolkit";
import { expect, onTestFinished, test } from "vitest";

const PROTOTYPES = fileURLToPath(new URL("../../../prototypes/", import.meta.url));
const ROOM = 'grids: [{ tiles: "....." }]\n';
const QUIET = "expect: [{ never: 1, event: shot }]\n";

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

test("our own prototypes pass their tests, which take every branch of every built-in compound, and every schedule and action", async () => {
  const { worlds, coverage } = await testWorlds([join(PROTOTYPES, "tests")], { seeds: 4, coverBuiltIn: true });
  expect(worlds.filter(({ passed }) => !passed)).toEqual([]);
  const warnings = worlds.flatMap(({ diagnostics }) => diagnostics.map(({ message }) => message.split(" ")[0]));
  expect(new Set(warnings)).toEqual(new Set(["looper", "statue", "Bunker", "Sentry"]));
  expect(coverage.filter(({ label }) => label.startsWith("schedule Grunt"))).toHaveLength(21);
  expect(coverage.filter(({ label }) => label.startsWith("action "))).toHaveLength(35);
  expect(coverage.filter(({ hits }) => hits === 0)).toEqual([]);
  const builtIn = join(PROTOTYPES, "built-in");
  const text = readdirSync(builtIn)
    .filter((name) => name.endsWith(".yml"))
    .map((name) => readFileSync(join(builtIn, name), "utf8"));
  const compounds = Array.from(text.join("").matchAll(/type: htnCompound\s+id: (\w+)/g), (match) => match[1]);
  expect(compounds).toContain("Roam");
  expect(compounds.filter((id) => !coverage.some(({ label }) => label.startsWith(`${id} `)))).toEqual([]);
}, 180_000);

test("a folder's other files are passed over, but never a test that is broken or misspelt", async () => {
  const folder = folderOf({
    "deep/good.yaml": ROOM + QUIET,
    "utf16.yml": Buffer.from(`\ufeff${ROOM}${QUIET}`.replaceAll("\n", "\r\n"), "utf16le"),
    "broken.yml": `grids: [{\n${QUIET}`,
    "misspelt.yml": ROOM + QUIET.replace("expect", "expcet"),
    "empty.yml": `${ROOM}expect:\n`,
    "world.yml": ROOM,
    "other.yml": "jobs: { expect: 1 }",
    "node_modules/theirs.yml": ROOM + QUIET,
  });
  const { passed, worlds } = await testWorlds([folder, join(folder, "deep")]);
  expect(passed).toBe(false);
  expect(worlds.map((world) => [relative(folder, world.file), world.passed])).toEqual([
    ["broken.yml", false],
    [join("deep", "good.yaml"), true],
    ["empty.yml", false],
    ["misspelt.yml", false],
    ["utf16.yml", true],
  ]);
  expect((await testWorlds([join(folder, "world.yml")])).passed).toBe(false);
  expect((await testWorlds([join(folder, "deep"), join(folder, "absent")])).passed).toBe(false);
});

test("coverage is added up over worlds and seeds, and a seed run alone or on workers ends the same", async () => {
  const dog = join(PROTOTYPES, "templates/starter/npcs/dog.yml");
  const world = (path, blackboard) =>
    `${ROOM}seed: 5\nprototypes: [${JSON.stringify(path)}]
spawn: [{ proto: Dog, at: [0.5, 0.5], blackboard: ${blackboard} }]
expect: [{ within: 20, event: task, with: { task: WaitOperator }, count: { atLeast: 2 } }]`;
  const folder = folderOf({ "a.yml": world(dog, "{}") });
  writeFileSync(join(folder, "b.yml"), world(relative(folder, dog), "{ FollowTarget: [4.9, 0.5] }"));
  const { worlds, coverage } = await testWorlds([folder], { seeds: 3 });
  expect(coverage.map(({ label, hits }) => [label, hits])).toEqual([
    ["StayClose branch 0", 3],
    ["StayClose branch 1", 12],
  ]);
  const { runs } = worlds[1];
  expect(runs.map(({ seed }) => seed)).toEqual([5, 6, 7]);
  expect(new Set(runs.map(({ tick }) => tick)).size).toBe(3);
  const alone = await testWorlds([join(folder, "b.yml")], { seed: 7, workers: 1 });
  expect(alone.worlds[0].runs[0].tick).toBe(runs[2].tick);
});
