import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { createSimulation } from "../packages/populace/dist/index.js";
import { chromiumNote, hasChromium, launchChromium } from "./chromium.fixture.js";
import { root } from "./workspace.mjs";

/** All three brains, across a save. It is sent to the page as text. */
function play(create) {
  const spawn = ["Soldier", "Grunt", "Xeno", "Goblet"].map((proto) => ({ proto, count: 2, in: [0, 0, 24, 3] }));
  let simulation = create({
    world: {
      grids: [{ tiles: "......#.......t.........\n......+.................\n......#................." }],
      spawn,
    },
  });
  for (let tick = 0; tick < 300; tick++) {
    if (tick === 100) simulation = create({ world: simulation.save() });
    simulation.step();
  }
  return [simulation.hash(), simulation.entities().some(({ life }) => life === "dead")];
}

async function bundle() {
  const entryPoints = [join(root, "packages/populace/dist/browser.js")];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    platform: "browser",
    globalName: "populace",
    write: false,
  });
  return outputFiles[0].text;
}

test("the library bundles for a browser, and runs with none of Node's globals", async () => {
  const globals = { TextEncoder, TextDecoder, performance, atob, SharedArrayBuffer: undefined };
  const result = runInNewContext(`${await bundle()}; (${play})(populace.createSimulation)`, globals);
  expect([...result]).toEqual([play(createSimulation)[0], true]);
});

test.skipIf(!hasChromium)(`in Chromium it reaches the same hash as in Node${chromiumNote}`, async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: await bundle() });
  expect(await page.evaluate(`(${play})(populace.createSimulation)`)).toEqual(play(createSimulation));
});
