import { finish } from "@populace/content";
import { Hosted } from "@populace/core";
import { Lookups, noticeOf, RemoteRequests, Rewinder } from "@populace/simulation";
import { describe, expect, test } from "vitest";
import { dice, room, simulate } from "../simulate.fixture.js";

const YAML = `
- type: remoteOperator
  id: WaveOperator
  timeout: 2
  fields: { at: key, times: { type: number, default: 2 } }
  effects: { Waved: true }
- type: htnCompound
  id: Wave
  branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:WaveOperator { at: Friend } }] }]
- { type: entity, id: Waver, parent: Walker, components: [{ type: HTN, rootTask: { task: Wave } }] }
`;

function hosted(picture, update, options) {
  const sim = simulate(picture, { yaml: YAML, ...options });
  const notices = [];
  sim.world.events.listen((event) => notices.push(noticeOf(sim.simulation.world, event)));
  sim.heard = (type) => notices.filter((notice) => notice.type === type);
  sim.update = (given) => {
    expect(sim.simulation.update(given)).toEqual([]);
    return sim;
  };
  sim.motion = (id) => sim.world.use(Lookups).motionOf(sim.world.use(Hosted).need(id));
  return sim.update(update);
}

describe("a remote operator", () => {
  const waving = () =>
    hosted(room(8, 3), {
      entities: [
        { id: 1, proto: "Player", mirror: true, x: 5.5, y: 1.5 },
        { id: 7, proto: "Waver", x: 1.5, y: 1.5, blackboard: { Friend: { entity: 1 } } },
      ],
    }).until((sim) => sim.heard("request").length > 0);

  test("asks under the host's ids, waits while it is running, and ends as it is told", () => {
    const sim = waving();
    expect(sim.heard("request")).toMatchObject([{ entity: 7, request: 1, fields: { at: { entity: 1 }, times: 2 } }]);
    for (let i = 0; i < 3; i++) sim.after(1.5).update({ answers: [{ request: 1, status: "running" }] });
    sim
      .update({
        answers: [
          { request: 1, status: "failed", reason: "shy" },
          { request: 1, status: "done" },
        ],
      })
      .after(0.1);
    expect([sim.heard("cancel"), sim.heard("taskFailed")]).toMatchObject([[], [{ reason: "shy" }]]);
  });

  test("is cancelled once when it times out or its NPC goes, and a late answer is of no account", () => {
    const sim = waving().until((sim) => sim.heard("request").length > 1);
    sim.update({ answers: [{ request: 1, status: "done" }] }).after(0.1);
    sim.update({ remove: [7] }).after(0.1);
    expect(sim.heard("cancel")).toMatchObject([
      { entity: 7, request: 1, reason: "timedOut" },
      { entity: 7, request: 2 },
    ]);
    expect(sim.heard("removed")).toMatchObject([{ entity: 7 }]);
  });

  test("is cancelled when its NPC dies", () => {
    const sim = waving()
      .update({ entities: [{ id: 7, health: 0 }] })
      .after(0.5);
    expect([sim.heard("cancel").length, sim.world.use(RemoteRequests).open()]).toEqual([1, []]);
  });

  test("is still open in a save, which then runs as the original does", () => {
    const sim = waving();
    const loaded = sim.savedAndLoaded();
    expect(loaded.world.use(RemoteRequests).open()).toMatchObject([{ request: 1, operator: "WaveOperator" }]);
    for (const each of [sim.simulation, loaded]) {
      expect(each.update({ answers: [{ request: 1, status: "done" }], moves: [[1, 5.6, 1.5]] })).toEqual([]);
      for (let i = 0; i < 45; i++) each.step();
    }
    expect([loaded.hash(), sim.heard("request").length]).toEqual([sim.simulation.hash(), 2]);
  });

  test("is open again after a rewind to before its answer", () => {
    const sim = waving();
    const rewinder = new Rewinder(sim.simulation, 1 << 24);
    sim.update({ moves: [[1, 5.6, 1.5]] }).after(0.5);
    const hash = sim.simulation.hash();
    sim
      .after(0.5)
      .update({ answers: [{ request: 1, status: "done" }] })
      .after(0.5);
    finish(rewinder.steps(1));
    expect(sim.simulation.hash()).toBe(hash);
    expect(sim.simulation.world.use(RemoteRequests).open()).toMatchObject([{ request: 1 }]);
  });
});

describe("a host that owns movement", () => {
  const STATION = "########## / #...#....# / #...+....# / #...#....# / ##########";
  const world = {
    grids: [{ id: "shuttle", origin: [30, 0], tiles: "......\n......" }],
    portals: [{ id: "dock", from: [8.5, 1.5], to: [30.5, 0.5] }],
  };

  /** The host keeps its own position, and takes each desired velocity and portal so many ticks late. */
  function walk(follow, lateTicks = 0) {
    const ann = { id: "ann", proto: "Walker", x: 1.5, y: 1.5 };
    const sim = hosted(STATION, { owns: { movement: "host" }, entities: [ann] }, { world }).run("goto ann 35.5 1.5");
    let { x, y } = ann;
    const news = Array(lateTicks).fill({ vx: 0, vy: 0 });
    for (let tick = 0; tick < 900 && sim.outcomes().length === 0; tick++) {
      sim.simulation.step();
      const [, , , , vx, vy] = sim.motion("ann");
      news.push({ vx, vy, exit: sim.heard("crossedPortal").find((event) => event.tick === sim.world.tick) });
      const heard = news.shift();
      if (heard.exit) ({ x, y } = heard.exit);
      const [dx, dy] = follow(heard.vx / 30, heard.vy / 30);
      x += dx;
      y += dy;
      sim.update({ moves: [["ann", x, y]] });
    }
    return { sim, x, y };
  }

  const { next } = dice(1);
  test.each([
    ["exactly", (dx, dy) => [dx, dy], 0],
    ["slowly and unsteadily", (dx, dy) => [dx * (0.3 + next() / 2), dy * (0.3 + next() / 2) + (next() - 0.5) / 30], 0],
    ["too fast", (dx, dy) => [dx * 1.5, dy * 1.5], 0],
    ["three ticks late", (dx, dy) => [dx, dy], 3],
  ])("and follows the wishes %s gets through a door and a portal", (_, follow, lateTicks) => {
    const { sim, x, y } = walk(follow, lateTicks);
    expect([sim.outcomes(), sim.heard("opened").length, sim.heard("crossedPortal").length]).toEqual([
      ["arrived"],
      1,
      1,
    ]);
    expect(Math.hypot(x - 35.5, y - 1.5)).toBeLessThan(0.8);
  });

  test("and ignores them hears that the walker is stuck", () => {
    const { sim } = walk(() => [0, 0]);
    expect([sim.outcomes(), sim.motion("ann").slice(1, 3)]).toEqual([["stuck"], [1.5, 1.5]]);
  });

  test("has a crowd that runs on from a save as it would have", () => {
    const entities = Array.from({ length: 12 }, (_, id) => ({ id, proto: "Wanderer", x: 1.5 + id, y: 2.5 }));
    const sim = hosted(room(14, 6), { owns: { movement: "host", damage: "host" }, entities });
    const run = (simulation) => {
      for (let tick = 0; tick < 90; tick++) {
        simulation.step();
        const motions = Array.from(simulation.world.use(Hosted).members(), (each) =>
          simulation.world.use(Lookups).motionOf(each),
        );
        simulation.update({ moves: motions.map(([id, x, y, , vx, vy]) => [id, x + vx / 30, y + vy / 30]) });
      }
      return simulation.hash();
    };
    run(sim.simulation);
    const loaded = sim.savedAndLoaded();
    expect(run(loaded)).toBe(run(sim.simulation));
  });
});

describe("a grid that is replaced", () => {
  const ann = { id: "ann", proto: "Walker", x: 1.5, y: 1.5 };
  const walking = () =>
    hosted(room(12, 3), { entities: [ann] })
      .run("goto ann 12.5 1.5")
      .after(0.3);
  const rows = (...middle) => ["#".repeat(14), ...middle, "#".repeat(14)];

  test("keeps its walkers, who go round its new walls, in a save as well", () => {
    const sim = walking().update({
      grids: [{ id: "main", tiles: rows("#......#.....#", "#......#.....#", "#......+.....#") }],
    });
    const loaded = sim.savedAndLoaded();
    sim.after(8, () => loaded.step());
    expect([sim.outcomes(), sim.heard("opened").length, sim.heard("pathsReady").length]).toEqual([["arrived"], 1, 1]);
    expect(loaded.hash()).toBe(sim.simulation.hash());
  });

  test("fails those that it cuts off, and pushes aside those that it walls in", () => {
    const sim = walking().update({
      grids: [{ id: "main", tiles: rows("#.##...#.....#", "#......#.....#", "#......#.....#") }],
    });
    const { x, y } = sim.entity("ann");
    expect(x < 2 || x > 4 || y > 2).toBe(true);
    expect(sim.after(8).outcomes()).toEqual(["blocked"]);
  });

  test("keeps its portals", () => {
    const shuttle = { id: "shuttle", origin: [30, 0], tiles: "...." };
    const sim = walking().update({ grids: [shuttle], portals: [{ id: "dock", from: [5.5, 1.5], to: [30.5, 0.5] }] });
    sim
      .update({ grids: [{ ...shuttle, tiles: "......" }] })
      .run("goto ann 35.5 0.5")
      .after(8);
    expect(sim.distance("ann", [35.5, 0.5])).toBeLessThan(0.6);
  });

  test("stays as it was if the new one is wrong", () => {
    const sim = walking();
    expect(sim.simulation.update({ grids: [{ id: "main", tiles: "..?" }] })).toMatchObject([{ at: "grids[0]" }]);
    expect(sim.after(5).outcomes()).toEqual(["arrived"]);
  });

  test("can be replaced any number of times", () => {
    const sim = walking();
    for (let i = 0; i < 300; i++) sim.update({ grids: [{ id: "main", tiles: rows("#......+.....#") }] });
    expect([sim.after(6).outcomes(), sim.world.population]).toEqual([["arrived"], 2]);
  });
});

test("a host that owns damage is told of hits, and its word on health is what counts", () => {
  const entities = [
    { id: 1, proto: "Dummy", mirror: true, x: 3.5, y: 1.5 },
    { id: 2, proto: "Xeno", x: 1.5, y: 1.5 },
  ];
  const sim = hosted(room(6, 3), { owns: { damage: "host" }, entities }).until((sim) => sim.heard("hit").length > 0);
  expect([sim.heard("hit"), sim.heard("damaged")]).toMatchObject([[{ entity: 1, by: 2, amount: 20 }], []]);
  sim.update({ entities: [{ id: 1, health: 0 }] });
  expect(sim.heard("died")).toMatchObject([{ entity: 1, by: 2 }]);
});

test.each([
  [1, Number.NaN, 1],
  [1, 1, 2e9],
  [1.5, 1, 1],
  ["", 1, 1],
  [1, 1],
  [1, 1, 1, Infinity],
  [1, 1, 1, 1, 1, 1],
  [1, 1, 1, 1, Number.NaN],
])("an update with the move [%s, %s, %s] is refused whole", (...move) => {
  const sim = hosted(room(6, 3), { entities: [{ id: 1, proto: "Dummy", x: 3.5, y: 1.5 }] });
  expect(sim.simulation.update({ moves: [[1, 2, 2], move] })[0].at).toContain("moves[1]");
  expect(sim.motion(1).slice(1, 3)).toEqual([3.5, 1.5]);
});

test("adopt changes an id of the host's, and a mirror stays a mirror", () => {
  const sim = hosted(room(8, 3), { entities: [{ id: 1, proto: "Player", mirror: true, x: 5.5, y: 1.5 }] });
  const ids = sim.update({ entities: [{ id: 2, adopt: 1 }] }).world.use(Hosted);
  expect([ids.find(1), ids.isMirror[ids.need(2)]]).toEqual([0, 1]);
});

test("an entity that is refused for its health is not made", () => {
  const { simulation, world } = hosted(room(8, 3), {});
  const problems = simulation.update({ entities: [{ id: 1, proto: "Table", x: 5.5, y: 1.5, health: 3 }] });
  expect([problems, world.use(Hosted).find(1)]).toMatchObject([[{ at: "entities[0]" }], 0]);
});

test("an entity recovers again once its host has given its health back", () => {
  const yaml =
    "- { type: entity, id: Troll, parent: Walker, components: [{ type: Recovery, perSecond: 10, after: 0 }] }";
  const entities = [{ id: "troll", proto: "Troll", x: 1.5, y: 1.5, health: 50 }];
  const sim = hosted(room(4, 4), { owns: { damage: "host" }, entities }, { yaml });
  const health = () => sim.simulation.summary()[0].health;
  sim.after(2);
  expect(health()).toBe(50);
  sim.update({ owns: { damage: "server" } }).after(2);
  expect(health()).toBeCloseTo(70);
});
