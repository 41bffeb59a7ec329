import { decodeFrame, encodeFrame } from "@populace/protocol";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { dice } from "../../../simulation/src/simulate.fixture.js";
import { served } from "../served.fixture.js";

const CAST = `
- { type: entity, id: Ally, parent: Walker, components: [{ type: Blackboard, values: { Team: blue } }] }
- { type: entity, id: BluePlayer, parent: Player, components: [{ type: Blackboard, values: { Team: blue } }] }
- { type: entity, id: Blinkered, parent: Player, components: [{ type: Senses, viewCone: 45, viewRange: 10 }] }
- type: entity
  id: Gem
  components: [{ type: Item }]
- type: entity
  id: Strongbox
  components: [{ type: Inventory }, { type: Coffer, lock: brass }]
`;

/** The player's room, a sealed one that is too near for noise, and one that is out of earshot. */
const row = (near, inner = ".") => `#.......#${near}#${"#".repeat(22)}${inner.repeat(12)}#`;
const WALL = "#".repeat(row(".".repeat(20)).length);
const TILES = [WALL, row(".".repeat(20)), row("..........+........."), row(".".repeat(20)), row(".".repeat(20)), WALL];

function worldWith(...spawn) {
  return JSON.stringify({
    grids: [{ id: "keep", tiles: TILES.join("\n") }],
    portals: [{ id: "lift", from: [28.5, 1.5], to: [63.5, 4.5] }],
    spawn: [{ proto: "PlayerStart", at: [6.5, 2.5] }, ...spawn],
  });
}

async function play(world, options, hello) {
  const running = await served(world, { yaml: CAST, ...options });
  const player = await running.connect({ role: "player", name: "pat", ...hello });
  const events = [];
  player.on("event", (event) => events.push(event));
  /** Runs lines as an admin, with a number for so many ticks, and waits until the player has heard of it all. */
  async function run(...steps) {
    for (const step of steps) {
      if (typeof step === "string") expect(running.simulation.execute(step), step).toMatchObject({ ok: true });
      else for (let tick = 0; tick < step; tick++) running.simulation.step();
      running.server.publish();
    }
    await player.command("help");
  }
  const names = () => [...player.mirror.entities.values()].flatMap(({ name }) => name ?? []).sort();
  return { ...running, player, events, run, names };
}

describe("two worlds that differ only out of a player's sight and hearing", () => {
  const NAMES = ["boss", "spy", "Gem", "cook", "loot"];
  const QUIET = ["Dummy", "Walker", "Gem", "Turret"];
  const LOUD = ["Xeno", "Grunt", "Soldier", "Crew", "Dummy", "Wanderer"];

  function secretLine({ pick, below }) {
    const [near, far] = [`${11.5 + below(7)} ${1.5 + below(4)}`, `${52.5 + below(11)} ${1.5 + below(4)}`];
    const who = pick(NAMES);
    return pick([
      `spawn ${pick(QUIET.slice(0, 3))} ${near} ${who}`,
      `spawn ${pick(LOUD)} ${far} ${who}`,
      `spawn ${pick(LOUD)} ${far}`,
      `damage ${who} ${below(120)}`,
      `despawn ${who}`,
      `set ${who} Secret${below(9)} 1`,
      `give ${who} Gem`,
      `sound Combat ${far} 12`,
      `spawn Walker ${far} far${below(9)}`,
      `say far${below(9)} the password is ${below(99)}`,
    ]);
  }

  /** Any edit makes every walker check its path again, so both worlds are edited in the same ticks. */
  const secretEdits = ({ pick, below }) => [
    `tile ${pick([12.5, 22.5, 55.5]) + below(5)} ${1.5 + below(4)} ${pick(["#", "."])}`,
    `door 19.5 2.5 ${pick(["lock", "unlock"])}`,
    `${pick(["dock", "undock"])} lift`,
  ];

  /** All that the player is sent. `open` seeds what both worlds share, and `secret` what they do not. */
  async function transcript(open, secret, options) {
    const [shared, hidden] = [dice(open), dice(secret)];
    const world = worldWith(
      { proto: "Wanderer", name: "bob", at: [2.5, 2.5] },
      { proto: "Dummy", name: "dan", at: [5.5, 3.5] },
      { proto: hidden.pick(["Dummy", "Walker"]), name: hidden.pick(NAMES), at: [11.5 + hidden.below(3), 2.5] },
    );
    const { simulation, server, socket } = await served(world, { yaml: CAST, possess: true, ...options });
    const wire = await socket();
    const send = (message) => wire.socket.send(encodeFrame(message, open % 2 ? "json" : "binary"));
    const view = shared.pick([{}, { view: [0, 0, 70, 6] }, { view: [-20, -9, 90, 20], follow: true, rate: 4 }]);
    send({ type: "hello", role: "player", name: "pat", toggles: { showhtn: 0, polys: 0, sounds: 0 }, ...view });
    const { seat } = await wire.received({ type: "snapshot" });
    const things = [...NAMES, "bob", "dan", "pat", "#5", "7", "#9", "bos", "routes"];
    const wordFor = (name, parameter) => {
      // A body walks by the true map, so it is sent only to what it can see.
      if (parameter === "X") return name === "goto" ? `${1 + shared.below(7)}` : shared.pick(["3", "12.5", "19.5"]);
      return /Y|DX|AFTER|COUNT/.test(parameter.replace("ENTITY", "")) ? "2.5" : shared.pick(things);
    };
    let id = 0;
    for (const { name, parameters, role } of simulation.commandLine.commands.filter(({ role }) => role)) {
      const wanted = parameters.split(" ").slice(role === "player" ? 1 : 0);
      for (let line = 0; line < 3; line++) simulation.execute(secretLine(hidden));
      for (const line of secretEdits(hidden)) simulation.execute(line);
      for (let tick = 0; tick < 4; tick++) {
        simulation.step();
        server.publish();
      }
      for (let attempt = 0; attempt < 6; attempt++) {
        const given = wanted.flatMap((each) => (each.startsWith("[") && shared.below(2) ? [] : wordFor(name, each)));
        const replied = new Promise((resolve) => {
          const listener = () => wire.messages.at(-1).id === id && resolve(wire.socket.off("message", listener));
          wire.socket.on("message", listener);
        });
        skipped += 1000;
        send({ type: "command", id: ++id, line: [name, ...given].join(" ") });
        await replied;
      }
    }
    const bytes = wire.frames.map((frame) => Buffer.from(frame).toString("latin1").replace(seat, ""));
    return { bytes, messages: wire.frames.slice(1).map(decodeFrame), hash: simulation.hash() };
  }

  /** Time is skipped before each command, so that none meets a rate limit. */
  let skipped = 0;
  function skipTime() {
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skipped);
    onTestFinished(() => clock.mockRestore());
  }

  test.each([1, 2, 3, 4])("send it the same bytes, whatever it asks (seed %i)", async (seed) => {
    skipTime();
    const [one, other] = [await transcript(seed, 100 + seed), await transcript(seed, 200 + seed)];
    expect(one.hash).not.toBe(other.hash);
    expect(one.messages.filter(({ ok }) => ok).length).toBeGreaterThan(30);
    expect(one.messages).toEqual(other.messages);
    expect(one.bytes).toEqual(other.bytes);
  });

  test("are told apart by a player that may see all", async () => {
    skipTime();
    const options = { playerSees: "all" };
    expect((await transcript(1, 101, options)).bytes[0]).not.toEqual((await transcript(1, 201, options)).bytes[0]);
  });
});

test.each([1, 2, 3])("a player is told of all in plain view, and of no one wholly hidden (seed %i)", async (seed) => {
  const { below } = dice(seed);
  const rows = Array.from({ length: 24 }, () => Array.from({ length: 24 }, () => (below(9) ? "." : "#")).join(""));
  const spawn = [{ proto: "Wanderer", count: 80, in: [0, 0, 24, 24] }];
  const { simulation, player, run } = await play(JSON.stringify({ grids: [{ tiles: rows.join("\n") }], spawn }));
  // The oracle walks each line in small steps, and is sure only if a wall is well off it, or well across it.
  const isWall = (x, y) => rows[Math.floor(y)]?.[Math.floor(x)] === "#";
  const along = (from, x, y) =>
    Array.from({ length: 600 }, (_, i) => [from.x + ((x - from.x) * i) / 599, from.y + ((y - from.y) * i) / 599]);
  const isNearWall = ([x, y]) => [-0.05, 0.05].some((dx) => isWall(x + dx, y - 0.05) || isWall(x + dx, y + 0.05));
  const counts = { plain: 0, hidden: 0 };
  for (let round = 0; round < 4; round++) {
    await run(`goto pat ${8 + below(8)} ${8 + below(8)}`, 25);
    const all = simulation.summary();
    const eye = all.find(({ name }) => name === "pat");
    for (const { id, x, y } of all) {
      const outline = Array.from({ length: 24 }, (_, i) => [
        x + 0.37 * Math.cos(i / 3.8),
        y + 0.37 * Math.sin(i / 3.8),
      ]);
      const isPlain = !along(eye, x, y).some(isNearWall);
      const isHidden = [[x, y], ...outline].every((to) => along(eye, ...to).some((point) => isWall(...point)));
      if (isPlain || isHidden) expect(player.mirror.entities.has(id), `entity ${id}`).toBe(isPlain);
      counts.plain += isPlain;
      counts.hidden += isHidden;
    }
  }
  expect(Math.min(counts.plain, counts.hidden)).toBeGreaterThan(20);
});

test("a door hides what is behind it until it opens, and a window hides nothing", async () => {
  const tiles = "#########\n#...+...#\n#...#####\n#...W...#\n#########";
  const spawn = [
    { proto: "PlayerStart", at: [3.5, 1.5] },
    { proto: "Dummy", name: "dan", at: [6.5, 1.5] },
    { proto: "Dummy", name: "eve", at: [6.5, 3.5] },
  ];
  const { run, names, player } = await play(JSON.stringify({ grids: [{ tiles, legend: { W: "Window" } }], spawn }));
  const deltas = [];
  player.on("delta", (delta) => deltas.push(delta));
  expect(names()).toEqual(["pat"]);
  expect([...player.mirror.entities.values()].filter(({ anchored }) => anchored)).toHaveLength(2);
  await run("door 4.5 1.5 open", 1);
  expect(names()).toEqual(["dan", "pat"]);
  const { id } = player.mirror.find("dan");
  await run("goto pat 2.5 3.5", 40);
  expect(names()).toEqual(["eve", "pat"]);
  await run("despawn eve");
  expect(deltas.flatMap(({ left = [] }) => left)).toEqual([id]);
  expect(names()).toEqual(["pat"]);
});

test("a player knows its team wherever they are, but a faction alone is no team", async () => {
  const world = worldWith(
    { proto: "Ally", name: "mate", at: [60.5, 2.5] },
    { proto: "Player", name: "rival", at: [12.5, 2.5] },
  );
  const { names, player, run } = await play(world, { playerProto: "BluePlayer" });
  expect(names()).toEqual(["mate", "pat"]);
  expect((await player.command("list")).data.entities.flatMap(({ name }) => name ?? [])).toEqual(["mate", "pat"]);
  await run("set mate Team red");
  expect(names()).toEqual(["pat"]);
});

test("a body with Senses sees by their cone and range, and notices what is right behind it", async () => {
  const spawn = [
    { proto: "PlayerStart", at: [10.5, 0.5] },
    ...Object.entries({ behind: 3.5, close: 9.5, ahead: 18.5, far: 25.5 }).map(([name, x]) => ({
      ...{ proto: "Dummy", name, at: [x, 0.5] },
    })),
  ];
  const { names } = await play(JSON.stringify({ grids: [{ tiles: ".".repeat(30) }], spawn }), {
    playerProto: "Blinkered",
  });
  expect(names()).toEqual(["ahead", "close", "pat"]);
});

test("through a wall, a player hears shots and near speech, and is not told who fired", async () => {
  const world = worldWith(
    { proto: "Player", name: "rival", at: [11.3, 2.2] },
    { proto: "Dummy", name: "dan", at: [17.5, 2.5] },
  );
  const { run, events, names } = await play(world);
  await run("say rival boo", "say dan unheard", "attack rival dan", 10);
  expect(names()).toEqual(["pat"]);
  expect(events.map(({ tick, entity, ...event }) => event)).toEqual([
    { type: "said", name: "rival", text: "boo", hidden: false },
    { type: "heard", name: "pat", kind: "Combat", x: 11, y: 2 },
  ]);
});

test("one who is hit from out of sight is not told by whom", async () => {
  const spawn = [
    { proto: "PlayerStart", at: [10.5, 0.5] },
    { proto: "Player", name: "rival", at: [4.5, 0.5] },
  ];
  const world = JSON.stringify({ grids: [{ tiles: ".".repeat(30) }], spawn });
  const [blind, sighted] = [await play(world, { playerProto: "Blinkered" }), await play(world)];
  for (const { run } of [blind, sighted]) await run("attack rival pat", 25);
  const blow = ({ events }) => events.find(({ type }) => type === "damaged");
  expect([blow(blind).by, blow(sighted).by]).toEqual([null, sighted.player.mirror.find("rival").id]);
});

test("a changed tile or portal is told when the player comes to see it", async () => {
  const { run, player } = await play(worldWith());
  await run("tile 12.5 2.5 #", "undock lift", "tile 3.5 1.5 #", 1);
  const known = () => [player.mirror.map.grids[0].rows[2][12], player.mirror.map.portals[0].docked];
  expect([player.mirror.map.grids[0].rows[1][3], ...known()]).toEqual(["#", ".", true]);
  await run("tile 8.5 2.5 .", 1);
  expect(known()).toEqual(["#", true]);
  await run(20, "goto pat 26.5 1.5", 240);
  expect(known()).toEqual(["#", false]);
});

test("of another, a player learns what shows from outside; of itself, what it has", async () => {
  const { run, player } = await play(worldWith({ proto: "Wanderer", name: "bob", at: [2.5, 2.5] }));
  await run("give pat Gem", "set bob Secret 7", 20);
  const [bob, pat] = [await player.command("inspect bob"), await player.command("inspect pat")];
  expect(bob.data).toMatchObject({ name: "bob", health: 100, task: null });
  expect(JSON.stringify([bob, await player.command("why bob")])).not.toMatch(/Secret|Operator|goal/);
  expect(player.mirror.find("bob").task).toBe(null);
  expect(pat.data).toMatchObject({ money: 0, inventory: [expect.stringContaining("Gem")] });
});

test("asking does not show what a locked container holds", async () => {
  const { run, player } = await play(worldWith({ proto: "Strongbox", name: "box", at: [7.3, 2.5] }));
  const empty = await player.command("take Gem");
  await run("give box Gem");
  expect((await player.command("take Gem")).text).toBe(empty.text);
  expect((await player.command("take box")).text).toContain("is locked");
});

test("a player's token allows neither the viewer's role nor the metrics", async () => {
  const { connect, server } = await served(worldWith(), { playerToken: "p" });
  await expect(connect({ token: "p", role: "viewer" })).rejects.toThrow("does not allow the role viewer");
  const metrics = await fetch(`${server.url.replace("ws", "http")}/metrics`, {
    headers: { authorization: "Bearer p" },
  });
  expect(metrics.status).toBe(403);
  const open = await served(worldWith(), { playerToken: "p", playerSees: "all" });
  expect((await open.connect({ token: "p", role: "viewer" })).role).toBe("viewer");
});

test("a player is told nothing of a grid that overlaps its own, not even through a hole in its floor", async () => {
  const world = (x) =>
    JSON.stringify({
      grids: [{ tiles: "....~~~~" }, { origin: [x, 0], tiles: "......" }],
      spawn: [
        { proto: "PlayerStart", at: [0.5, 0.5] },
        { proto: "Dummy", name: "spy", at: [5.5, 0.5] },
      ],
    });
  const told = [];
  for (const x of [2, 4]) {
    const { run, names, events } = await play(world(x));
    await run(2);
    const seen = names();
    await run("damage spy 5", "despawn spy", 1);
    told.push([seen, events.some(({ name }) => name === "spy")]);
  }
  expect(told).toEqual([
    [["pat"], false],
    [["pat", "spy"], true],
  ]);
});
