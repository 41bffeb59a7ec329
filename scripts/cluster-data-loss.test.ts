import { expect, test, vi } from "vitest";
import { describeOnRedis, ROOM, started, storeOf } from "./cluster.fixture.js";

vi.setConfig({ testTimeout: 120_000 });

const ONE_ROOM = { "cluster.yml": "worlds: [{ name: room, file: room.yml }]", "room.yml": ROOM };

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
