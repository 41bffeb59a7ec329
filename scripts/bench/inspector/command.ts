import { Command } from "commander";
import type { Page } from "playwright-core";
import { chromiumNote, hasChromium, launchChromium } from "../../chromium.fixture.js";
import { wholeNumber } from "../harness/arguments.js";
import { Contestant } from "../harness/contestant.js";
import { figure, printTable, printTargets, progress, type Row, target } from "../harness/report.js";
import { mean, median, percentile } from "../harness/statistics.js";
import { WrongAnswer } from "../harness/wrong-answer.js";
import type * as ViewHost from "../wire/view-host.js";

const WARM_UP_MS = 2000;
const SMOOTH_MS = 34;

export const inspectorCommand: Command = new Command("inspector")
  .description("the time between frames of the inspector's map in headless Chromium, on a live server of Wanderers")
  .option("--entities <n>", "how many", wholeNumber(10, 100_000), 5000)
  .option("--seconds <n>", "for each scene", wholeNumber(1, 600), 5)
  .action(({ entities, seconds }: { entities: number; seconds: number }) => run(entities, seconds));

/** The gaps between animation frames. With `wheel`, the zoom changes a little in each, so that every layer is stale. */
function frameGaps(page: Page, seconds: number, wheel: boolean): Promise<number[]> {
  return page.evaluate(`(async () => {
    const surface = document.querySelector(".map-surface");
    const { x, y, width, height } = surface.getBoundingClientRect();
    const times = [await new Promise(requestAnimationFrame)];
    while (times.at(-1) - times[0] < ${1000 * seconds}) {
      const turn = { deltaY: times.length % 2 ? 4 : -4, clientX: x + width / 2, clientY: y + height / 2 };
      if (${wheel}) surface.dispatchEvent(new WheelEvent("wheel", turn));
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
  })()`);
}

async function run(entities: number, seconds: number): Promise<void> {
  if (!hasChromium) return console.log(`inspector${chromiumNote}`);
  const host = await Contestant.enter<typeof ViewHost>("server", new URL("../wire/view-host.ts", import.meta.url), {
    entities,
  });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto((await host.call("address")).url.replace("ws:", "http:"));
    await page.getByRole("heading", { name: `Entities ${entities.toLocaleString("en")}` }).waitFor();
    const picture = (): Promise<string> => page.evaluate(`document.querySelector("[data-layer=entities]").toDataURL()`);
    const rows: Row[] = [];
    async function measure(scene: string, wheel = false): Promise<number[]> {
      progress(scene);
      const before = await picture();
      await page.waitForTimeout(WARM_UP_MS);
      const [gaps, { ticksPerSecond }] = await Promise.all([
        frameGaps(page, seconds, wheel),
        host.call("measure", seconds),
      ]);
      if (before === (await picture())) throw new WrongAnswer(`nothing moved on the map: ${scene}`);
      const figures = [median(gaps), percentile(gaps, 0.95), 1000 / mean(gaps), ticksPerSecond];
      rows.push([scene, ...figures.map((value) => figure(value))]);
      return gaps;
    }
    const whole = await measure("all in view");
    await measure("all in view, zooming", true);
    for (let step = 0; step < 3; step++) await page.getByRole("button", { name: "Zoom in", exact: true }).click();
    await measure("three steps nearer");
    await page.getByRole("button", { name: "Fit", exact: true }).click();
    await page.getByRole("button", { name: "showhtn", exact: true }).click();
    await measure("all in view, with showhtn");
    printTable(
      `${figure(entities)} NPCs, in a window of 1440×900`,
      ["", "median ms", "p95 ms", "frames/s", "ticks/s"],
      rows,
    );
    printTargets([target("p95 between frames, all in view", percentile(whole, 0.95), "under", SMOOTH_MS, " ms")]);
  } finally {
    await browser.close();
  }
}
