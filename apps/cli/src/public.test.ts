import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { chromiumNote, hasChromium, launchChromium } from "../../../scripts/chromium.fixture.js";
import { folderOf, populace, STATION, startServer } from "./populace.fixture.js";

const PAGE = `<!doctype html>
<script type="importmap">{ "imports": { "populace/client": "./populace-client.js" } }</script>
<script type="module" src="main.js"></script>`;
const FILES = {
  "world.yml": STATION,
  "site/index.html": PAGE,
  "site/main.js": `import { Client } from "populace/client";
    const client = await Client.connect(location.origin.replace("http", "ws"), { token: "secret" });
    document.body.innerHTML = "<pre>" + (await client.command("list")).text + "</pre>";`,
  "site/help/index.html": "Help",
  "site/my art/wolf.png": "x".repeat(3_000_000),
  "site/.env": "hidden",
  "site/.git/config": "hidden",
};

const serveSite = () =>
  startServer(["world.yml", "--public", "site", "--token", "secret", "--workers", "0"], { cwd: folderOf(FILES) });

/** Unlike `fetch`, it sends the path as it is written. */
async function request(url, path) {
  const [response] = await once(get({ host: "127.0.0.1", port: new URL(url).port, path }), "response");
  return { status: response.statusCode, ...response.headers, body: await text(response) };
}

test("--public serves a folder under /play/ without a token, and nothing else of the disk", async () => {
  const { url, output } = await serveSite();
  expect(output.stdout).toContain(`${url.replace("ws:", "http:")}/play/\n`);
  for (const [path, expected] of Object.entries({
    "/play/?name=ann": { status: 200, "content-type": "text/html; charset=utf-8", body: PAGE },
    "/play/main.js": { status: 200, "content-type": "text/javascript; charset=utf-8" },
    "/play/my%20art/wolf.png": { "content-type": "image/png", body: FILES["site/my art/wolf.png"] },
    "/play/populace-client.js": { status: 200, "content-type": "text/javascript; charset=utf-8" },
    "/play?name=ann": { status: 301, location: "/play/?name=ann" },
    "/play/help": { status: 301, location: "/play/help/" },
    "/play/help/": { status: 200, body: "Help" },
    "/play/my%20art/": { status: 404 },
    "/play/absent.js": { status: 404, body: "Not Found\n" },
    "/play/.env": { status: 404 },
    "/play/.git/config": { status: 404 },
    "/play/../world.yml": { status: 403 },
    "/play/%2e%2e%2fworld.yml": { status: 403 },
    "/play/%": { status: 400 },
    "/playmain.js": { status: 404 },
    "/": { status: 200, body: expect.stringContaining("index.js") },
  }))
    expect(await request(url, path), path).toMatchObject(expected);
  expect(output.stderr).not.toContain("could not answer");
});

test.each([
  ["absent", "is not one"],
  ["world.yml", "is not one"],
  [".", "download the saves"],
])("--public %s is refused", async (folder, cause) => {
  const result = await populace(["serve", "world.yml", "--port", "0", "--public", folder], { cwd: folderOf(FILES) });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
});

test.skipIf(!hasChromium)(`a page imports the client with no bundler${chromiumNote}`, async () => {
  const [{ url }, browser] = await Promise.all([serveSite(), launchChromium()]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${url.replace("ws:", "http:")}/play`);
  expect(await page.textContent("pre")).toContain("Wanderer");
});
