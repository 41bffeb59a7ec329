import { expect, test } from "vitest";
import { createSimulation, defineCommand, defineComponent, defineEvent, field } from "./index.js";
import { eventually, servedGame } from "./served-game.fixture.js";

const world = {
  grids: [{ tiles: ".....#.....\n.....#.....\n.....#....." }],
  spawn: [
    { proto: "Dummy", name: "near", at: [1.5, 1.5] },
    { proto: "Dummy", name: "hidden", at: [9.5, 1.5] },
  ],
};
const Mana = defineComponent({ name: "Mana", fields: { points: field.number({ default: 10 }) } });
const zap = defineCommand({
  name: "zap",
  role: "player",
  fields: { target: field.entity(), power: field.number({ min: 1, max: 5 }) },
  run({ target, power }, game, { entity }) {
    const points = game.get(entity, Mana)?.points ?? 10;
    if (points < power) throw new Error("not enough mana");
    game.set(entity, Mana, { points: points - power });
    game.damage(target, power, entity);
  },
});
const shout = defineCommand({
  name: "shout",
  role: "player",
  rateLimit: { perSecond: 0.1, burst: 2 },
  run: () => "Oi",
});
const broken = defineCommand({ name: "broken", role: "player", run: (_, game) => game.entity("secret").x });
const cheat = defineCommand({ name: "cheat", run: () => "done" });

async function open() {
  const game = await servedGame(world, [Mana, zap, shout, broken, cheat]);
  const players = [];
  for (const [index, name] of ["pat", "sam"].entries()) {
    players.push(await game.connect({ role: "player", name }));
    game.simulation.change(name, { position: { x: 3.5, y: 0.5 + 2 * index } });
  }
  game.run(0.2);
  return { ...game, players };
}

test("a command acts for its sender, with checked fields, and what it throws is the refusal", async () => {
  const { simulation, players } = await open();
  const replies = [];
  for (const line of [
    "zap near 5",
    "zap near 6",
    "zap near NaN",
    "zap sam near 1",
    "zap near 4",
    "zap near 2",
    "cheat",
  ])
    replies.push(await players[0].command(line));
  expect(replies.map(({ ok }) => ok)).toEqual([true, false, false, false, true, false, false]);
  expect([replies[1].text, replies[5].text]).toEqual([expect.stringContaining("from 1 to 5"), "not enough mana"]);
  expect([simulation.get("pat", Mana), simulation.get("sam", Mana)]).toEqual([{ points: 1 }, undefined]);
  expect(simulation.entity("near").health).toBe(91);
});

test("what a player cannot see is refused as what does not exist is", async () => {
  const { simulation, players, admin } = await open();
  const { id } = admin("inspect hidden");
  const reply = async (word) => (await players[0].command(`zap ${word} 1`)).text.replace(word, "IT");
  expect([await reply("hidden"), await reply(`#${id}`)]).toEqual([await reply("nobody"), await reply("#9999")]);
  expect(simulation.entity("hidden").health).toBe(100);
});

test("each player has its own allowance of each command", async () => {
  const [pat, sam] = (await open()).players;
  const replies = await Promise.all([1, 2, 3].map(() => pat.command("shout")));
  expect(replies.map(({ ok }) => ok)).toEqual([true, true, false]);
  expect(replies[2].data).toMatchObject({ refused: "rate", retryAfter: expect.any(Number) });
  expect([(await pat.command("zap near 1")).ok, (await sam.command("shout")).ok]).toEqual([true, true]);
});

test("a mistake in a command is reported to the game, hidden from the player, and harms no one", async () => {
  const { players, problems, run } = await open();
  expect(await players[0].command("broken")).toMatchObject({ ok: false, text: "broken failed on the server" });
  run(0.1);
  expect(problems).toEqual([expect.stringContaining("the command broken threw")]);
  for (const player of players) expect((await player.command("zap near 1")).ok).toBe(true);
});

test("a dead player's command is refused", async () => {
  const { players, admin } = await open();
  admin("damage pat 1000");
  expect(await players[0].command("shout")).toMatchObject({ ok: false, text: "pat is dead" });
});

test("an event for all reaches every player, and names only what each can see", async () => {
  const news = defineEvent({ name: "news", fields: { about: field.entity() }, players: "all" });
  const local = defineEvent({ name: "local", players: "witnesses" });
  const announce = defineCommand({
    name: "announce",
    run(_, game) {
      for (const subject of [null, "hidden", "near"]) game.emit(news, subject, { about: subject ?? "hidden" });
    },
  });
  const mutter = defineCommand({ name: "mutter", run: (_, game) => game.emit(local, null) });
  const { connect, simulation, admin, run } = await servedGame(world, [news, local, announce, mutter]);
  const [pat, heard] = [await connect({ role: "player", name: "pat", view: [3, 0, 1, 1] }), []];
  simulation.change("pat", { position: { x: 3.5, y: 0.5 } });
  pat.on("event", ({ type, name, about }) => type === "news" && heard.push([name, about !== null]));
  admin("announce");
  run(0.1);
  await eventually(() =>
    expect(heard).toEqual([
      [null, false],
      [null, false],
      ["near", true],
    ]),
  );
  expect(simulation.command("mutter").text).toContain('define it with players: "all"');
});

test("a player can inspect the owner's fields of its own items, and of no one else's", async () => {
  const Forged = defineComponent({
    name: "Forged",
    fields: { quality: field.number() },
    replicate: { quality: "owner" },
  });
  const { connect, simulation, admin } = await servedGame(world, [Forged], { playerSees: "all" });
  const players = [await connect({ role: "player", name: "pat" }), await connect({ role: "player", name: "sam" })];
  admin("give pat Jewel");
  const [jewel] = simulation.carried("pat");
  simulation.set(jewel, Forged, { quality: 3 });
  const replies = await Promise.all(players.map((player) => player.command(`inspect ${jewel}`)));
  expect(replies.map(({ data }) => data.components)).toEqual([{ Forged: { quality: 3 } }, undefined]);
});

test("a wrong value of a game's component is an error at load, though nothing spawns its entity", () => {
  const prototypes = `
- { type: entity, id: Base, abstract: true, components: [{ type: Mana, points: many }] }
- { type: entity, id: Mage, parent: [Base, Player] }`;
  expect(() => createSimulation({ world, prototypes, definitions: [Mana] })).toThrow('"points"');
});
