import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { eventually, populace } from "../apps/cli/src/populace.fixture.js";
import { describeOnRedis, healthOf, metricsOf, QUICK, ROOM, started, storeOf } from "./cluster.fixture.js";

vi.setConfig({ testTimeout: 120_000 });

const ONE_ROOM = {
  "cluster.yml": "checkpointSeconds: 0.5\nworlds: [{ name: room, file: room.yml }]",
  "room.yml": ROOM,
};

const KEY = "populace:1:world:room";

const namesIn = async (client) => (await client.command("list")).text;
/** Resolves once Redis has a checkpoint that was begun after the call. */
async function checkpointed(redis) {
  const serial = Number(await redis.hget(KEY, "serial"));
  await eventually(async () => expect(Number(await redis.hget(KEY, "serial"))).toBeGreaterThan(serial + 1));
}

describeOnRedis("a Redis that can lose the worlds", () => {
  test.each([
    ["has no persistence", { appendonly: "no" }, [], "appendonly no"],
    ["has only snapshots", { appendonly: "no", save: "60 1" }, [], "appendonly no"],
    ["evicts keys", { "maxmemory-policy": "allkeys-lru" }, [], "maxmemory-policy allkeys-lru"],
    ["has no persistence, and forbids CONFIG", { appendonly: "no" }, ["-config"], "appendonly no"],
    ["forbids INFO too", {}, ["-config", "-info"], "does not say whether it has persistence"],
  ])("one that %s is refused, and left empty", async (_, settings, rules, cause) => {
    const rig = await started(ONE_ROOM, 0, [], settings);
    const redis = storeOf(rig);
    await redis.acl("SETUSER", "default", ...rules);
    await expect(rig.addNode()).rejects.toThrow(new RegExp(`${cause}.*--accept-data-loss`));
    expect([await rig.nodes[0].exited, await redis.dbsize()]).toEqual([1, 0]);
  });

  test("one with persistence is used, though it forbids CONFIG and evicts keys that expire", async () => {
    const rig = await started(ONE_ROOM, 0, [], { "maxmemory-policy": "volatile-lru" });
    await storeOf(rig).acl("SETUSER", "default", "-config");
    expect((await rig.addNode()).events("redisForgetful")).toEqual([]);
  });
});

describeOnRedis("a node that holds a world", () => {
  test.each([
    ["its file", (redis) => redis.flushall()],
    ["an old checkpoint", (redis, old) => redis.restore(KEY, 0, old, "REPLACE")],
  ])("writes it back, though another node has started it again from %s", async (_, forget) => {
    const args = ["--accept-data-loss", "--record"];
    const rig = await started(ONE_ROOM, 1, args, { appendonly: "no" });
    const [[holder], redis, admin] = [rig.living, storeOf(rig), await rig.connect("room")];
    await checkpointed(redis);
    const old = await redis.dumpBuffer(KEY);
    await admin.command("spawn Dummy 5.5 0.5 marker");
    await checkpointed(redis);
    holder.signal("SIGSTOP");
    await forget(redis, old);
    const other = await rig.addNode(args);
    // Until then it would send a client to the frozen node.
    await eventually(() => expect(other.events("worldOpened")).toHaveLength(1));
    expect(await namesIn(await rig.connect("room", {}, other))).not.toContain("marker");

    holder.signal("SIGCONT");
    await eventually(() => expect(other.events("copySaved")).toHaveLength(1));
    expect([holder.events("worldWrittenBack").length, holder.events("worldLost")]).toEqual([1, []]);
    await checkpointed(redis);
    holder.signal("SIGHUP");
    expect(await holder.exited).toBe(0);
    expect(await namesIn(await rig.connect("room", QUICK, other))).toContain("marker");
    const recordings = readdirSync(join(rig.folder, "saves/room")).filter((name) => name.endsWith(".rec"));
    expect(recordings).toHaveLength(3);
  });

  test("keeps it from no node of version 0.1.0, whose entries it also opens", async () => {
    const rig = await started(ONE_ROOM, 1);
    const [[node], redis] = [rig.living, storeOf(rig)];
    await (await rig.connect("room")).command("spawn Dummy 5.5 0.5 marker");
    await checkpointed(redis);
    // What such a node's claim writes.
    await redis.hset(KEY, { owner: "older", epoch: 2, commit: 0, sent: 0, expires: Date.now() + 600_000 });
    await eventually(() => expect(node.events("copySaved")).toHaveLength(1));
    const copy = await populace(["run", node.events("copySaved")[0].path, "--seconds", "0", "--json"]);
    expect(copy.stdout).toContain("marker");
    await redis.multi().hdel(KEY, "serial", "base", "baseOf").hset(KEY, "expires", 0).exec();
    expect(await namesIn(await rig.connect("room"))).toContain("marker");
  });

  test("says so while its checkpoints fail", async () => {
    const rig = await started(ONE_ROOM, 1);
    const [[node], redis] = [rig.living, storeOf(rig)];
    await rig.connect("room");
    await redis.set("populace:1:inbox:room", "no hash");
    await eventually(async () =>
      expect(await healthOf(node)).toMatchObject({ code: 200, status: "notSaving", unsaved: 1 }),
    );
    expect(await healthOf(node, "/room")).toMatchObject({ status: "notSaving" });
    expect(await metricsOf(node)).toMatch(/^populace_world_save_failures_total [1-9]/m);
    await redis.del("populace:1:inbox:room");
    await eventually(async () => expect(await healthOf(node)).toMatchObject({ code: 200, status: "ok" }));
  });
});
