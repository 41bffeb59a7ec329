import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { connectHost, faultsIn } from "../../../packages/server/src/host/host.fixture.js";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { BIN, eventually, folderOf, populace, STATION, startServer } from "./populace.fixture.js";

const block = (language) => manualPage("sidecar").match(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms"))[1];
const OPTIONS = block("sh").trim().split(" ").slice(2);

test("the sidecar page's conversation is what a server says, and fits the schema that it prints", async () => {
  const { url } = await startServer(OPTIONS, { cwd: folderOf({ "npcs.yml": block("yaml") }) });
  const socket = new WebSocket(url);
  const received = [];
  socket.on("message", (frame) => received.push(JSON.parse(frame)));
  await once(socket, "open");
  for (const line of block("text").trim().split("\n")) {
    const message = JSON.parse(line.slice(2));
    if (line.startsWith(">")) {
      expect(faultsIn(message, "ClientMessage")).toEqual([]);
      socket.send(line.slice(2));
    } else {
      await eventually(() => expect(received).not.toEqual([]));
      expect(faultsIn(received[0], "ServerMessage")).toEqual([]);
      expect(received.shift()).toMatchObject(message);
    }
  }
  socket.close();
  const { stdout } = await populace(["schema", "protocol"]);
  const published = readFileSync(new URL("../../../docs/protocol.schema.json", import.meta.url), "utf8");
  expect(JSON.parse(stdout)).toEqual(JSON.parse(published));
  const { update, welcome, report } = JSON.parse(stdout).$defs;
  const fields = [update, welcome, report].flatMap(({ properties }) => Object.keys(properties));
  expect(fields.filter((field) => !manualPage("sidecar").includes(`\`${field}\``))).toEqual([]);
});

test.each([true, false])(
  "a hosted run ends with its input, and replays with no host (lockstep: %s)",
  async (lockstep) => {
    const cwd = folderOf({ "npcs.yml": block("yaml") });
    const options = [...OPTIONS, "--record", "run.rec", "--tick-rate", "60", "--capacity", "50", "--workers", "0"];
    const { url, child, exited } = await startServer(options, { cwd });
    const host = await connectHost(url, { lockstep });
    expect(host.welcome.tickRate).toBe(60);
    const update = (parts) => host.update({ ...parts, step: lockstep ? 1 : 0 });
    let report = await update({
      owns: { damage: "host" },
      grids: [{ id: "hall", tiles: ["........", "........"] }],
      entities: [
        { id: 1, proto: "Player", mirror: true, x: 5.5, y: 0.5, facing: -0 },
        { id: 2, proto: "Porter", x: 0.5, y: 0.5 },
        { id: 3, proto: "Xeno", x: 2.5, y: 1.5 },
      ],
    });
    while (report.tick < 90) {
      const of = (type) => report.events.filter((event) => event.type === type);
      const parts = {
        moves: [[1, 5.5 + report.tick / 100, 0.5]],
        answers: of("request").map(({ request }) => ({ request, status: "done" })),
        damage: of("hit").map(({ entity }) => ({ target: entity, amount: 1 })),
      };
      report = lockstep || report.n % 3 === 0 || report.events.length > 0 ? await update(parts) : await host.next();
    }
    child.stdin.end();
    expect([(await exited).status, await host.closed]).toEqual([0, 1001]);
    const replayed = await populace(["replay", "run.rec", "--json", "--workers", "0"], { cwd });
    expect(replayed).toMatchObject({ status: 0, stderr: "" });
    expect(JSON.parse(replayed.stdout).entities[0].health).toBeLessThan(100);
  },
);

test("a server whose parent is killed ends its recording, though it has no input and no one reads its output", async () => {
  const cwd = folderOf({ "world.yml": STATION });
  const args = [BIN, "serve", "world.yml", "--sidecar", "--exit-with-parent", "--port", "0", "--workers", "0"];
  args.push("--url-file", "url", "--record", "run.rec", "--autosave", "0", "--log", "json");
  const code = `require("node:child_process").spawn(process.execPath, ${JSON.stringify(args)}, { stdio: ["ignore", "pipe", "pipe"] })`;
  const parent = spawn(process.execPath, ["-e", code], { cwd, stdio: "ignore" });
  onTestFinished(() => void parent.kill("SIGKILL"));
  await eventually(() => expect(existsSync(`${cwd}/url`)).toBe(true));
  const host = await connectHost(readFileSync(`${cwd}/url`, "utf8").trim(), { lockstep: true });
  expect(host.first.moves.map(([id]) => id)).toEqual(["ann", "bob"]);
  await host.update({ step: 5 });
  parent.kill("SIGKILL");
  expect(await host.closed).toBe(1001);
  await eventually(() => expect(existsSync(`${cwd}/saves/autosave.save`)).toBe(true));
  expect(await populace(["replay", "run.rec", "--workers", "0"], { cwd })).toMatchObject({ status: 0, stderr: "" });
});
