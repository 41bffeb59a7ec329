import { describe, expect, test } from "vitest";
import { eventually, folderOf, STATION, start, startServer } from "../../../cli/src/populace.fixture.js";
import { chromiumNote, hasChromium, httpOf, inspecting, openPage } from "../page.fixture.js";

const files = { "world.yml": STATION };

test("the server gives the page's own files, and no others", async () => {
  const { url, output } = await startServer(["world.yml", "--workers", "0"], { cwd: folderOf(files) });
  const get = (path) => fetch(`${httpOf(url)}/${path}`);
  await eventually(() => expect(output.stdout).toContain(httpOf(url)));
  const page = await get("");
  expect([page.headers.get("content-type"), page.headers.get("content-security-policy")]).toEqual([
    "text/html; charset=utf-8",
    expect.stringContaining("default-src 'self'"),
  ]);
  const statuses = await Promise.all(
    ["index.js", "licences.txt", "..%2Fpackage.json", "world.yml"].map(async (path) => (await get(path)).status),
  );
  expect(statuses).toEqual([200, 200, 404, 404]);
  expect(await (await get("licences.txt")).text()).toMatch(/^preact \S+ \(MIT\)\n\n.*Permission is hereby granted/ms);
});

describe.skipIf(!hasChromium)(`the page${chromiumNote}`, () => {
  test("says so when the server goes away, and reconnects", async () => {
    const { page, server, cwd } = await inspecting(files);
    server.child.kill("SIGKILL");
    await page.getByText("The server has gone away").waitFor();
    start(["serve", "world.yml", "--workers", "0", "--port", new URL(server.url).port], { cwd });
    await page.getByText("Connected as admin").waitFor();
    expect(await page.getByText("gone away").count()).toBe(0);
  });

  test("asks for a token, or takes one from its address and leaves none there", async () => {
    const { url } = await startServer(["world.yml", "--token", "a-token", "--viewer-token", "v-token"], {
      cwd: folderOf(files),
    });
    const page = await openPage(httpOf(url));
    await page.getByLabel("Token").fill("a-token");
    await page.keyboard.press("Enter");
    await page.getByText("Connected as admin").waitFor();
    const other = await openPage(`${httpOf(url)}/#token=v-token`);
    await other.getByText("Connected as viewer").waitFor();
    expect(other.url()).not.toContain("token");
  });
});
