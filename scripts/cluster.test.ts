import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { eventually, folderOf, populace } from "../apps/cli/src/populace.fixture.js";
import { hasChromium, httpOf, openPage } from "../apps/inspector/src/page.fixture.js";
import { connectHost } from "../packages/server/src/host/host.fixture.js";
import { describeOnRedis, healthOf, next, nodeOf, QUICK, ROOM, started, storeOf } from "./cluster.fixture.js";
import { manualPage } from "./manual.fixture.js";

vi.setConfig({ testTimeout: 120_000 });

const page = manualPage("cluster");
const [cluster, hall, cellar, porter] = [...page.matchAll(/^```yaml\n(.*?)^```/gms)].map((match) => match[1]);
const MANUAL = { "cluster.yml": cluster, "hall.yml": hall, "cellar.yml": cellar, "porter.yml": porter };

const upgradeAnswer = (url) =>
  new Promise((resolve) =>
    new WebSocket(url).on("unexpected-response", (request, response) => {
      request.destroy();
      resolve([response.statusCode, response.headers.location]);
    }),
  );

test.each([
  ["cluster.yml", "name: cellar", "name: hall", /cluster.yml:4:13 error: two worlds are called "hall"/],
  ["cluster.yml", "name: cellar", "name: ../x", /cluster.yml:4:13 error: .*letters, digits/s],
  ["cluster.yml", "cellar.yml", "celar.yml", /cluster.yml:4:27 error: there is no file celar.yml/],
  ["cluster.yml", ", file: cellar.yml", "", /cluster.yml:4:5 error: the world "cellar" needs a "file"/],
  ["hall.yml", "world: cellar", "world: celar", /hall.yml:3:5 error: the cluster has no world "celar".*cellar/s],
  ["hall.yml", "to: [1.5", "to: [11.5", /hall.yml:3:5 error: in the world "cellar", \(11.5, 0.5\) is on no grid/],
])("a fault in %s is placed: %s to %s", async (file, from, to, message) => {
  const cwd = folderOf({ ...MANUAL, [file]: MANUAL[file].replace(from, to) });
  expect(await populace(["check", "cluster.yml"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

test("a node does not start with a player's prototype that a world lacks", async () => {
  const words = ["cluster", "cluster.yml", "--redis", "none", "--port", "0", "--player-proto", "Playr"];
  expect(await populace(words, { cwd: folderOf(MANUAL) })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/the world "hall" has no entity prototype "Playr".*Player/s),
  });
});

describeOnRedis("a cluster", () => {
  test("the manual's worlds are shared out, any node leads to each, and the porter's travels replay", async () => {
    const rig = await started(MANUAL, 2, ["--token", "boss", "--viewer-token", "guest", "--record"]);
    const cwd = rig.folder;
    const viewer = await rig.connect("cellar", { token: "guest" });
    const rows = await rig.settled(viewer, ([one, other]) => one.node !== other.node);
    for (const { name, node } of rows) {
      const other = rig.living.find(({ url }) => url !== node);
      expect((await rig.connect(name, { token: "boss" }, other)).address).toBe(`${node}/${name}`);
      await expect(rig.connect(name, { token: "wrong" }, other)).rejects.toThrow("the token is wrong");
      expect(await upgradeAnswer(`${other.url}/${name}`)).toEqual([307, `${node}/${name}`]);
      expect((await fetch(`${httpOf(other.url)}/${name}/healthz`)).url).toBe(`${httpOf(node)}/${name}/healthz`);
      expect((await fetch(`${httpOf(node)}/metrics`)).status).toBe(401);
      const metrics = await fetch(`${httpOf(node)}/metrics`, { headers: { authorization: "Bearer guest" } });
      expect(await metrics.text()).toContain(`populace_world_npcs{world="${name}"}`);
    }
    expect((await viewer.command("despawn pat")).text).toContain("only an admin");
    await expect(rig.connect("celar")).rejects.toThrow(/no world "celar".*cellar/);
    await expect(rig.addNode(["--token", "another"])).rejects.toThrow("has other tokens");

    const arrivals = [];
    viewer.on("event", (event) => event.type === "immigrated" && arrivals.push([event.name, event.world]));
    await eventually(() =>
      expect(arrivals.slice(0, 2)).toEqual([
        ["pat", "hall"],
        ["pat", "hall"],
      ]),
    );
    const lines = await populace([
      "console",
      `${rows[0].node}/cellar`,
      "--token",
      "boss",
      "-c",
      "worlds",
      "-c",
      "rewind 1",
    ]);
    expect(lines.stdout).toMatch(/^cellar +ws:\S+ +running +\d+ +[01] +\d+ +\d+% /m);
    expect(lines.stdout + lines.stderr).toContain("cannot go back");

    const nodes = rig.living;
    for (const node of nodes) node.signal("SIGTERM");
    expect(await Promise.all(nodes.map(({ exited }) => exited))).toEqual([0, 0]);
    const stays = readdirSync(join(cwd, "saves/cellar")).map((name) => `saves/cellar/${name}`);
    const busy = stays.find((file) => /immigrate.*emigrate/s.test(readFileSync(join(cwd, file), "utf8")));
    expect(await populace(["replay", busy], { cwd })).toMatchObject({ status: 0, stderr: "" });
  });

  test("a node that is stopped hands over its worlds whole, with their pauses, players, hosts and inspectors", async () => {
    const worlds = [
      { name: "room", file: "room.yml" },
      { name: "side", file: "room.yml", sidecar: true },
    ];
    const files = {
      "cluster.yml": JSON.stringify({ rebalance: false, prototypes: ["porter.yml"], worlds }),
      "room.yml": ROOM,
      "porter.yml": porter,
    };
    const rig = await started(files, 1);
    const [first] = rig.living;
    const [admin, player] = [await rig.connect("room"), await rig.connect("room", { role: "player", name: "ann" })];
    const host = await connectHost(`${first.url}/side`, { lockstep: true });
    await host.update({ entities: [{ id: "dan", proto: "Dummy", x: 5.5, y: 1.5 }] });
    const blow = { type: "update", seq: 2, step: 3, damage: [{ target: "dan", amount: 10 }] };
    host.send(blow);
    await host.next("report");
    const inspector = hasChromium ? await openPage(`${httpOf(first.url)}/room`) : undefined;
    await inspector?.getByText("Connected as").waitFor();
    const second = await rig.addNode();
    await sleep(1500);
    await admin.command("pause");
    const [{ body }, bob] = [player, (await admin.command("inspect bob")).data];

    const back = Promise.all([next(admin, "reconnected"), next(player, "reconnected")]);
    first.signal("SIGTERM");
    expect([await first.exited, await host.closed]).toEqual([0, 4001]);
    await back;
    expect([admin.address, admin.mirror.paused, player.body]).toEqual([`${second.url}/room`, true, body]);
    const { why: _, ...same } = (await admin.command("inspect bob")).data;
    expect(bob).toMatchObject(same);
    await admin.command("spawn Walker 4.5 0.5 latecomer");
    await inspector?.getByText("latecomer").first().waitFor();

    const resumed = await connectHost(`${second.url}/side`, { session: host.welcome.session, ack: 2 });
    expect(resumed.welcome).toMatchObject({ applied: 2, tick: 3, lockstep: true, ids: ["dan"] });
    expect(resumed.first.events).toMatchObject([{ type: "damaged", health: 90 }]);
    resumed.send(blow);
    expect(await resumed.next("report")).toMatchObject({ tick: 3, events: [] });
  });

  test("a frozen node's world resumes from its checkpoint, and the node runs no tick of it when it wakes", async () => {
    const rig = await started(
      { "cluster.yml": "checkpointSeconds: 1\nworlds: [{ name: room, file: room.yml }]", "room.yml": ROOM },
      2,
    );
    const [follower, stayer] = [
      await rig.connect("room", QUICK),
      await rig.connect("room", { heartbeatSeconds: 60, reconnect: false }),
    ];
    // The other node must get over damaged lists to list the world later.
    const redis = storeOf(rig);
    await redis.set("populace:1:roomcaches", "no hash");
    await sleep(1200);
    await redis.hset("populace:1:nodes", "torn", "{");
    await redis.hset("populace:1:roomcaches", "torn", "{");
    await sleep(1300);
    const owner = nodeOf(rig, follower);
    owner.signal("SIGSTOP");
    const since = performance.now();
    await next(follower, "reconnected");
    const [opening] = rig.events("worldOpened", since);
    const frozenAt = stayer.mirror.tick;
    expect(frozenAt - opening.tick).toBeLessThanOrEqual(30);
    const closed = next(stayer, "closed");
    owner.signal("SIGCONT");
    expect(await closed).toContain("another node");
    // It may have been stopped in the middle of a run of ticks.
    expect(stayer.mirror.tick - frozenAt).toBeLessThanOrEqual(3);
    expect((await rig.settled(follower))[0]).toMatchObject({ epoch: 2, node: nodeOf(rig, follower).url });
  });

  test("without Redis a world runs on and no one leaves it, and a Redis that comes back empty is filled again", async () => {
    const rig = await started({ ...MANUAL, "hall.yml": hall.replace("Porter", "Walker") }, 2);
    const [upstairs, downstairs] = [await rig.connect("hall"), await rig.connect("cellar")];
    await rig.settled(upstairs, ([one, other]) => one.node !== other.node);
    await eventually(() => expect(upstairs.connected && downstairs.connected).toBe(true));
    await rig.redis.kill();
    const since = performance.now();
    await expect(rig.addNode()).rejects.toThrow(/cannot use Redis at 127.0.0.1:\d+: .*ECONNREFUSED/);
    await upstairs.command("goto pat 7.5 0.5");
    await eventually(() => expect(upstairs.mirror.find("pat").x).toBeGreaterThan(7.4));
    for (const node of rig.living)
      expect((await (await rig.connect("hall", {}, node)).command("worlds")).text).toContain("Redis is away");

    rig.redis.wipe();
    await rig.redis.start();
    await eventually(() => expect(downstairs.mirror.find("pat")).toBeDefined());
    await rig.settled(upstairs, (rows) => rows.every(({ unsaved }) => unsaved < 2));
    expect([upstairs.mirror.find("pat"), rig.events("worldOpened", since)]).toEqual([undefined, []]);
  });

  test("a node whose connections to Redis are slow to open still hears the other nodes", async () => {
    const rig = await started(MANUAL, 0);
    let opened = 0;
    const proxy = createServer((near) => {
      const far = connect(new URL(rig.redis.url).port, "127.0.0.1");
      for (const [one, other] of [
        [near, far],
        [far, near],
      ])
        one.on("error", () => undefined).on("close", () => other.destroy());
      near.pipe(far);
      // The first is the node's own, and it subscribes after one answer on that: in the middle of the others' greetings.
      if (opened++ === 0) far.on("data", (bytes) => setTimeout(() => near.write(bytes), 30));
      else setTimeout(() => far.pipe(near), 300);
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void proxy.close());
    await once(proxy, "listening");
    await rig.addNode(["--redis", `redis://127.0.0.1:${proxy.address().port}`]);
    await rig.connect("hall");
    const redis = new Redis(rig.redis.url);
    onTestFinished(() => redis.disconnect());
    expect(await redis.pubsub("CHANNELS", "populace:1:p:*")).toHaveLength(1);
  });

  test("nodes use no key or channel outside their prefix, so a Colyseus game can share the database", async () => {
    const rig = await started(MANUAL, 0);
    const redis = storeOf(rig);
    await redis.hset("roomcount", "game", "1,1");
    await redis.acl("SETUSER", "node", "on", ">secret", "+@all", "~populace:1:*", "&populace:1:*");
    const args = ["--redis", rig.redis.url.replace("//", "//node:secret@")];
    const nodes = await Promise.all([rig.addNode(args), rig.addNode(args)]);
    const client = await rig.connect("hall", QUICK);
    await rig.settled(client, ([one, other]) => one.node !== other.node);
    await new Promise((resolve) => client.on("event", ({ type }) => type === "immigrated" && resolve()));
    for (const node of nodes) node.signal("SIGTERM");
    expect(await Promise.all(nodes.map(({ exited }) => exited))).toEqual([0, 0]);
    expect([await redis.acl("LOG"), await redis.hgetall("roomcount")]).toEqual([[], { game: "1,1" }]);
  });

  test("one that the other world cannot make is sent back", async () => {
    const rig = await started(
      {
        ...MANUAL,
        "cluster.yml": cluster.replace(/^prototypes.*/, ""),
        "hall.yml": `prototypes: [porter.yml]\n${hall}`,
      },
      1,
    );
    const client = await rig.connect("hall");
    await eventually(() =>
      expect(rig.events("arrivalRefused")[0].msg).toMatch(/^cellar: pat from hall is sent back: .*"Porter"/),
    );
    await eventually(() => expect(client.mirror.find("pat").id).toBeGreaterThan(1));
  });

  test("damage in Redis harms only what is damaged, and a node that is stopped waits for a full Redis", async () => {
    const worlds = ["hall", "cellar", "attic", "shed"].map((name) => ({ name, file: `${name}.yml` }));
    const list = JSON.stringify({ prototypes: ["porter.yml"], worlds });
    const rig = await started({ ...MANUAL, "cluster.yml": list, "attic.yml": ROOM, "shed.yml": ROOM }, 0);
    const redis = storeOf(rig);
    await redis.hset("populace:1:inbox:cellar", "torn", "{", "hollow", "{}");
    await redis.hset("populace:1:world:attic", "save", "rubbish");
    await redis.set("populace:1:world:shed", "no hash");
    const first = await rig.addNode();
    const client = await rig.connect("hall", QUICK);
    await new Promise((resolve) => client.on("event", ({ type }) => type === "immigrated" && resolve()));
    expect(first.events("arrivalDamaged")).toHaveLength(2);
    expect(
      first
        .events("worldFailed")
        .map(({ world }) => world)
        .sort(),
    ).toEqual(["attic", "shed"]);
    expect(await healthOf(first)).toMatchObject({ status: "degraded", worlds: 2, offline: 2 });

    await client.command("pause");
    await redis.config("SET", "maxmemory", "1");
    first.signal("SIGTERM");
    await eventually(() => expect(first.events("storeFailed")).not.toEqual([]));
    await sleep(500);
    await redis.config("SET", "maxmemory", "0");
    expect([await first.exited, first.events("worldHandedOver").length]).toEqual([0, 2]);

    await redis.hset("populace:1:world:hall", "notes", "{");
    const second = await rig.addNode();
    expect((await rig.connect("hall")).mirror.paused).toBe(false);
    expect(second.events("notesDamaged")).toHaveLength(1);
    expect(await redis.hget("populace:1:world:attic", "save")).toBe("rubbish");
  });

  test("any node leads to a world that only a newer node lists", async () => {
    const rig = await started({ "cluster.yml": "worlds: [{ name: old, file: room.yml }]", "room.yml": ROOM }, 1);
    const [older] = rig.living;
    const list = "worlds: [{ name: old, file: room.yml }, { name: new, file: room.yml }]";
    writeFileSync(join(rig.folder, "cluster.yml"), list);
    const newer = await rig.addNode();
    await rig.settled(await rig.connect("old"), (rows) => rows.length === 2);
    expect((await rig.connect("new", {}, older)).address).toBe(`${newer.url}/new`);
  });

  test("a node that dies as it is asked to move a world is named, and is no fault of the cluster", async () => {
    const worlds = ["a", "b", "c"].map((name) => ({ name, file: "room.yml" }));
    const rig = await started({ "cluster.yml": JSON.stringify({ worlds }), "room.yml": ROOM }, 1);
    await rig.settled(await rig.connect("a"));
    // What such a node leaves in the lists: all three worlds, and no one who listens.
    const redis = storeOf(rig);
    const [node] = (await redis.hvals("populace:1:nodes")).map((text) => JSON.parse(text));
    const [id, url, listedAt] = ["~dead", "ws://dead.invalid", node.listedAt + 60_000];
    await redis.hset("populace:1:nodes", id, JSON.stringify({ ...node, id, url, listedAt }));
    for (const room of (await redis.hvals("populace:1:roomcaches")).map((text) => JSON.parse(text))) {
      const metadata = { ...room.metadata, state: "running", epoch: 9, isMovable: true, listedAt };
      const roomId = `${room.roomId}~`;
      await redis.hset(
        "populace:1:roomcaches",
        roomId,
        JSON.stringify({ ...room, roomId, processId: id, publicAddress: url, metadata }),
      );
    }
    await eventually(() => expect(rig.events("nodeSilent")[0].msg).toMatch(/^the node at ws:..dead.invalid did not/));
    expect(rig.events("clusterFault")).toEqual([]);
  });

  test("worlds are shared out by their load, and not by their number", async () => {
    const crowd = `grids: [{ id: field, tiles: ${JSON.stringify(`${".".repeat(150)}\n`.repeat(150))} }]\nspawn: [{ proto: Wanderer, count: 4000, in: [0, 0, 150, 150] }]`;
    const worlds = ["crowd", "a", "b", "c"].map((name) => ({
      name,
      file: name === "crowd" ? "crowd.yml" : "room.yml",
    }));
    const rig = await started({ "cluster.yml": JSON.stringify({ worlds }), "crowd.yml": crowd, "room.yml": ROOM }, 1);
    const client = await rig.connect("a", QUICK);
    await rig.settled(
      client,
      ([heavy, ...light]) => heavy.load > light.reduce((sum, { load }) => sum + Math.max(load, 0.02), 0),
    );
    await rig.addNode();
    const rows = await rig.settled(client, ([heavy, ...light]) => light.every(({ node }) => node !== heavy.node));
    expect(rows.map(({ npcs }) => npcs)).toEqual([4000, 1, 1, 1]);
  });
});
