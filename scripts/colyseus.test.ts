import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { eventually, populace } from "../apps/cli/src/populace.fixture.js";
import { describeOnColyseus, describeOnRedis, next, ROOM, storeOf } from "./cluster.fixture.js";
import { connect, gameOf, runNode, sdkOf, serverWith, startGame, startRedis } from "./colyseus.fixture.js";
import { examplesOf } from "./manual.fixture.js";
import { OLD_NODE } from "./soak/cluster/node-process.js";

vi.setConfig({ testTimeout: 120_000 });

const [village, server, client] = examplesOf("colyseus");
const gameWith = (body, files) => gameOf({ "room.yml": ROOM, "server.js": serverWith(body), ...files });
const joining = (sdk) => (world) => sdk.joinOrCreate(world);

/** A room whose clients are whoever their tokens say, as JSON. */
const trusting = (name, options, members = "") => `
server.define("${name}", class extends populaceRoom({ world: "${name}.yml", identify: (auth) => auth, ${options} }) {
  static async onAuth(token) { return JSON.parse(token ?? "{}"); }
  ${members}
});`;
const ADMIN = '{"role":"admin"}';

test.runIf(OLD_NODE)("on Node 20, a room and a cluster say which Node they need", async () => {
  const cwd = gameOf({
    "room.js": 'import { populaceRoom } from "populace/colyseus"; populaceRoom({ world: "room.yml" });',
    "room.yml": ROOM,
    "cluster.yml": "worlds: [{ name: room, file: room.yml }]",
  });
  const room = runNode(cwd, ["room.js"]);
  expect(await room.exited).toBe(1);
  const node = await populace(["cluster", "cluster.yml", "--redis", "none", "--port", "0"], { cwd });
  for (const { stderr } of [room.output, node]) expect(stderr).toContain("Colyseus 0.18 needs Node 22 or later");
});

describeOnColyseus("a room in a game's own server", () => {
  test("the manual's client prints what its comments say, and a stranger is refused", async () => {
    const cwd = gameOf({ "village.yml": village, "server.js": server, "client.js": client });
    const game = await startGame(cwd);
    const { exited, output } = runNode(cwd, ["client.js", game.url]);
    expect(await exited, output.stderr).toBe(0);
    expect(output.stdout.trim().split("\n")).toEqual(Array.from(client.matchAll(/; \/\/ (.*)/g), ([, line]) => line));
    await expect(connect("village", joining(await sdkOf(game, "wrong")))).rejects.toThrow("refused the client");
    expect(await game.stop("SIGTERM")).toBe(0);
    expect(readdirSync(join(cwd, "saves/village"))).toContain("autosave.save");
  });

  test.each([
    ["{}", "needs a world"],
    ['{ world: "a.yml", port: 1 }', '"port"'],
    ['{ world: "a.yml", name: "../a" }', "letters, digits"],
    ['{ world: "a.yml", grace: -1 }', "grace must be"],
    ['{ world: "a.yml", checkpointSeconds: 1 }', "needs redis"],
    ['{ world: "a.yml", redis: "redis://127.0.0.1", autosave: 1 }', "not both"],
  ])("the options %s are refused", async (options, message) => {
    const code = `import { populaceRoom } from "populace/colyseus";
      try { populaceRoom(${options}); } catch (error) { console.log(String(error)); }`;
    const { exited, output } = runNode(gameOf({ "room.js": code }), ["room.js"]);
    await exited;
    expect(output.stdout).toMatch(new RegExp(`^UsageError: .*${message}`));
  });

  test("an identify that is async admits no one, and its rejection harms no one", async () => {
    const body = `server.define("room", populaceRoom({ world: "room.yml", identify: async () => { throw new Error("banned"); } }));`;
    const game = await startGame(gameWith(body));
    await expect(connect("room", joining(await sdkOf(game)))).rejects.toThrow("did not admit");
    await eventually(() => expect(game.output.stderr).toContain("cannot be a promise"));
    expect(await game.stop("SIGTERM")).toBe(0);
  });

  test("a client is who identify says, and without that a player, whatever onAuth returned", async () => {
    const plain = `server.define("plain", class extends populaceRoom({ world: "room.yml" }) {
      static async onAuth() { return { role: "admin" }; }
    });`;
    const game = await startGame(gameWith(trusting("room", "") + plain));
    const as = async (token, options, world = "room") => connect(world, joining(await sdkOf(game, token)), options);
    const [admin, ann] = [await as(ADMIN), await as('{"name":"ann"}', { name: "eve" })];
    expect([admin.role, ann.role, (await as(ADMIN, {}, "plain")).role]).toEqual(["admin", "player", "player"]);
    await eventually(() => expect(admin.mirror.find("ann").id).toBe(ann.body));
    expect((await ann.command("despawn bob")).ok).toBe(false);
    await expect(as("{}", { role: "admin" })).rejects.toThrow("does not allow the role admin");
    await expect(as('{"role":"king"}')).rejects.toThrow("did not admit");
    await eventually(() => expect(game.output.stderr).toContain("role must be one of"));
  });

  test.each(["binary", "json"])(
    "%s frames pass whole, though they are longer than Colyseus takes",
    async (encoding) => {
      const game = await startGame(gameWith(trusting("room", "")));
      const admin = await connect("room", joining(await sdkOf(game, ADMIN)), { encoding });
      expect(await admin.command(`spawn Walker 2.5 0.5${" ".repeat(4070)}far`)).toMatchObject({ ok: true });
      expect(admin.mirror.find("far").name).toBe("far");
    },
  );

  test("the game's definitions run in it, and the room hears the world's events", async () => {
    const members = `async onCreate(options) {
      await super.onCreate(options);
      this.simulation.on("damaged", () => { throw new Error("a bad listener"); });
      this.simulation.on("said", ({ text }) => this.broadcast("said", text));
    }`;
    const body = `import { defineCommand } from "populace";
      const ping = defineCommand({ name: "ping", role: "player", run: () => "pong" });
      ${trusting("room", "definitions: [ping]", members)}`;
    const game = await startGame(gameWith(body));
    const room = await (await sdkOf(game)).joinOrCreate("room");
    const [player, admin] = [await connect("room", room), await connect("room", joining(await sdkOf(game, ADMIN)))];
    expect((await player.command("ping")).text).toBe("pong");
    await admin.command("damage bob 1");
    await eventually(() => expect(game.output.stderr).toContain("a bad listener"));
    const said = new Promise((resolve) => room.onMessage("said", resolve));
    await player.command("say hello");
    expect(await said).toBe("hello");
  });

  test("each room has its own copy, chosen by the game, and the cause of a failure is kept from the client", async () => {
    const body = `const levels = new Map([["one", "room.yml"], ["lost", "secret/absent.yml"]]);
      server.define("match", populaceRoom(({ level }) => ({ world: levels.get(level), playerSees: "all" })));`;
    const game = await startGame(gameWith(body));
    const sdk = await sdkOf(game);
    const first = await connect("match", await sdk.create("match", { level: "one" }), { name: "ann" });
    const second = await connect("match", await sdk.create("match", { level: "one", world: "other.yml" }));
    expect([first, second].map(({ mirror }) => mirror.find("ann") !== undefined)).toEqual([true, false]);
    await expect(sdk.create("match", { level: "lost" })).rejects.toThrow(
      /^the world cannot be opened: the server's log/,
    );
    await eventually(() => expect(game.output.stderr).toContain("absent.yml"));
  });

  test("a player keeps its body through Colyseus's reconnection, and gives it up by leaving", async () => {
    const members = `onDrop(client) { this.allowReconnection(client, 30); }
      messages = { cut: (client) => client.ref.terminate() };`;
    const game = await startGame(gameWith(trusting("room", "", members)));
    const admin = await connect("room", joining(await sdkOf(game, ADMIN)));
    const room = await (await sdkOf(game)).joinOrCreate("room");
    room.reconnection.minUptime = 0;
    const player = await connect("room", room, { name: "ann" });
    const [{ body }, back] = [player, next(player, "reconnected")];
    room.send("cut");
    await back;
    expect([player.body, (await player.command("say back")).ok]).toEqual([body, true]);
    const closed = next(player, "closed");
    await room.leave();
    expect(await closed).toContain("left");
    await eventually(() => expect(admin.mirror.find("ann")).toBeUndefined());
  });

  test("a client that opens connection after connection is sent away, and the others play on", async () => {
    const game = await startGame(gameWith(trusting("room", "")));
    const admin = await connect("room", joining(await sdkOf(game, ADMIN)));
    const room = await (await sdkOf(game)).joinOrCreate("room");
    room.onMessage("populace", () => undefined);
    const left = new Promise((resolve) => room.onLeave((_, reason) => resolve(reason)));
    for (let number = 0; number < 100; number++) room.sendBytes("populace", Uint8Array.of(number % 3, number, 193));
    expect(await left).toContain("too many connections");
    expect((await admin.command("list")).text).toContain("bob");
  });

  test("a world with autosaves outlasts its room and its server, and a player comes back to its body", async () => {
    const cwd = gameWith(trusting("room", "autosave: 0"));
    const game = await startGame(cwd);
    const admins = await sdkOf(game, ADMIN);
    const room = await admins.joinOrCreate("room");
    await (await connect("room", room)).command("spawn Walker 2.5 0.5 kept");
    await room.leave();
    const later = await admins.joinOrCreate("room");
    expect([later.roomId === room.roomId, (await connect("room", later)).mirror.find("kept").x]).toEqual([false, 2.5]);
    await expect(admins.create("room")).rejects.toThrow("already full");
    await eventually(() => expect(game.output.stderr).toContain('"room" runs in another room'));

    const player = await connect("room", joining(await sdkOf(game)));
    const [{ body }, back] = [player, next(player, "reconnected")];
    expect(await game.stop("SIGTERM")).toBe(0);
    await startGame(cwd, { PORT: game.port });
    await back;
    expect(player.body).toBe(body);
  });
});

describeOnRedis("a lasting world that is slow to open", () => {
  test.each(["autosave: 0", "redis"])("with %s, takes all who ask at once into one room", async (option) => {
    // Colyseus waits under a second for a room that is being created, and then creates another.
    const slow = `async onCreate(options) {
      await super.onCreate(options);
      this.simulation.command("spawn Walker 2.5 0.5");
      await new Promise((resolve) => setTimeout(resolve, 2500));
    }`;
    const cwd = gameWith(trusting("room", option, slow));
    const sdk = await sdkOf(await startGame(cwd, { REDIS: (await startRedis(cwd)).url }));
    const rooms = await Promise.all([1, 2, 3].map(() => sdk.joinOrCreate("room")));
    expect(new Set(rooms.map(({ roomId }) => roomId)).size).toBe(1);
    for (const room of rooms) expect((await connect("room", room)).role).toBe("player");
  });
});

describeOnRedis("a room whose world is in Redis", () => {
  test("runs on one of the game's processes, and resumes on another when that is stopped or killed", async () => {
    const cwd = gameWith(trusting("room", "redis, checkpointSeconds: 0.5"));
    const redis = await startRedis(cwd);
    const games = await Promise.all([1, 2, 3].map(() => startGame(cwd, { REDIS: redis.url })));
    let [owner, living] = [undefined, games];
    const joiningAs = (token) => async (world) => {
      const room = await (await sdkOf(living.at(token ? 0 : -1), token)).joinOrCreate(world);
      owner = games.find(({ url }) => room.connection.url.startsWith(`${url}/`));
      return room;
    };
    const [admin, player] = [await connect("room", joiningAs(ADMIN)), await connect("room", joiningAs())];
    const { body } = player;
    await expect((await sdkOf(games[0])).create("room")).rejects.toThrow("already full");

    const store = storeOf({ redis });
    const serial = async () => Number(await store.hget("populace:1:world:room", "serial"));
    for (const signal of ["SIGTERM", "SIGKILL"]) {
      await admin.command(`spawn Walker 2.5 0.5 ${signal}`);
      const before = await serial();
      if (signal === "SIGKILL") await eventually(async () => expect(await serial()).toBeGreaterThan(before + 1));
      const back = Promise.all([next(admin, "reconnected"), next(player, "reconnected")]);
      living = living.filter((game) => game !== owner);
      await owner.stop(signal);
      await back;
      expect([admin.mirror.find(signal)?.name, player.body]).toEqual([signal, body]);
    }
  });

  test("keeps a player's character by account, and its client follows it through a portal", async () => {
    const [, hall, cellar, porter] = examplesOf("cluster");
    const body = ["hall", "cellar"].map((name) => trusting(name, 'redis, prototypes: ["porter.yml"]')).join("");
    const files = { "hall.yml": hall.replace(/^spawn:.*/ms, ""), "cellar.yml": cellar, "porter.yml": porter };
    const cwd = gameWith(body, files);
    const game = await startGame(cwd, { REDIS: (await startRedis(cwd)).url });
    const admin = await connect("hall", joining(await sdkOf(game, ADMIN)));
    const enter = joining(await sdkOf(game, '{"account":"7","name":"ann"}'));
    const ann = await connect("hall", enter);
    await admin.command("give ann Jewel");
    await ann.command("goto 7.5 0.5");
    await eventually(() => expect(ann.connected && ann.mirror.map.grids[0].id).toBe("cellar"));
    ann.close();
    const again = await connect("hall", enter);
    expect(again.mirror.map.grids[0].id).toBe("cellar");
    expect((await again.command("inspect ann")).data.inventory).toEqual([expect.stringContaining("Jewel")]);
  });

  test("takes in a player whose world the game no longer lists", async () => {
    const body = `const worlds = [process.env.WORLD];
      server.define("room", class extends populaceRoom({ world: "room.yml", name: worlds[0], worlds, redis, identify: () => ({ account: "7", name: "ann" }) }) {});`;
    const cwd = gameWith(body);
    const { url } = await startRedis(cwd);
    for (const WORLD of ["old", "new"]) {
      const game = await startGame(cwd, { REDIS: url, WORLD });
      const sdk = await sdkOf(game);
      const ann = await connect("room", () => sdk.joinOrCreate("room"));
      expect(ann.mirror.find("ann").id).toBe(ann.body);
      ann.close();
      await game.stop("SIGTERM");
    }
  });

  test("sends an NPC through a portal, where it waits for the other world's room", async () => {
    const [, hall, cellar, porter] = examplesOf("cluster");
    const body = ["hall", "cellar"].map((name) => trusting(name, 'redis, prototypes: ["porter.yml"]')).join("");
    const cwd = gameWith(body, { "hall.yml": hall, "cellar.yml": cellar, "porter.yml": porter });
    const redis = await startRedis(cwd);
    const game = await startGame(cwd, { REDIS: redis.url });
    const enter = joining(await sdkOf(game, ADMIN));
    const [upstairs, store] = [await connect("hall", enter), storeOf({ redis })];
    await eventually(async () => expect(await store.hlen("populace:1:inbox:cellar")).toBe(1));
    expect(upstairs.mirror.find("pat")).toBeUndefined();
    await connect("cellar", enter);
    await eventually(() => expect(upstairs.mirror.find("pat")).toBeDefined());
  });
});
