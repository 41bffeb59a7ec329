import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../../../scripts/chromium.fixture.js";
import { folderOf, startServer } from "../../cli/src/populace.fixture.js";

export { chromiumNote, hasChromium } from "../../../scripts/chromium.fixture.js";
export { eventually } from "../../cli/src/populace.fixture.js";

let browser = null;
afterAll(async () => (await browser)?.close());

export const httpOf = (url) => url.replace("ws:", "http:");

/** Opens a page. The test fails if it throws, breaks its content security policy, or asks another host for anything. */
export async function openPage(address) {
  browser ??= launchChromium();
  const page = await (await browser).newPage({ viewport: { width: 1440, height: 900 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on(
    "request",
    (request) =>
      /^http/.test(request.url()) &&
      new URL(request.url()).host !== new URL(address).host &&
      faults.push(request.url()),
  );
  page.setDefaultTimeout(20_000);
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  return page;
}

/** Serves `world.yml` of these files with the real program, and opens the inspector on it. */
export async function inspecting(files, args = []) {
  const cwd = folderOf(files);
  const server = await startServer(["world.yml", "--workers", "0", ...args], { cwd });
  const page = await openPage(httpOf(server.url));
  await page.getByText("Connected as").waitFor();
  return { page, server, cwd };
}
