import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { eventually } from "../apps/cli/src/populace.fixture.js";
import { describeOnRedis, healthOf, metricsOf, ROOM, started, storeOf } from "./cluster.fixture.js";

vi.setConfig({ testTimeout: 120_000 });

const WAVERS = {
  "cluster.yml": "prototypes: [waver.yml]\nworlds: [{ name: room, file: room.yml }]",
  "room.yml": ROOM.replace("Wanderer", "Waver"),
  "waver.yml": `
    - { type: entity, id: Waver, parent: Walker, components: [{ type: HTN, rootTask: Greet }] }
    - { type: htnCompound, id: Greet, branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:SemaphoreOperator {} }] }] }`,
  "semaphore.mjs": `import { defineOperator } from "populace";
    export const semaphore = defineOperator({ name: "SemaphoreOperator", update: () => "running" });`,
};
const PLUGIN = ["--plugin", "semaphore.mjs"];

describeOnRedis("a node that lacks a world's plugin", () => {
  test("gives it up to one that has the plugin, never claims it again, and says when it is offline", async () => {
    const rig = await started(WAVERS, 1);
    const [[lacking], redis] = [rig.living, storeOf(rig)];
    await rig.connect("room");
    const equipped = await rig.addNode(PLUGIN);
    await eventually(() => expect(equipped.events("worldOpened")).toHaveLength(1));
    expect(lacking.events("worldFailed")).toMatchObject([
      { msg: expect.stringMatching(/^room: .*SemaphoreOperator.*--plugin/) },
    ]);
    await eventually(async () => expect(await healthOf(lacking)).toMatchObject({ code: 200, status: "ok" }));

    equipped.signal("SIGTERM");
    await equipped.exited;
    await eventually(async () =>
      expect(await healthOf(lacking)).toMatchObject({ code: 503, status: "failed", offline: 1 }),
    );
    expect(await metricsOf(lacking)).toContain('populace_world_offline{world="room"} 1');
    const client = await rig.connect("room", {}, await rig.addNode(PLUGIN));
    await eventually(async () => expect((await client.command("why bob")).text).toContain("SemaphoreOperator"));
    expect(await redis.hget("populace:1:world:room", "epoch")).toBe("3");
  });

  test("lets it go at once, if only the checkpoint shows the need", async () => {
    const other = WAVERS["semaphore.mjs"].replace("SemaphoreOperator", "JuggleOperator");
    const rig = await started({ ...WAVERS, "juggle.mjs": other }, 1, PLUGIN);
    const [[equipped], redis] = [rig.living, storeOf(rig)];
    await rig.connect("room");
    equipped.signal("SIGTERM");
    await equipped.exited;
    const { save } = await redis.hgetallBuffer("populace:1:world:room");
    writeFileSync(join(rig.folder, "cluster.yml"), "worlds: [{ name: room, file: room.yml }]");
    writeFileSync(join(rig.folder, "room.yml"), ROOM);
    const lacking = await rig.addNode(["--plugin", "juggle.mjs"]);
    await eventually(() => expect(lacking.events("worldFailed")[0].msg).toContain("SemaphoreOperator"));
    await eventually(async () => expect(await redis.hget("populace:1:world:room", "expires")).toBe("0"));
    expect(await redis.hgetBuffer("populace:1:world:room", "save")).toEqual(save);
    expect(await healthOf(lacking)).toMatchObject({ code: 503 });
  });
});

/** Once the file `hold` is there, reading `slow.yml` blocks the node until the file `go` is there. */
const SLOW_DISK = `import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  export { semaphore } from "./semaphore.mjs";
  const { readFileSync } = fs;
  fs.readFileSync = (path, ...rest) => {
    if (String(path).endsWith("slow.yml") && fs.existsSync("hold")) {
      fs.renameSync("hold", "held");
      while (!fs.existsSync("go")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    }
    return readFileSync(path, ...rest);
  };
  syncBuiltinESMExports();`;

describeOnRedis("a world that takes longer to open than a lease lasts", () => {
  test("costs its node no lease", async () => {
    const worlds = ["room", "slow"].map((name) => ({ name, file: `${name}.yml` }));
    const files = { ...WAVERS, "room.yml": ROOM, "slow.yml": ROOM, "slow-disk.mjs": SLOW_DISK };
    const rig = await started({ ...files, "cluster.yml": JSON.stringify({ rebalance: false, worlds }) }, 0);
    const redis = storeOf(rig);
    await redis.hset("populace:1:world:slow", "expires", Date.now() + 600_000);
    const busy = await rig.addNode(["--plugin", "slow-disk.mjs"]);
    await rig.connect("room");
    writeFileSync(join(rig.folder, "hold"), "");
    await redis.del("populace:1:world:slow");
    await eventually(() => expect(existsSync(join(rig.folder, "held"))).toBe(true));
    const other = await rig.addNode(PLUGIN);
    await sleep(7000);
    expect(other.events("worldOpened")).toEqual([]);

    writeFileSync(join(rig.folder, "go"), "");
    const rows = await rig.settled(await rig.connect("slow"));
    expect(rows.map(({ node, epoch }) => [node, epoch])).toEqual([
      [busy.url, 1],
      [busy.url, 1],
    ]);
  });
});
