import { spawn } from "node:child_process";
import { once } from "node:events";
import { truncateSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { Client } from "@populace/client";
import { expect, onTestFinished, test } from "vitest";
import { createSimulation, serve } from "../../../packages/populace/dist/index.js";
import { BIN, eventually, folderOf, populace, startServer } from "./populace.fixture.js";

const SHOP = `
grids: [{ tiles: "......" }]
spawn: [{ proto: Merchant, name: shop, at: [2.5, 0.5] }, { proto: PlayerStart, at: [1.5, 0.5] }]`;

/** One address that leads to whichever server is running, as a fixed port would. */
async function frontDoor(currentUrl) {
  const proxy = createServer((outer) => {
    const inner = connect(Number(new URL(currentUrl()).port), "127.0.0.1");
    outer.on("error", () => inner.destroy()).pipe(inner);
    inner.on("error", () => outer.destroy()).pipe(outer);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return `ws://127.0.0.1:${proxy.address().port}`;
}

test.skipIf(process.platform === "win32")(
  "a player's client gets its body and goods back after a hang-up, and after a kill",
  async () => {
    const cwd = folderOf({ "shop.yml": SHOP });
    const start = () => startServer(["shop.yml", "--autosave", "300", "--workers", "0"], { cwd });
    let server = await start();
    const reconnect = { firstSeconds: 0.05, longestSeconds: 0.2 };
    const pat = await Client.connect(await frontDoor(() => server.url), { role: "player", name: "pat", reconnect });
    onTestFinished(() => pat.close());
    const look = async () => {
      const { id, wealth, inventory } = (await pat.command("inspect pat")).data;
      return { id, wealth, inventory };
    };
    for (const [signal, status, lines] of [
      ["SIGHUP", 0, ["gift shop pat 40", "give pat Jewel"]],
      ["SIGKILL", null, ["gift shop pat 2", "save autosave"]],
    ]) {
      expect((await server.lines(...lines)).status).toBe(0);
      const before = await look();
      expect(before.inventory).toHaveLength(1);
      // As with a terminal that has gone, nothing can be written from here on.
      for (const stream of [server.child.stdout, server.child.stderr]) stream.destroy();
      server.child.kill(signal);
      expect((await server.exited).status).toBe(status);
      server = await start();
      await eventually(async () => expect(await look()).toEqual(before));
      expect(server.output.stderr).toContain("Carrying on from");
    }
  },
  120_000,
);

test("a command line that names the autosave falls back too, and again if it is killed before it saves", async () => {
  const cwd = folderOf({ "shop.yml": SHOP });
  const start = (file) => startServer([file, "--autosave", "300", "--workers", "0"], { cwd });
  async function kill({ child, exited }) {
    child.kill("SIGKILL");
    await exited;
  }
  const first = await start("shop.yml");
  await first.lines("spawn Dummy 4.5 0.5 marker", "save autosave", "save autosave");
  await kill(first);
  truncateSync(join(cwd, "saves/autosave.save"), 100);
  const second = await start("saves/autosave.save");
  await kill(second);
  expect(second.output.stderr).toContain("autosave.save cannot be read");
  expect((await (await start("saves/autosave.save")).lines("list")).stdout).toContain("marker");
}, 60_000);

test.skipIf(process.platform === "win32")("a recording that fails shows in /healthz and /metrics", async () => {
  const cwd = folderOf({ "shop.yml": SHOP });
  const line = "serve shop.yml --port 0 --workers 0 --record a.rec".split(" ");
  const child = spawn("sh", ["-c", 'ulimit -f 1000; exec "$0" "$@"', process.execPath, BIN, ...line], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [url] = String(await once(child.stdout, "data")).match(/ws:\/\/\S+/);
  const admin = await Client.connect(url);
  onTestFinished(() => admin.close());
  await Promise.all(Array.from({ length: 300 }, () => admin.command(`despawn ${"x".repeat(4000)}`)));
  const get = (page) => fetch(`${url.replace("ws", "http")}/${page}`);
  expect(await (await get("healthz")).json()).toMatchObject({ status: "notSaving", failing: ["recording"] });
  expect(await (await get("metrics")).text()).toContain("\npopulace_recording_failures_total 1\n");
});

test("the library's `serve` takes each option of the command, or says why it cannot", async () => {
  const { stdout } = await populace(["serve", "--help"]);
  const names = stdout
    .match(/(?<=^ {2}--)[\w-]+/gm)
    .map((flag) => flag.replace(/^no-/, "").replace(/-(.)/g, (_, letter) => letter.toUpperCase()));
  const simulation = createSimulation();
  const refused = [];
  for (const name of names) {
    // No option can have this value, so no server starts, and the error says how the option was taken.
    const { message } = await serve(simulation, { port: 0, [name]: Symbol() }).catch((error) => error);
    if (message.startsWith(`serve cannot take ${name}: `)) refused.push(name);
    else expect(message).toMatch(new RegExp(`^${name} must be `));
  }
  expect(refused.sort().join(" ")).toBe(
    "capacity exitWithParent plugin prototypes rewindMemory seed sidecar tickRate workers",
  );
});
