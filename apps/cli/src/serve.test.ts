import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { Client } from "@populace/client";
import { DEFAULT_HOST, DEFAULT_PORT, DEFAULT_REWIND_MEGABYTES, DEFAULT_RULES } from "@populace/server";
import { expect, test } from "vitest";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { folderOf, pausedStation, populace, STATION, startServer } from "./populace.fixture.js";

const page = manualPage("operations");

test("a server with tokens logs JSON that holds none, nor a raw control character, and stops in good order", async () => {
  const cwd = folderOf({ "world.yml": STATION });
  const env = { POPULACE_TOKEN: "s3cret-a", POPULACE_PLAYER_TOKEN: "s3cret-p" };
  const args = ["world.yml", "--workers", "0", "--log", "json", "--record", "run.rec", "--autosave", "0"];
  const { url, child, exited } = await startServer([...args, "--player-proto", "Xeno"], { cwd, env });
  const player = await Client.connect(url, { token: "s3cret-p", name: "%s\x1b[2J\x9b", reconnect: false });
  const admin = await Client.connect(url, { token: "s3cret-a", reconnect: false });
  await expect(Client.connect(url, { token: "s3cret-x" })).rejects.toThrow("the token is wrong");
  await player.command("drive 1 0");
  for (const line of ['spawn Wanderer 2.5 2.5 "a\x9b\u202e\nb"', 'break "a\x9b\u202e\nb"', "step 60"])
    await admin.command(line);
  const closed = new Promise((resolve) => player.on("closed", resolve));
  child.kill("SIGTERM");

  const { status, stdout, stderr } = await exited;
  const log = stderr
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([status, await closed]).toEqual([0, "the server is shutting down"]);
  expect(log.find(({ event }) => event === "playerJoined").msg).toBe('the player "%s\ufffd[2J\ufffd" joined');
  expect(log.find(({ event }) => event === "breakpoint").msg).toContain("a\x9b\u202e\nb");
  expect(log.slice(-2)).toMatchObject([{ event: "saved" }, { level: "info", event: "stopped" }]);
  expect(log.filter(({ event }) => !page.includes(`\`${event}\``))).toEqual([]);
  expect(stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(stdout + stderr + readFileSync(`${cwd}/run.rec`, "utf8")).not.toContain("s3cret");
  const replayed = await populace(["replay", "run.rec", "--json", "--workers", "0"], { cwd });
  expect(replayed).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("Xeno") });
});

test("the operations page's player runs, and the page names every metric", async () => {
  const { url } = await pausedStation();
  const code = page
    .match(/^```js\n(.*?)^```/ms)[1]
    .replace("populace/client", new URL("../../../packages/populace/dist/client.js", import.meta.url).href)
    .replace("ws://127.0.0.1:7777", url);
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code]);
  expect(stdout).toBe("pat says: Hello there\n");
  const metrics = await (await fetch(`${url.replace("ws", "http")}/metrics`)).text();
  const names = Array.from(metrics.matchAll(/^# TYPE populace_(\w+)/gm), ([, name]) => name);
  expect([names.length > 0, names.filter((name) => !page.includes(`\`${name}\``))]).toEqual([true, []]);
});

test("the options' help gives the server's own defaults, without loading it", async () => {
  const hooks = `export function resolve(name, context, next) {
    if (/^(@populace\\/(server|client)|ws|pino|prom-client|chokidar)$/.test(name)) throw new Error("loaded " + name);
    return next(name, context);
  }`;
  const cwd = folderOf({
    "hooks.mjs": hooks,
    "guard.mjs": 'import { register } from "node:module"; register("./hooks.mjs", import.meta.url);',
  });
  const { stdout, stderr } = await populace(["serve", "--help"], { cwd, nodeArgs: ["--import", "./guard.mjs"] });
  expect(stderr).toBe("");
  const { maxClients, maxPlayers, playerProto, grace, playerSees } = DEFAULT_RULES;
  const defaults = [DEFAULT_PORT, DEFAULT_HOST, maxClients, maxPlayers, playerProto, grace, playerSees];
  expect(Array.from(stdout.matchAll(/\(default:\s+"?([^")]+)"?\)/g), ([, value]) => value)).toEqual(
    [...defaults, "saves", DEFAULT_REWIND_MEGABYTES].map(String),
  );
});
