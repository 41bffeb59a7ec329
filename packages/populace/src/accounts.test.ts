import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@populace/client";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  createSimulation,
  defineAccounts,
  defineComponent,
  defineEvent,
  defineListener,
  field,
  serve,
} from "./index.js";
import { eventually, scratch, servedGame } from "./served-game.fixture.js";

const world = { grids: [{ tiles: Array(6).fill("............").join("\n") }] };
const Hero = defineComponent({ name: "Hero", fields: { xp: field.number({ default: 0 }) } });
const Cursed = defineComponent({ name: "Cursed", lostOnDeath: true });
const byToken = ({ token }) => token?.startsWith("key-") && { account: token.slice(4), name: token.slice(4) };

/** With `autosave: 0`, the test says when the world is saved. */
async function open({ authenticate = byToken, store, more = [], ...options } = {}) {
  const saves = options.saves ?? scratch();
  const definitions = [defineAccounts({ authenticate, store }), Hero, Cursed, ...more];
  const game = await servedGame(options.level ?? world, definitions, {
    token: "root",
    autosave: 0,
    ...Object.fromEntries(Object.entries(options).filter(([name]) => name !== "level")),
    saves,
  });
  const root = await game.connect({ token: "root" });
  return {
    ...game,
    saves,
    root,
    login: (name) => game.connect({ token: `key-${name}` }),
    async logout(client, name) {
      client.close();
      await eventually(() => expect(game.simulation.entity(name)).toBeUndefined());
    },
    async checkpoint() {
      expect((await root.command("save autosave")).ok).toBe(true);
    },
    /** The save folder as a kill would leave it now. */
    copy() {
      const copy = scratch();
      cpSync(saves, copy, { recursive: true, filter: (path) => !/\.(lock|part)$/.test(path) });
      return copy;
    },
    goods: (name) => game.simulation.carried(name).map((id) => game.simulation.entity(id).proto),
  };
}

function mapStore() {
  const records = new Map();
  return {
    records,
    load: async (account) => records.get(account),
    async save(record) {
      if (record.revision > (records.get(record.account)?.revision ?? 0)) records.set(record.account, record);
    },
  };
}

const filesOf = (saves) =>
  readdirSync(join(saves, "accounts"), { recursive: true })
    .filter((name) => name.endsWith(".json"))
    .map((name) => join(saves, "accounts", name));

describe("who may join", () => {
  test("the game takes its time to check a token, and says as whom", async () => {
    const authenticate = async ({ token, name }) => {
      await sleep(30);
      if (token === "banned") return { refuse: "You are banned until Friday" };
      return token === "good" ? { account: "user-7", name: `Sir ${name}`, proto: "Crew" } : undefined;
    };
    const { connect, simulation } = await open({ authenticate });
    const pat = await connect({ token: "good", name: "Pat" });
    expect([pat.role, pat.seat, simulation.entity("Sir Pat").proto]).toEqual(["player", undefined, "Crew"]);
    expect(simulation.account("Sir Pat")).toBe("user-7");
    await expect(connect({ token: "banned" })).rejects.toThrow("You are banned until Friday");
    await expect(connect({ token: "bad" })).rejects.toThrow("did not admit");
    await expect(connect({ token: "good", role: "admin" })).rejects.toThrow("does not allow the role admin");
    await expect(connect({ token: "good", role: "viewer" })).rejects.toThrow("does not allow the role viewer");
  });

  test("no one is an admin for want of a token", async () => {
    const { connect } = await servedGame(world, [defineAccounts({ authenticate: byToken })], { saves: scratch() });
    await expect(connect()).rejects.toThrow("did not admit");
  });

  test.each([
    [() => Promise.reject(new Error("the database at 10.0.0.7 is down")), "10.0.0.7"],
    [() => true, "plain object"],
    [() => new Error("no such user"), "plain object"],
    [() => ({ account: undefined }), "account is undefined"],
    [() => ({ id: 7 }), "id"],
    [() => ({ account: 7 }), "account must be text"],
    [() => ({ account: "guest:1" }), "guest:"],
  ])("a fault in the game's check is logged, and kept from the client", async (authenticate, cause) => {
    const { connect, log } = await open({ authenticate });
    await expect(connect({ token: "x" })).rejects.toThrow(
      /^the server could not log this client in; its log has the cause$/,
    );
    expect(log.find(({ event }) => event === "loginFailed").message).toContain(cause);
  });

  test("an account has one body, which its newest connection takes", async () => {
    const { connect, login, simulation } = await open();
    const first = await connect({ token: "key-pat", reconnect: true });
    const closed = new Promise((resolve) => first.on("closed", resolve));
    const second = await login("pat");
    expect(await closed).toContain("logged in elsewhere");
    expect([simulation.players(), (await second.command("halt")).ok]).toEqual([["pat"], true]);
  });

  test.each([
    ["kick pat No shouting", "No shouting"],
    ["logout ID", "you have been logged out"],
  ])("after `%s` the player is told, and has lost nothing", async (line, reason) => {
    const { login, simulation, root, run } = await open();
    const pat = await login("pat");
    const closed = new Promise((resolve) => pat.on("closed", resolve));
    simulation.set("pat", Hero, { xp: 5 });
    await root.command(line.replace("ID", pat.body));
    run(5);
    expect([await closed, simulation.players()]).toEqual([expect.stringContaining(reason), []]);
    await login("pat");
    expect(simulation.get("pat", Hero)).toEqual({ xp: 5 });
  });

  test("a game's own code can kick", async () => {
    const handle = ({ entity }, game) => game.run("kick", entity, "Silence!");
    const { login, simulation } = await open({ more: [defineListener({ name: "hush", event: "said", handle })] });
    const pat = await login("pat");
    const closed = new Promise((resolve) => pat.on("closed", resolve));
    await pat.command("say hello").catch(() => undefined);
    expect([await closed, simulation.players()]).toEqual([expect.stringContaining("Silence!"), []]);
  });

  test("a player that is kicked as it joins is told why", async () => {
    const handle = ({ entity }, game) => game.run("kick", entity, "Closed today");
    const { login } = await open({ more: [defineListener({ name: "bar", event: "joined", handle })] });
    await expect(login("pat")).rejects.toThrow("Closed today");
  });

  test("a name that another has taken is only lent a number", async () => {
    const name = "n".repeat(32);
    const { connect, logout, simulation } = await open({ authenticate: ({ token }) => ({ account: token }) });
    await expect(connect({ token: "a", name: `${name}n` })).rejects.toThrow("at most 32 characters");
    const thief = await connect({ token: "thief", name });
    for (let visit = 0; visit < 2; visit++) {
      const owner = await connect({ token: "a", name });
      expect(simulation.players()).toEqual([name, `${name}-2`]);
      await logout(owner, `${name}-2`);
    }
    await logout(thief, name);
    await connect({ token: "a" });
    expect(simulation.players()).toEqual([name]);
  });

  test("a client that gave up while it was checked takes no seat", async () => {
    const waiting = [];
    const authenticate = (given) =>
      given.name === "slow" ? new Promise((go) => waiting.push(() => go(byToken(given)))) : byToken(given);
    const { connect, login, log } = await open({ authenticate });
    await expect(connect({ token: "key-pat", name: "slow", timeoutSeconds: 0.2 })).rejects.toThrow();
    const pat = await login("pat");
    await eventually(() => expect(log.map(({ event }) => event)).toContain("disconnected"));
    waiting[0]();
    await sleep(50);
    expect((await pat.command("halt")).ok).toBe(true);
  });
});

describe("a character", () => {
  test("comes back where it left, with its goods and the game's components, even in a new world", async () => {
    const first = await open();
    const pat = await first.login("pat");
    first.admin("give pat Jewel");
    first.simulation.set("pat", Hero, { xp: 40 });
    first.simulation.change("pat", { position: { x: 7.25, y: 3.5 }, coins: 12, health: 55 });
    first.run(0.1);
    await first.logout(pat, "pat");
    await first.login("pat");
    const check = ({ simulation, goods }) => {
      expect(simulation.entity("pat")).toMatchObject({ x: 7.25, y: 3.5, coins: 12, health: 55 });
      expect([simulation.get("pat", Hero).xp, goods("pat").filter((id) => id === "Jewel")]).toEqual([40, ["Jewel"]]);
    };
    check(first);
    await first.close();
    for (const fresh of [false, true]) {
      const next = await open({ saves: first.saves, fresh });
      await next.login("pat");
      check(next);
      await next.close();
    }
  });

  test("starts where new players do if its place is no longer floor", async () => {
    const first = await open();
    await first.login("pat");
    first.simulation.change("pat", { position: { x: 10.5, y: 4.5 } });
    await first.close();
    const next = await open({ saves: first.saves, fresh: true, level: { grids: [{ tiles: "..." }] } });
    await next.login("pat");
    expect(next.simulation.entity("pat").x).toBeLessThan(3);
  });

  test.each([
    ["account", "damage pat 1000"],
    ["account", "despawn pat"],
    ["guest", "damage pat 1000"],
    ["guest", "despawn pat"],
  ])("of an %s keeps through `%s` the components that are not lost on death", async (kind, line) => {
    const { connect, simulation, admin, run, goods } = await open({ playerToken: "guests" });
    const pat = await connect(kind === "guest" ? { token: "guests", name: "pat" } : { token: "key-pat" });
    const [body, loadout] = [pat.body, goods("pat")];
    simulation.set("pat", Hero, { xp: 9 });
    simulation.set("pat", Cursed);
    admin("give pat Jewel");
    admin(line);
    run(4);
    await eventually(() => expect(pat.body).toBeGreaterThan(body));
    expect([simulation.get("pat", Hero), simulation.get("pat", Cursed)]).toEqual([{ xp: 9 }, undefined]);
    expect([goods("pat"), simulation.entity("pat").life]).toEqual([loadout, "alive"]);
    expect(simulation.account("pat")).toBe(kind === "guest" ? undefined : "pat");
  });

  test("that logs out while it is dead or gone comes back alive, with its components", async () => {
    const { login, logout, simulation, admin, log } = await open();
    let pat = await login("pat");
    simulation.set("pat", Hero, { xp: 9 });
    admin("damage pat 1000");
    await logout(pat, "pat");
    pat = await login("pat");
    admin("despawn pat");
    pat.close();
    await eventually(() => expect(log.filter(({ event }) => event === "playerLeft")).toHaveLength(2));
    await login("pat");
    expect([simulation.get("pat", Hero).xp, simulation.entity("pat").life]).toEqual([9, "alive"]);
  });

  test("is migrated when the game's component has a new version", async () => {
    const store = mapStore();
    const first = await open({ store });
    await first.login("pat");
    first.simulation.set("pat", Hero, { xp: 250 });
    await first.close();
    const fields = { level: field.number({ default: 1 }) };
    const Later = defineComponent({ name: "Hero", version: 2, fields, migrate: ({ xp }) => ({ level: xp / 50 }) });
    const next = await servedGame(world, [defineAccounts({ authenticate: byToken, store }), Later], {
      saves: scratch(),
    });
    await next.connect({ token: "key-pat" });
    expect(next.simulation.get("pat", Later)).toEqual({ level: 5 });
  });

  test("is not let in by a game that would lose one of its components", async () => {
    const store = mapStore();
    const first = await open({ store });
    await first.login("pat");
    first.simulation.set("pat", Hero, { xp: 250 });
    await first.close();
    const stored = store.records.get("pat");
    const next = await servedGame(world, [defineAccounts({ authenticate: byToken, store })], { saves: scratch() });
    await expect(next.connect({ token: "key-pat" })).rejects.toThrow(
      /: the server cannot give you a body; its log has the cause$/,
    );
    await next.close();
    expect([store.records.get("pat"), next.log[0].message]).toEqual([
      stored,
      expect.stringContaining("holds the component Hero"),
    ]);
  });

  test.each([null, [-2, -2, 4, 4]])(
    "is told what the game says as it joins, also after a death (view: %s)",
    async (view) => {
      const told = defineEvent({ name: "told", fields: { text: field.text() }, players: "subject" });
      const handle = ({ entity }, game) => game.emit(told, entity, { text: `Welcome, ${game.account(entity)}` });
      const game = await open({ more: [told, defineListener({ name: "greet", event: "joined", handle })] });
      const [pat, heard] = [await game.connect({ token: "key-pat", view, follow: true }), []];
      pat.on("event", ({ type, text }) => type === "told" && heard.push(text));
      await eventually(() => expect(heard).toEqual(["Welcome, pat"]));
      const { x } = game.simulation.entity("pat");
      game.simulation.change("pat", { position: { x: x < 6 ? 11.5 : 0.5, y: 0.5 } });
      game.admin("despawn pat");
      game.run(4);
      await eventually(() => expect(heard).toEqual(["Welcome, pat", "Welcome, pat"]));
    },
  );

  test.each(["close", "logout"])("leaves behind what a listener has it drop, on a %s", async (how) => {
    const accounts = [];
    function handle({ entity }, game) {
      accounts.push(game.account(entity));
      for (const item of game.carried(entity)) game.run("drop", entity, item);
    }
    const game = await open({ more: [defineListener({ name: "dropAll", event: "left", handle })] });
    const pat = await game.login("pat");
    game.admin("give pat Jewel");
    await game.checkpoint();
    if (how === "close") await game.logout(pat, "pat");
    else game.admin(`logout ${pat.body}`);
    game.run(0.1);
    await game.login("pat");
    const jewels = game.simulation.entities().filter(({ proto }) => proto === "Jewel");
    expect([accounts, game.goods("pat"), jewels.length]).toEqual([["pat"], [], 1]);
  });

  test("stays in the world for the game's logoutSeconds", async () => {
    const game = await servedGame(world, [defineAccounts({ authenticate: byToken, logoutSeconds: 0.5 })], {
      saves: scratch(),
    });
    (await game.connect({ token: "key-pat" })).close();
    await eventually(() => expect(game.log.map(({ event }) => event)).toContain("disconnected"));
    expect(game.simulation.players()).toEqual(["pat"]);
    await eventually(() => expect(game.simulation.players()).toEqual([]));
  });

  test.each([
    [-11, -11],
    [NaN, 7],
    [Infinity, 7],
  ])("comes back whatever a system has left in an array: %s", async (written, loaded) => {
    const Stamina = defineComponent({ name: "Stamina", fields: { left: field.number({ default: 7, min: 0 }) } });
    const { login, logout, simulation } = await open({ more: [Stamina] });
    const pat = await login("pat");
    simulation.set("pat", Stamina);
    simulation.use(Stamina).arrays.left[simulation.eidOf("pat")] = written;
    await logout(pat, "pat");
    await login("pat");
    expect(simulation.get("pat", Stamina)).toEqual({ left: loaded });
  });

  test("follows its prototype in the fields that play has not changed, and does not regain what was taken away", async () => {
    const store = mapStore();
    const Stats = defineComponent({ name: "Stats", fields: { a: field.number(), b: field.number() } });
    const authenticate = (given) => ({ ...byToken(given), proto: "Knight" });
    async function gameWith(value) {
      const components = `[{ type: Stats, a: ${value}, b: ${value} }, { type: Hero }]`;
      const prototypes = `- { type: entity, id: Knight, parent: Player, components: ${components} }`;
      const definitions = [defineAccounts({ authenticate, store }), Stats, Hero];
      const simulation = createSimulation({ world, prototypes, definitions });
      const server = await serve(simulation, { port: 0, saves: scratch(), log() {} });
      onTestFinished(() => server.close());
      await Client.connect(server.url, { token: "key-pat", reconnect: false });
      return { simulation, server };
    }
    const first = await gameWith(1);
    first.simulation.set("pat", Stats, { a: 5 });
    first.simulation.unset("pat", Hero);
    await first.server.close();
    const { simulation } = await gameWith(2);
    expect([simulation.get("pat", Stats), simulation.get("pat", Hero)]).toEqual([{ a: 5, b: 2 }, undefined]);
  });
});

describe("a kill", () => {
  const jewels = (game) => ["pat", "sam"].map((name) => game.goods(name).filter((id) => id === "Jewel").length);
  async function afterKill(saves, options) {
    const game = await open({ saves, ...options });
    await Promise.all([game.login("pat"), game.login("sam")]);
    const found = jewels(game);
    await game.close();
    return found;
  }
  async function trade(options) {
    const game = await open(options);
    const [pat, sam] = [await game.login("pat"), await game.login("sam")];
    game.simulation.change("pat", { position: { x: 2.5, y: 2.5 } });
    game.simulation.change("sam", { position: { x: 3.3, y: 2.5 } });
    game.admin("give pat Jewel");
    await game.checkpoint();
    game.admin("gift pat sam Jewel");
    game.run(1);
    expect(jewels(game)).toEqual([0, 1]);
    return { game, pat, sam };
  }

  test("undoes a trade for both sides, even if one has logged out since", async () => {
    const { game, sam } = await trade();
    await game.logout(sam, "sam");
    await sleep(100);
    expect(await afterKill(game.copy())).toEqual([1, 0]);
    await game.checkpoint();
    expect(await afterKill(game.copy())).toEqual([0, 1]);
  });

  test.each([false, true])("between the writes of two accounts leaves one jewel (fresh: %s)", async (fresh) => {
    const store = mapStore();
    let isDying = false;
    const dying = {
      ...store,
      save: (record) =>
        isDying && record.account === "pat" ? Promise.reject(new Error("killed")) : store.save(record),
    };
    const { game, pat, sam } = await trade({ store: dying });
    await Promise.all([game.logout(pat, "pat"), game.logout(sam, "sam")]);
    isDying = true;
    await game.checkpoint();
    await eventually(() => expect(game.log.map(({ event }) => event)).toContain("accountNotStored"));
    expect(JSON.stringify([...store.records.values()]).match(/Jewel/g)).toHaveLength(2);
    const health = await (await fetch(`${game.url.replace("ws", "http")}/healthz`)).json();
    expect(health).toMatchObject({ status: "notSaving", failing: ["accounts"] });
    expect(await afterKill(game.copy(), { store, fresh })).toEqual([0, 1]);
  });
});

describe("the store", () => {
  test("of the game's own takes over the accounts of the default one, and serves one world at a time", async () => {
    const first = await open();
    const pat = await first.login("pat");
    first.simulation.set("pat", Hero, { xp: 3 });
    await first.logout(pat, "pat");
    await first.close();
    await (await open({ saves: first.saves })).close();
    const store = mapStore();
    const next = await open({ saves: first.saves, store });
    await next.login("pat");
    expect(next.simulation.get("pat", Hero)).toEqual({ xp: 3 });
    await expect(open({ store })).rejects.toThrow("another world is using this store");
  });

  test("wins over an older save of the world", async () => {
    const store = mapStore();
    const game = await open({ store });
    await game.login("pat");
    game.admin("give pat Jewel");
    await game.checkpoint();
    const older = game.copy();
    game.admin(`drop pat ${game.simulation.carried("pat").at(-1)}`);
    game.simulation.set("pat", Hero, { xp: 3 });
    await game.close();
    const next = await open({ saves: older, store });
    expect(next.simulation.entities()).toEqual([]);
    await next.login("pat");
    expect([next.simulation.get("pat", Hero).xp, next.goods("pat").includes("Jewel")]).toEqual([3, false]);
  });

  test("is not written again for a character that has not changed, and a save lets go of one that has left", async () => {
    const store = mapStore();
    const game = await open({ store });
    const pat = await game.login("pat");
    for (let round = 0; round < 3; round++) await game.checkpoint();
    expect(store.records.get("pat").revision).toBe(2);
    await game.logout(pat, "pat");
    await game.checkpoint();
    await game.close();
    store.records.clear();
    const next = await open({ saves: game.saves, store });
    await next.close();
    expect(store.records.size).toBe(0);
  });

  test.each([
    ["{ half", "cannot be read"],
    ['{"version":2,"account":"pat","revision":9}', "a later version of Populace wrote it"],
  ])("keeps a record that cannot be read, and turns only that player away", async (text, cause) => {
    const first = await open();
    await first.logout(await first.login("pat"), "pat");
    await first.close();
    // The second run finds the record stored, and so its save no longer holds it.
    await (await open({ saves: first.saves })).close();
    const [file] = filesOf(first.saves);
    writeFileSync(file, text);
    const next = await open({ saves: first.saves });
    await expect(next.login("pat")).rejects.toThrow("could not log this client in");
    await next.login("sam");
    await next.close();
    expect(next.log.find(({ event }) => event === "loginFailed").message).toContain(cause);
    expect(readFileSync(file, "utf8")).toBe(text);
  });

  test("keeps apart accounts that a file system would not, inside its folder", async () => {
    const accounts = ["pat", "PAT", "../pat", "con", "\u00e9", "e\u0301", "x".repeat(256)];
    const game = await open({ authenticate: ({ token }) => ({ account: token }) });
    for (const token of accounts) await game.connect({ token });
    await game.close();
    const stored = filesOf(game.saves).map((file) => JSON.parse(readFileSync(file, "utf8")).account);
    expect(stored.sort()).toEqual(accounts.sort());
    expect(new Set(filesOf(game.saves).map((file) => file.normalize().toLowerCase())).size).toBe(accounts.length);
  });

  test("opens the first format", async () => {
    const luggage = { health: 55, purse: 12, "game.Hero": { version: 1, values: { xp: 40 } } };
    const load = [{ proto: "Jewel", luggage: {}, carrier: 0, place: 255 }];
    const body = { version: 1, proto: "Player", name: "pat", luggage, facing: 0, load };
    const record = {
      version: 1,
      account: "pat",
      revision: 2,
      world: "world",
      character: { body, isFresh: false, at: [7.25, 3.5] },
    };
    const store = mapStore();
    store.records.set("pat", record);
    const { login, simulation, goods } = await open({ store });
    await login("pat");
    expect(simulation.entity("pat")).toMatchObject({ x: 7.25, y: 3.5, coins: 12, health: 55 });
    expect([simulation.get("pat", Hero).xp, goods("pat").includes("Jewel")]).toEqual([40, true]);
  });
});
