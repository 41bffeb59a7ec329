import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@populace/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { eventually, folderOf, populace, start } from "../apps/cli/src/populace.fixture.js";
import { chromiumNote, hasChromium, launchChromium } from "./chromium.fixture.js";

const patiently = (check) => vi.waitFor(check, { timeout: 90_000, interval: 100 });

/** Runs the example's start script. A restart takes the port that the first run was given. */
async function startGame(cwd, port, ...more) {
  const script = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8")).scripts.start;
  const server = start([...script.split(" ").slice(1), "--token", "root", "--port", port, ...more], { cwd });
  await eventually(() => expect(server.output.stdout, server.output.stderr).toContain("/play/"));
  const page = new URL(server.output.stdout.match(/http:\S+\/play\//)[0]);
  return { ...server, page };
}

/** One person at a browser. They walk far by `goto`, and do all else with the keys and the mouse. */
async function personAt(browser, address, errors) {
  const page = await (await browser.newContext()).newPage();
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(address.href);
  const frame = () => page.evaluate(() => window.client.frame());
  return {
    page,
    frame,
    sheet: () => page.textContent("#sheet"),
    journal: () => page.textContent("#journal"),
    find: async (passes) => (await frame()).entities.find(passes),
    async logIn(name, password) {
      await page.fill("[name=hero]", name);
      await page.fill("[name=password]", password);
      await page.click("form button");
    },
    async walkTo(x, y) {
      await page.evaluate((line) => window.client.command(line), `goto ${x} ${y}`);
      await patiently(async () => {
        const { body } = await frame();
        expect(Math.hypot(body.x - x, body.y - y)).toBeLessThan(0.6);
        expect(body.activity).not.toBe("Walk");
      });
    },
    async click({ x, y }) {
      const left = await page.evaluate(() => -document.querySelector("canvas").getContext("2d").getTransform().e);
      await page.click("canvas", { position: { x: Math.max(1, Math.min(959, 32 * x - left)), y: 32 * y } });
    },
    /** Throws fireballs at the nearest that it sees of a prototype, and strikes what is close, until `isDone`. */
    fight(proto, isDone) {
      return patiently(async () => {
        const { entities, body } = await frame();
        const away = ({ x, y }) => Math.hypot(x - body.x, y - body.y);
        const [foe] = entities
          .filter((each) => each.proto === proto && each.life === "alive")
          .sort((a, b) => away(a) - away(b));
        if (foe && body.components.Mana.current >= 20) await this.click(foe);
        await page.keyboard.press("KeyF");
        await isDone();
      });
    },
  };
}

test.skipIf(!hasChromium)(
  `two people play the example game, through a kill of its server${chromiumNote}`,
  async () => {
    const [cwd, errors] = [folderOf(), []];
    cpSync(new URL("../examples/rpg", import.meta.url), cwd, {
      recursive: true,
      filter: (path) => !path.endsWith("saves"),
    });
    const [first, browser] = await Promise.all([startGame(cwd, "0"), launchChromium()]);
    onTestFinished(() => browser.close());
    const admin = await Client.connect(`ws://${first.page.host}`, { token: "root" });
    onTestFinished(() => admin.close());
    const [ann, bob] = [await personAt(browser, first.page, errors), await personAt(browser, first.page, errors)];
    await Promise.all([ann.logIn("Ann", "one"), bob.logIn("Bob", "two")]);
    for (const person of [ann, bob]) await eventually(async () => expect(await person.sheet()).toContain("level 1"));

    // Each sees the other walk, and none of the other's private fields.
    const { x } = (await ann.frame()).body;
    await ann.page.keyboard.down("KeyD");
    await eventually(async () => expect((await bob.find(({ name }) => name === "ann")).x).toBeGreaterThan(x + 1));
    await ann.page.keyboard.up("KeyD");
    const { components } = await bob.find(({ name }) => name === "ann");
    expect(components).toEqual({ Experience: { level: 1 }, Sheet: { maxHealth: 100 } });
    expect(await ann.find(({ proto }) => proto === "Greymaw")).toBeUndefined();

    await ann.page.keyboard.press("KeyV");
    await eventually(async () => expect(await bob.find(({ name }) => name === "ann")).toBeUndefined());
    expect((await ann.frame()).body.components.Hidden.secondsLeft).toBeGreaterThan(0);
    await eventually(async () => expect(await bob.find(({ name }) => name === "ann")).toBeDefined());

    // The quest, the wolves and the shop. The test is no great fighter, so the heroes are given health.
    for (const name of ["ann", "bob"]) await admin.command(`maxhealth ${name} 2000`);
    await ann.walkTo(4.5, 5);
    await ann.click({ x: 4.5, y: 3.5 });
    await eventually(async () => expect(await ann.sheet()).toContain("Wolf: 2 left"));
    await ann.walkTo(17.5, 8.5);
    await ann.fight("Wolf", async () => expect(await ann.sheet()).toContain("Wolf: 0 left"));
    await ann.walkTo(4.5, 5);
    await ann.click({ x: 4.5, y: 3.5 });
    await eventually(async () => expect(await ann.journal()).toContain("You have reached level 2"));
    await ann.walkTo(11.5, 4.4);
    for (const ware of ["Shield", "Potion"]) await ann.page.click(`text=Buy a ${ware}`);
    await eventually(async () => expect(await ann.sheet()).toContain("bag: Shield, Potion"));
    expect([await bob.sheet(), await bob.journal()]).toEqual([expect.stringContaining("(0 xp)"), ""]);

    // Nothing but the game's own autosaves keeps this, and the pages find their way back.
    const lasting = async () => (await ann.sheet()).replace(/\d+ health · \d+ mana/, "");
    const autosavedAt = async () => (await admin.command("stats")).data.storage.autosavedAt;
    const [before, now] = [await lasting(), Date.now() / 1000];
    await eventually(async () => expect(await autosavedAt()).toBeGreaterThan(now + 1));
    first.child.kill("SIGKILL");
    await eventually(async () => expect(await ann.journal()).toContain("The server is away"));
    const second = await startGame(cwd, first.page.port, "--record", "run.rec");
    for (const person of [ann, bob])
      await eventually(async () => expect(await person.journal()).toContain("The server is back"));
    expect(await lasting()).toBe(before);

    await bob.page.reload();
    await bob.logIn("ann", "two");
    await eventually(async () =>
      expect(await bob.page.textContent("[role=alert]")).toContain("That password is wrong"),
    );
    await bob.logIn("bob", "two");
    await eventually(async () => expect(await bob.sheet()).toContain("bob"));

    // The boss, with the wolves on the way made peaceful.
    await eventually(() => expect(admin.connected).toBe(true));
    const heard = [];
    admin.on("event", (event) => heard.push(event));
    for (const { id, proto } of [...admin.mirror.entities.values()])
      if (proto === "Wolf") await admin.command(`faction #${id}`);
    await Promise.all([ann.walkTo(37.5, 8.5), bob.walkTo(37.5, 7.5)]);
    for (const person of [ann, bob]) await person.page.evaluate(() => window.client.command("goto 43.5 8.5"));
    const boss = () => ann.find(({ proto }) => proto === "Greymaw");
    await ann.fight("Greymaw", async () => expect((await boss())?.components.Boss.phase).toBe(2));
    await eventually(() => expect([...admin.mirror.entities.values()].map(({ proto }) => proto)).toContain("Cub"));
    await patiently(() =>
      expect(heard).toContainEqual(expect.objectContaining({ type: "burst", name: "Greymaw", radius: 3 })),
    );
    const isSlain = () => expect(heard).toContainEqual(expect.objectContaining({ type: "died", name: "Greymaw" }));
    await Promise.all([ann.fight("Greymaw", isSlain), bob.fight("Greymaw", isSlain)]);
    await ann.page.keyboard.press("KeyQ");
    await eventually(async () => expect(await ann.sheet()).toMatch(/bag: Shield$/));

    second.child.kill("SIGINT");
    const { status, stderr } = await second.exited;
    expect([status, errors, (first.output.stderr + stderr).match(/.*(threw|error).*/g)]).toEqual([0, [], null]);
    const replay = await populace(["replay", "run.rec", "--plugin", "server/index.ts"], { cwd });
    expect(replay.status, replay.stdout + replay.stderr).toBe(0);
  },
  300_000,
);
