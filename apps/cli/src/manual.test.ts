import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { eventually, folderOf, pausedStation, populace, startServer } from "./populace.fixture.js";

const blocks = (name, language) =>
  [...manualPage(name).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);

test("the protocol page's conversation is what a server says", async () => {
  const { url } = await pausedStation(blocks("protocol", "yaml")[0]);
  const socket = new WebSocket(url);
  const received = [];
  socket.on("message", (frame) => received.push(JSON.parse(frame)));
  await once(socket, "open");
  for (const line of blocks("protocol", "text")[0].trim().split("\n")) {
    if (line.startsWith(">")) socket.send(line.slice(2));
    else {
      await eventually(() => expect(received).not.toEqual([]));
      expect(received.shift()).toMatchObject(JSON.parse(line.slice(2)));
    }
  }
  socket.close();
});

test.each([
  [0, /ann arrived/],
  [1, /^pat 1\.\d\d 1\.50 .*^pat [45]\.\d\d 1\.50 Walk$/ms],
])("the client page's example %i runs", async (index, output) => {
  const cwd = folderOf({ "room.yml": blocks("client", "yaml")[0] });
  const { url } = await startServer(["room.yml"], { cwd });
  const example = blocks("client", "js")[index];
  const code = example
    .replace("populace/client", new URL("../../../packages/populace/dist/client.js", import.meta.url).href)
    .replace("ws://127.0.0.1:7777", url);
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code]);
  expect(stdout).toMatch(output);
});

test("the console page's commands succeed", async () => {
  const [world] = blocks("console", "yaml");
  const { url } = await pausedStation(world);
  const cwd = folderOf({ "room.yml": world });
  for (const line of blocks("console", "sh").join("").trim().split("\n")) {
    const [, command, ...args] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    const result = await populace([command, ...(command === "console" ? [url] : []), ...args], { cwd });
    expect(result, line).toMatchObject({ status: 0, stderr: "" });
  }
});

test("the console page names every console command", async () => {
  const { url } = await pausedStation();
  const { data } = JSON.parse((await populace(["console", url, "--json", "-c", "help"])).stdout);
  const unlisted = data.commands.filter(({ name }) => !new RegExp(`\`${name}[ \`]`).test(manualPage("console")));
  expect(unlisted).toEqual([]);
});

test.each(["serve", "run", "replay"])("the console page names `%s` and all of its options", async (command) => {
  const options = (await populace([command, "--help"])).stdout.match(/(?<=^ {2})--[\w-]+/gm);
  expect([command, ...options].filter((word) => !new RegExp(`[ \`]${word}[ \`]`).test(manualPage("console")))).toEqual(
    [],
  );
});

test("the README's world does what it says, from the command line and from the library", async () => {
  const cwd = folderOf({ "cell.yml": blocks("../README", "yaml")[0] });
  const result = await populace(blocks("../README", "sh")[1].split(" -- ")[1].trim().split(" "), { cwd });
  expect(result).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(`${cwd}/events.jsonl`, "utf8")).toMatch(/"pried".*"damaged".*"died"/s);
  const library = new URL("../../../packages/populace/dist/index.js", import.meta.url).href;
  const code = blocks("../README", "js")[0].replace('"populace"', JSON.stringify(library));
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], { cwd });
  expect(stdout).toBe("bait died\n");
});

test("the debugging page's reply is what `why` says", async () => {
  const [npcs, world] = blocks("debugging", "yaml");
  const { lines } = await startServer(["world.yml", "--workers", "0"], {
    cwd: folderOf({ "npcs.yml": npcs, "world.yml": world }),
  });
  expect((await lines("why guard")).stdout).toContain(blocks("debugging", "text")[0]);
});

test("the schedules page's monster passes its test, and is reported as the page says", async () => {
  const parts = blocks("schedules", "yaml");
  const cwd = folderOf({ "npcs.yml": parts.slice(0, -1).join(""), "world.yml": parts.at(-1) });
  expect(await populace(["check", "."], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(await populace(["test", "world.yml", "--seeds", "3"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  const { lines } = await startServer(["world.yml", "--workers", "0", "--paused"], { cwd });
  expect((await lines("step 450", "report spitter")).stdout).toContain(blocks("schedules", "text")[0]);
});

test("the ground page's world passes its test, and its prototypes are sound", async () => {
  const [world, ...prototypes] = blocks("ground", "yaml");
  const cwd = folderOf({ "pond.yml": world, "kinds.yml": prototypes.join("") });
  expect(await populace(["test", "pond.yml"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(await populace(["check", "kinds.yml"], { cwd })).toMatchObject({ status: 0, stderr: "" });
});
