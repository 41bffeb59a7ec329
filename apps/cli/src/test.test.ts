import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseXml } from "@rgrove/parse-xml";
import { expect, test } from "vitest";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { folderOf, populace } from "./populace.fixture.js";

const elements = (parent) => parent.children.filter(({ type }) => type === "element");

test("the testing page's example passes", async () => {
  const page = manualPage("testing");
  const block = (language) => page.match(new RegExp(`^\`\`\`${language}\n(.*?)\n^\`\`\``, "ms"))[1];
  const cwd = folderOf({ "xeno.yml": block("yaml") });
  expect(await populace(block("sh").split(" ").slice(1), { cwd })).toMatchObject({ status: 0, stderr: "" });
  const { root } = parseXml(readFileSync(join(cwd, "results.xml"), "utf8"));
  expect(root.attributes).toMatchObject({ tests: "10", failures: "0" });
});

test("failures and errors reach JSON and JUnit, whatever the names in them", async () => {
  const name = JSON.stringify('<Зоя & "co">]]>\u0001\uffff');
  const world = `grids: [{ tiles: "..." }]\nspawn: [{ proto: Dummy, name: ${name}, at: [0.5, 0.5] }]\n`;
  const cwd = folderOf({
    "a & b.yml": `${world}expect: [{ within: 1, entity: ${name}, life: dead }]`,
    "wrong.yml": `${world}expect: [{ never: 1, event: deid }]`,
  });
  const result = await populace(["test", ".", "--seeds", "2", "--json", "--junit", "out/junit.xml"], { cwd });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("wrong.yml:3:29 error") });
  expect(JSON.parse(result.stdout)).toMatchObject({
    passed: false,
    worlds: [{ runs: [{ seed: 0, tick: 30, failures: [{ file: "a & b.yml", line: 3 }] }, { seed: 1 }] }, { runs: [] }],
  });
  const { root } = parseXml(readFileSync(join(cwd, "out/junit.xml"), "utf8"));
  expect(root.attributes).toMatchObject({ tests: "3", failures: "2", errors: "1" });
  const [failure] = elements(elements(elements(root)[0])[1]);
  expect(failure.attributes.message).toContain('<Зоя & "co">]]>: life alive');
  expect(failure.text).toContain('populace test "a & b.yml" --seed 1');
});

test("finding no test is a failure", async () => {
  const result = await populace(["test", "."], { cwd: folderOf({ "world.yml": 'grids: [{ tiles: "." }]' }) });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("no tests were found") });
});

test("init writes a project that is clean and passes, and never overwrites", async () => {
  const cwd = folderOf({ "taken/world.yml": "mine", "my game/README.md": "mine" });
  expect((await populace(["init", "my game"], { cwd })).stdout).toContain('populace test "my game"');
  const read = (name) => readFileSync(join(cwd, "my game", name), "utf8");
  expect(read("README.md")).toBe("mine");
  const schemas = Object.keys(JSON.parse(read(".vscode/settings.json"))["yaml.schemas"]);
  expect(schemas.map((name) => JSON.parse(read(name)).$schema)).toEqual([expect.any(String), expect.any(String)]);
  const [checked, tested, refused] = await Promise.all([
    populace(["check", "my game"], { cwd }),
    populace(["test", "my game", "--seeds", "5"], { cwd }),
    populace(["init", "taken"], { cwd }),
  ]);
  expect(checked).toMatchObject({ status: 0, stderr: "" });
  expect(tested).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("2 of 2 branches") });
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("world.yml") });
  expect([readFileSync(join(cwd, "taken/world.yml"), "utf8"), existsSync(join(cwd, "taken/npcs"))]).toEqual([
    "mine",
    false,
  ]);
});
