import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@populace/client";
import { expect, test, vi } from "vitest";
import { eventually, folderOf, startServer } from "../apps/cli/src/populace.fixture.js";
import { describeOnRedis, QUICK, started, storeOf } from "./cluster.fixture.js";

vi.setConfig({ testTimeout: 180_000 });

/** Each leads east into the other, so a player that holds one direction goes round for ever. */
const worldTo = (other, more = "") => `${more}
grids: [{ id: floor, tiles: "....." }]
portals: [{ id: stairs, from: [4.5, 0.5], world: ${other}, to: [0.5, 0.5] }]
spawn: [{ proto: PlayerStart, at: [1.5, 0.5] }]`;
const FILES = {
  "cluster.yml": "checkpointSeconds: 1\nworlds: [{ name: hall, file: hall.yml }, { name: cellar, file: cellar.yml }]",
  "hall.yml": worldTo("cellar", "prototypes: [relic.yml]"),
  "cellar.yml": worldTo("hall"),
  "relic.yml": "- { type: entity, id: Relic, parent: Jewel }",
  "game.mjs": `
import { defineAccounts, defineComponent, defineListener, field } from "populace";
export const accounts = defineAccounts({ authenticate: async ({ token }) => token && { account: token, name: token } });
export const Trips = defineComponent({ name: "Trips", fields: { made: field.number({ default: 0 }) }, replicate: { made: "owner" } });
export const count = defineListener({
  name: "count", event: "immigrated",
  handle: ({ entity }, game) => game.set(entity, Trips, { made: (game.get(entity, Trips)?.made ?? 0) + 1 }),
});`,
};
const GAME = ["--plugin", "game.mjs", "--token", "root"];

async function game(nodes, args) {
  const rig = await started(FILES, nodes, args);
  const token = args ? "root" : undefined;
  const [hall, cellar] = await Promise.all(["hall", "cellar"].map((name) => rig.connect(name, { token, ...QUICK })));
  return { rig, hall, cellar };
}

const worldOf = (client) => client.connected && client.address.split("/").at(-1);
const tripsOf = (client) => client.mirror.entities.get(client.body)?.components.Trips?.made ?? 0;
const goodsOf = async (client, name) =>
  (await client.command(`inspect ${name}`)).data.inventory.map((item) => item.match(/[A-Z]\w+/)[0]);

async function cross(client, world) {
  await client.command("goto 4.5 0.5");
  await eventually(() => expect(worldOf(client)).toBe(world));
}

describeOnRedis("players in a cluster", () => {
  test("a guest crosses with what it carries, its client follows, and its key finds it from any world", async () => {
    const { rig, hall, cellar } = await game(2);
    const pat = await rig.connect("hall", { role: "player", name: "pat", ...QUICK });
    const { seat } = pat;
    await hall.command("give pat Jewel");
    await cross(pat, "cellar");
    expect([pat.seat, pat.mirror.find("pat").x, await goodsOf(cellar, "pat")]).toEqual([seat, 0.5, ["Jewel"]]);
    expect((await hall.command("inspect pat")).ok).toBe(false);
    pat.close();
    await eventually(() => expect(cellar.mirror.find("pat")).toBeUndefined());

    const again = await rig.connect("hall", { seat, ...QUICK });
    expect(worldOf(again)).toBe("cellar");
    await cross(again, "hall");
    expect(await goodsOf(hall, "pat")).toEqual(["Jewel"]);
    const store = storeOf(rig);
    const [key] = await store.keys("populace:1:account:guest:*");
    expect([key.includes(seat), (await store.ttl(key)) > 29 * 86_400]).toEqual([false, true]);
  });

  test("an account is in one world, however many it asks for at once; one that cannot enter is sent back", async () => {
    const { rig, hall, cellar } = await game(2, GAME);
    await expect(rig.connect("hall")).rejects.toThrow("did not admit");
    const tries = await Promise.allSettled(["hall", "cellar"].map((name) => rig.connect(name, { token: "ann" })));
    await eventually(() => expect(tries.filter(({ value }) => value?.connected)).toHaveLength(1));
    const found = await Promise.all([hall, cellar].map((admin) => admin.command("inspect ann")));
    expect(found.filter(({ ok }) => ok)).toHaveLength(1);

    const pat = await rig.connect("hall", { token: "pat", ...QUICK });
    const ann = tries.find(({ value }) => value?.connected).value;
    ann.close();
    await hall.command("give pat Relic");
    const { body } = pat;
    await pat.command("goto 4.5 0.5");
    await eventually(() => expect(worldOf(pat) === "hall" && pat.body > body).toBe(true));
    expect(rig.events("arrivalRefused")).toHaveLength(1);
    expect(rig.events("loginFailed").map(({ msg }) => msg)).toEqual([expect.stringContaining("Relic")]);
    expect([await goodsOf(hall, "pat"), await storeOf(rig).ttl("populace:1:account:pat")]).toEqual([["Relic"], -1]);
  });

  test("a single server's characters come into a cluster, each once, though two worlds start from its save", async () => {
    const cwd = folderOf({ ...FILES, "alone.yml": 'grids: [{ tiles: "....." }]' });
    const single = await startServer(["alone.yml", ...GAME], { cwd });
    const [root, ann, bob] = await Promise.all(
      ["root", "ann", "bob"].map((token) => Client.connect(single.url, { token, reconnect: false })),
    );
    for (const name of ["ann", "bob"]) await root.command(`give ${name} Jewel`);
    bob.close();
    await eventually(() => expect(root.mirror.find("bob")).toBeUndefined());
    await root.command("save autosave");
    await sleep(500);
    single.child.kill("SIGTERM");
    await single.exited;
    ann.close();

    const file = JSON.stringify(join(cwd, "saves/autosave.save"));
    const plan = `worlds: [{ name: hall, file: ${file} }, { name: attic, file: ${file} }]`;
    const rig = await started({ ...FILES, "cluster.yml": plan }, 1, [...GAME, "--saves", join(cwd, "saves")]);
    const admins = await Promise.all(["hall", "attic"].map((name) => rig.connect(name, { token: "root" })));
    expect(admins.filter(({ mirror }) => mirror.find("ann"))).toHaveLength(1);
    for (const token of ["ann", "bob"])
      expect(await goodsOf(await rig.connect("hall", { token }), token)).toEqual(["Jewel"]);
  });

  test("players that keep crossing are each in one world, with their goods, after nodes are killed and drained", async () => {
    const { rig, hall, cellar } = await game(3, GAME);
    const names = ["ann", "bob", "cat", "dan"];
    const players = [];
    for (const name of names) {
      players.push(await rig.connect("hall", { token: name, ...QUICK }));
      await hall.command(`give ${name} Jewel`);
      players.at(-1).drive(1, 0);
    }
    for (const signal of ["SIGKILL", "SIGTERM", undefined]) {
      const before = players.map(tripsOf);
      await eventually(() => expect(players.every((player, at) => tripsOf(player) > before[at] + 1)).toBe(true));
      if (!signal) break;
      const [{ node }] = await rig.settled(hall);
      const victim = rig.living.find(({ url }) => url === node);
      victim.signal(signal);
      await victim.exited;
    }
    for (const player of players) player.drive(0, 0);
    await sleep(1000);
    await eventually(async () => {
      const lists = await Promise.all([hall, cellar].map((admin) => admin.command("list")));
      const found = lists
        .flatMap(({ data }) => data.entities)
        .filter(({ proto }) => proto === "Player" || proto === "Jewel");
      expect(found.map(({ name, proto }) => name ?? proto).sort()).toEqual([...Array(4).fill("Jewel"), ...names]);
      for (const [at, player] of players.entries()) expect(await goodsOf(player, names[at])).toEqual(["Jewel"]);
    });
  });
});
