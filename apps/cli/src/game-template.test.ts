import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { chromiumNote, hasChromium, launchChromium } from "../../../scripts/chromium.fixture.js";
import { eventually, folderOf, populace, startServer } from "./populace.fixture.js";

const init = (folder, cwd) => populace(["init", folder, "--template", "game"], { cwd });

test("the game template keeps a project's own package.json, and never its rules", async () => {
  const [installed, taken] = [folderOf({ "package.json": "{}" }), folderOf({ "game.ts": "mine" })];
  expect((await init(".", installed)).stdout).toContain("Next: npx populace serve world.yml --plugin game.ts");
  expect(readFileSync(join(installed, "package.json"), "utf8")).toBe("{}");
  expect(await init(".", taken)).toMatchObject({ status: 1, stderr: expect.stringContaining("game.ts") });
  expect(readdirSync(taken)).toEqual(["game.ts"]);
});

test.skipIf(!hasChromium)(`the game template's start script serves a page that plays${chromiumNote}`, async () => {
  const parent = folderOf();
  expect((await init("my game", parent)).stdout).toContain('Next: cd "my game" && npm start');
  const cwd = join(parent, "my game");
  const { start } = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8")).scripts;
  const [server, browser] = await Promise.all([startServer(start.split(" ").slice(2), { cwd }), launchChromium()]);
  onTestFinished(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(server.output.stdout.match(/http:\S+\/play\//)[0]);
  await eventually(async () => expect(Number(await page.textContent("#mana"))).toBeGreaterThan(40));
  // The rat runs about, so the clicks sweep the yard.
  let click = 0;
  await eventually(async () => {
    await page.click("canvas", { position: { x: 48 * (1.5 + (++click % 10)), y: 48 * (1.5 + (click % 3)) } });
    expect(await page.textContent("#reply")).toBe("Zap!");
  });
  expect(server.output.stdout).toContain("start it with --token");
  expect(errors).toEqual([]);
  expect(server.output.stderr).not.toContain("warning");
});
