// Takes the README's picture of the inspector, on the demo station at a fixed tick.
import { fileURLToPath } from "node:url";
import { serve } from "@populace/server";
import { openWorld } from "@populace/toolkit";
import { hasChromium, launchChromium } from "./chromium.fixture.js";

const SECONDS = 8;
const SUBJECT = "prier";
const SETTLING_MS = 1500;

const inRepository = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

if (!hasChromium) {
  console.error("error: there is no Chromium on the path, nor in POPULACE_CHROMIUM");
  process.exit(1);
}
const { simulation } = await openWorld(inRepository("prototypes/demo/station.yml"), { workers: 0 });
const server = await serve(simulation, { port: 0, paused: true, log() {} });
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 810 } });
  await page.goto(server.url.replace("ws:", "http:"));
  await page.getByRole("tab", { name: "Timeline" }).click();
  await page.getByRole("button", { name: "routes", exact: true }).click();
  for (let second = 1; second <= SECONDS; second++) {
    await page.keyboard.press(">");
    await page
      .getByRole("timer")
      .getByText(`tick ${second * simulation.world.tickRate}`)
      .waitFor();
  }
  await page.getByRole("option", { name: SUBJECT }).click();
  await page.getByRole("button", { name: "Zoom in" }).click();
  await page.getByRole("heading", { name: "Populace" }).click();
  await page.waitForTimeout(SETTLING_MS);
  await page.screenshot({ path: inRepository("docs/inspector.png") });
} finally {
  await browser.close();
  await server.close();
  simulation.close();
}
