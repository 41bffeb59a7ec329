import { describe, expect, test } from "vitest";
import {
  createSimulation,
  defineCommand,
  defineComponent,
  defineDamageRule,
  defineEvent,
  defineListener,
  defineSightRule,
  defineSystem,
  field,
  Health,
} from "./index.js";

const ROOM = { grids: [{ tiles: Array(9).fill(".".repeat(16)).join("\n") }] };

function open(definitions, world = ROOM) {
  const problems = [];
  const simulation = createSimulation({ world, definitions, onProblem: ({ message }) => problems.push(message) });
  const run = (seconds) => {
    for (let tick = 0; tick < 30 * seconds; tick++) simulation.step();
  };
  return { simulation, problems, run };
}

describe("systems", () => {
  test("run by phase, and within one in the order that they were defined", () => {
    const ran = [];
    const make = (name, phase) => defineSystem({ name, phase, update: () => ran.push(name) });
    const systems = [make("zebra"), make("apple"), make("early", "senses")];
    const { simulation } = open(systems.toReversed());
    simulation.step();
    expect(ran).toEqual(["early", "zebra", "apple"]);
    expect(simulation.command("stats").data.systemMs).toHaveProperty("zebra");
  });

  test("see their own changes at once", () => {
    const seen = [];
    const update = (game) => {
      const [a, b] = [1.5, 9.5].map((x) => game.spawn("Dummy", { x, y: 1.5 }));
      game.damage(a, 30);
      seen.push(game.entity(a).health, game.near(a, 3).length);
      game.change(b, { position: { x: 3.5, y: 1.5 } });
      seen.push(game.near(a, 3)[0] === b);
      game.change(b, { position: { x: 9.5, y: 1.5 } });
      seen.push(game.near(a, 3).length);
    };
    const { simulation, problems } = open([defineSystem({ name: "try", update })]);
    simulation.step();
    expect([seen, problems]).toEqual([[70, 0, true, 0], []]);
  });

  test("that throw are reported once each, and the others run on", () => {
    let ticks = 0;
    const broken = ["one", "two"].map((name) => defineSystem({ name, update: (game) => game.entity("nobody").x }));
    const { problems, run } = open([...broken, defineSystem({ name: "count", update: () => ticks++ })]);
    run(1);
    expect(ticks).toBe(30);
    expect(problems).toEqual([expect.stringContaining("the system one threw"), expect.stringContaining("system two")]);
  });

  test.each(["navigation", "senses", "brains", "steering", "movement", "rules"])(
    "may spawn, move and remove in the phase %s, and the run still repeats from a save, watched or not",
    (phase) => {
      const update = (game) => {
        const spot = () => ({ x: 0.5 + 15 * game.random(), y: 0.5 + 8 * game.random() });
        const all = game.query(Health);
        const pick = () => all[Math.floor(game.random() * all.length)];
        if (all.length < 24) game.spawn(game.random() < 0.5 ? "Xeno" : "Wanderer", spot());
        else if (game.tick % 5 === 0) game.remove(pick());
        else if (game.tick % 5 === 1) game.change(pick(), { position: spot() });
        else for (const other of game.near(pick(), 2)) if (game.entity(other).health) game.damage(other, 1);
      };
      const definitions = [defineSystem({ name: "meddle", phase, update })];
      const first = open(definitions);
      first.run(2);
      const second = open(definitions, first.simulation.save());
      for (let tick = 0; tick < 90; tick++) {
        second.simulation.command("list");
        for (const { simulation } of [first, second]) simulation.step();
        expect(second.simulation.hash()).toBe(first.simulation.hash());
      }
      expect(first.problems).toEqual([]);
      expect(first.simulation.entities().every(({ x, y }) => x > 0 && x < 16 && y > 0 && y < 9)).toBe(true);
    },
  );

  test("can run console commands that change the world, and no others", () => {
    const update = (game) => {
      game.run("give", "pat", "Knife");
      game.change("pat", { coins: game.entity("pat").coins + 5 });
      game.run("reload");
    };
    const { simulation, problems } = open([defineSystem({ name: "gifts", update })]);
    simulation.command("join Player pat");
    const { coins } = simulation.entity("pat");
    simulation.step();
    expect(simulation.carried("pat").map((item) => simulation.entity(item).proto)).toContain("Knife");
    expect([simulation.entity("pat").coins, simulation.players()]).toEqual([coins + 5, ["pat"]]);
    expect(problems).toEqual([expect.stringContaining('no command that changes the world is called "reload"')]);
  });
});

test("raycast finds where a wall stops a shot", () => {
  const { simulation } = open([], { grids: [{ tiles: "...#.." }] });
  expect(simulation.raycast({ x: 0.5, y: 0.5 }, { x: 5.5, y: 0.5 })).toEqual({ x: expect.closeTo(3), y: 0.5 });
  expect(simulation.raycast({ x: 0.5, y: 0.5 }, { x: 2.5, y: 0.5 })).toBeUndefined();
});

describe("listeners", () => {
  const Score = defineComponent({ name: "Score", fields: { points: field.number({ default: 0 }) } });
  const scored = defineEvent({ name: "scored", fields: { victim: field.entity() } });
  const onDeath = defineListener({
    name: "onDeath",
    event: "died",
    handle: ({ entity, by }, game) => game.emit(scored, by, { victim: entity }),
  });
  const onScore = defineListener({
    name: "onScore",
    event: scored,
    handle: ({ entity }, game) => game.set(entity, Score, { points: (game.get(entity, Score)?.points ?? 0) + 1 }),
  });

  test("hear of events from ticks, from the game's calls and from each other, before that is over", () => {
    const { simulation, run } = open([Score, scored, onDeath, onScore]);
    const told = [];
    simulation.on(scored, ({ victim }) => told.push([victim, simulation.get("beast", Score).points]));
    simulation.spawn("Xeno", { x: 0.5, y: 0.5 }, { id: "beast" });
    for (const id of [1, 2]) simulation.spawn("Dummy", { x: id + 1.5, y: 0.5 }, { id });
    simulation.damage(2, 500, "beast");
    run(15);
    expect(told).toEqual([
      [2, 1],
      [1, 2],
    ]);
  });

  test.each([1, 2])("that each make %i more events are stopped", (more) => {
    const ping = defineEvent({ name: "ping" });
    const handle = (_, game) => Array.from({ length: more }, () => game.emit(ping, null));
    const start = defineCommand({ name: "start", run: (_, game) => game.emit(ping, null) });
    const { simulation, problems } = open([ping, start, defineListener({ name: "echo", event: ping, handle })]);
    expect(simulation.command("start").ok).toBe(true);
    expect(problems).toEqual([expect.stringContaining("keep causing each other's events")]);
  });

  test("for an event that does not exist are refused", () => {
    expect(() => open([defineListener({ name: "typo", event: "damagd", handle() {} })])).toThrow('"damaged"');
  });
});

describe("damage rules", () => {
  const Armour = defineComponent({ name: "Armour", fields: { wear: field.number({ default: 0 }) } });
  const kinds = new Set();
  const armour = defineDamageRule({
    name: "armour",
    damage({ target, amount, kind }, game) {
      const worn = game.get(target, Armour);
      kinds.add(kind);
      if (worn) game.set(target, Armour, { wear: worn.wear + 1 });
      return worn && kind !== "fire" ? 1 : amount;
    },
  });

  test("change blows, shots, and the game's own damage", () => {
    const { simulation, run, problems } = open([Armour, armour]);
    simulation.spawn("Player", { x: 8.5, y: 4.5 }, { id: "knight" });
    simulation.set("knight", Armour);
    simulation.spawn("Xeno", { x: 7.5, y: 4.5 }, { id: "beast" });
    run(4);
    simulation.remove("beast");
    simulation.spawn("Grunt", { x: 1.5, y: 4.5 });
    run(4);
    const { wear } = simulation.get("knight", Armour);
    expect(simulation.entity("knight").health).toBe(100 - wear);
    simulation.damage("knight", 20, undefined, "fire");
    expect(simulation.entity("knight").health).toBe(80 - wear);
    expect([[...kinds], problems]).toEqual([["melee", "shot", "fire"], []]);
  });

  test("may strike back, which is done when the hit is over", () => {
    const damage = ({ target, by, amount, kind }, game) => {
      if (by && kind !== "thorns") game.damage(by, 5, target, "thorns");
      return amount;
    };
    const { simulation } = open([defineDamageRule({ name: "thorns", damage })]);
    for (const id of [1, 2]) simulation.spawn("Dummy", { x: id + 0.5, y: 0.5 }, { id });
    simulation.damage(1, 10, 2);
    expect([1, 2].map((id) => simulation.entity(id).health)).toEqual([90, 95]);
  });

  test("that strike back for ever are stopped", () => {
    const damage = ({ target, by }, game) => {
      game.damage(by, 5, target);
      return 0;
    };
    const { simulation, problems } = open([defineDamageRule({ name: "mirror", damage })]);
    for (const id of [1, 2]) simulation.spawn("Dummy", { x: id + 0.5, y: 0.5 }, { id });
    simulation.damage(1, 10, 2);
    expect(problems).toEqual([expect.stringContaining("keep causing")]);
  });

  test("that give no number leave the hit as it was", () => {
    const { simulation, problems } = open([defineDamageRule({ name: "odd", damage: () => Number.NaN })]);
    simulation.spawn("Dummy", { x: 0.5, y: 0.5 }, { id: 1 });
    simulation.command("damage #1 10");
    expect([simulation.entity(1).health, problems]).toEqual([90, [expect.stringContaining("must return a number")]]);
  });
});

describe("sight rules", () => {
  const Invisible = defineComponent({ name: "Invisible" });
  const cloak = defineSightRule({ name: "cloak", component: Invisible, sees: () => false });

  test.each(["Xeno", "Grunt", "Shambler", "Turret"])("hide a player from a %s until it shows itself", (proto) => {
    const { simulation, run } = open([Invisible, cloak]);
    simulation.spawn("Player", { x: 6.5, y: 4.5 }, { id: "thief" });
    simulation.set("thief", Invisible);
    simulation.spawn(proto, { x: 3.5, y: 4.5 });
    run(2);
    expect(simulation.entity("thief").health).toBe(100);
    simulation.unset("thief", Invisible);
    run(10);
    expect(simulation.entity("thief").health).toBeLessThan(100);
  });

  test("may change nothing, and hide the target if they throw", () => {
    const greedy = defineSightRule({ name: "greedy", sees: (viewer, _, game) => void game.set(viewer, Invisible) });
    const { simulation, problems } = open([Invisible, greedy]);
    for (const id of [1, 2]) simulation.spawn("Dummy", { x: id + 0.5, y: 0.5 }, { id });
    expect([simulation.canSee(1, 2), simulation.query(Invisible)]).toEqual([false, []]);
    expect(problems).toEqual([expect.stringContaining("may change nothing")]);
  });
});
