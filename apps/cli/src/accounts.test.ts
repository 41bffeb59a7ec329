import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@populace/client";
import { expect, onTestFinished, test } from "vitest";
import { dice } from "../../../packages/simulation/src/simulate.fixture.js";
import { eventually, folderOf, populace, start, startServer } from "./populace.fixture.js";

const FILES = {
  "world.yml": `prototypes: [hero.yml]
grids: [{ tiles: "........\\n........" }]
spawn: [{ proto: Hero, name: bank, at: [0.5, 0.5] }]`,
  "hero.yml": "- { type: entity, id: Hero, parent: Player, components: [{ type: Gold, pieces: 100 }] }",
  "game.mjs": `
import { defineAccounts, defineCommand, defineComponent, field } from "populace";
export const accounts = defineAccounts({ authenticate: ({ token }) => ({ account: token, name: token, proto: "Hero" }) });
export const Gold = defineComponent({ name: "Gold", fields: { pieces: field.number({ default: 0 }) } });
export const pay = defineCommand({
  name: "pay", role: "player", rateLimit: false, fields: { to: field.entity(), pieces: field.number() },
  run({ to, pieces }, game, { entity }) {
    game.set(entity, Gold, { pieces: game.get(entity, Gold).pieces - pieces });
    game.set(to, Gold, { pieces: game.get(to, Gold).pieces + pieces });
  },
});
export const gold = defineCommand({
  name: "gold", readOnly: true,
  run: (_, game) => ({ text: "", data: Object.fromEntries(game.query(Gold).map((id) => [id, game.get(id, Gold).pieces])) }),
});`,
};
const NAMES = ["ann", "bob", "cat", "dan"];

async function game(cwd, ...more) {
  const args = ["world.yml", "--plugin", "game.mjs", "--token", "root", "--workers", "0", ...more];
  const server = await startServer(args, { cwd });
  const connect = async (token) => {
    const client = await Client.connect(server.url, { token, reconnect: false });
    onTestFinished(() => client.close());
    return client;
  };
  const root = await connect("root");
  return { ...server, connect, root, gold: async () => (await root.command("gold")).data };
}

test("however the server is killed amid trades, logins and logouts, no gold is made or lost", async () => {
  const [cwd, { next: random, pick }, seen] = [folderOf(FILES), dice(18), new Set()];
  for (let life = 0; life < 6; life++) {
    const { child, exited, connect, gold } = await game(cwd, "--autosave", "0.05");
    const clients = new Map(await Promise.all(NAMES.map(async (name) => [name, await connect(name)])));
    const held = await gold();
    expect(Object.values(held).reduce((sum, pieces) => sum + pieces)).toBe(500);
    seen.add(JSON.stringify([...NAMES, "bank"].map((name) => held[name])));
    const play = async (name) => {
      for (;;) {
        await clients.get(name).command(`pay ${pick([...NAMES, "bank"])} ${pick([1, 2, 3])}`);
        if (random() > 0.05) continue;
        clients.get(name).close();
        await sleep(200 + 100 * random());
        clients.set(name, await connect(name));
      }
    };
    const playing = Promise.allSettled(NAMES.map(play));
    await sleep(800 + 400 * random());
    child.kill("SIGKILL");
    await Promise.all([exited, playing]);
  }
  expect(seen.size).toBeGreaterThan(2);
}, 120_000);

test("a run with logins replays with no store, and a rewind stops at the last of them", async () => {
  const cwd = folderOf(FILES);
  const { child, exited, connect, root, gold } = await game(cwd, "--record", "run.rec", "--paused");
  let ann = await connect("ann");
  await ann.command("pay bank 10");
  await root.command("step 30");
  ann.close();
  await eventually(async () => expect(await gold()).toEqual({ bank: 110 }));
  await root.command("step 30");
  ann = await connect("ann");
  expect((await root.command("rewind 1")).text).toContain("cannot go back past a login or a logout");
  await root.command("step 30");
  await ann.command("pay bank 5");
  await root.command("step 30");
  expect((await root.command("rewind 60")).data.tick).toBe(61);
  expect(await gold()).toEqual({ bank: 110, ann: 90 });
  expect((await ann.command("pay bank 1")).ok).toBe(true);
  await root.command("step 5");
  child.kill("SIGTERM");
  await exited;
  const replay = await populace(["replay", "run.rec", "--plugin", "game.mjs"], { cwd });
  expect(replay.status, replay.stdout + replay.stderr).toBe(0);

  const shown = start(["replay", "run.rec", "--plugin", "game.mjs", "--serve", "--port", "0", "--saves", "other"], {
    cwd,
  });
  await eventually(() => expect(shown.output.stdout).toContain("ws://"));
  shown.child.kill("SIGTERM");
  expect([(await shown.exited).status, existsSync(join(cwd, "other"))]).toEqual([0, false]);
});

test("a player who logs in or out while an admin looks at the past loses nothing", async () => {
  const { connect, root, gold } = await game(folderOf(FILES), "--paused");
  let ann = await connect("ann");
  await ann.command("pay bank 10");
  for (const isPlaying of [true, false]) {
    await root.command("step 30");
    expect((await root.command(`seek ${root.mirror.tick - 10}`)).ok).toBe(true);
    if (isPlaying) ann.close();
    else ann = await connect("ann");
    await eventually(async () => expect(await gold()).toEqual(isPlaying ? { bank: 110 } : { bank: 110, ann: 90 }));
  }
  await root.command("step 150");
  expect([await gold(), ann.body]).toEqual([{ bank: 110, ann: 90 }, root.mirror.find("ann").id]);
});

test("two servers cannot share one folder of accounts", async () => {
  const cwd = folderOf({ ...FILES, "other.yml": 'grids: [{ tiles: "..." }]' });
  await game(cwd);
  const second = await populace(["serve", "other.yml", "--plugin", "game.mjs", "--port", "0"], { cwd });
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining("keeps its accounts in") });
});
