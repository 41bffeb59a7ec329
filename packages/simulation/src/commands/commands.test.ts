import { describe, expect, test } from "vitest";
import { act, compound } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";

const station = (world) =>
  simulate("#########/#A..+.B.#/#..w#~..#/#########", {
    cast: { A: "Walker", B: "Wanderer" },
    yaml: compound("Trek", [act("MoveTo", "pathfindKey: Trail")]),
    world: {
      grids: [{ id: "pod", origin: [20, 0], tiles: "...." }],
      portals: [{ id: "dock", from: [1.5, 2.5], to: [20.5, 0.5] }],
      ...world,
    },
  });

test.each([
  ["", "empty"],
  ["spwan Walker 1 1", 'did you mean "spawn"'],
  ["help nonsense", "no command"],
  [`list ${"x".repeat(5000)}`, "at most 4096"],
  ["stats all", '"all" is one word too many'],
  ["inspect", "ENTITY is missing; usage: inspect ENTITY"],
  ["inspect 99", 'no entity is called "99"'],
  ["spawn Walkr 2 1", 'did you mean "Walker"'],
  ["spawn Windoor 2 1", "abstract"],
  ["spawn Walker two 1", "X must be a number"],
  ["spawn Walker 2 NaN", "Y must be a number"],
  ["spawn Walker 0 0", "in a wall"],
  ["spawn Walker 5 2", "in the void"],
  ["spawn Walker 1e300 1", "on no grid"],
  ["spawn Walker 2 1 A", "already called", { refused: "name" }],
  ["spawn Walker 2 1 0 7", "reads as an id", { refused: "name" }],
  ['spawn Walker 2 1 ""', "blank", { refused: "name" }],
  ["despawn Z", "no entity"],
  ["goto A 1", "Y is missing"],
  ["goto 3 1 1", "no body"],
  ["damage A -1", "0 or more"],
  ["damage 3 1", "no health"],
  ["set A VisionRadius far", "takes a number"],
  ["set A NavPry 1", "takes true or false"],
  ["set A Target 3 4", "takes an entity"],
  ["set A FollowTarget true", "takes a point"],
  ["set A FollowTarget nobody", "no entity"],
  ["set A Trail 3", "takes a path"],
  ["tile 1 1 ?", "not a tile"],
  ["tile -1 1 #", "on no grid"],
  ["undock dok", 'did you mean "dock"'],
  ["dock", "PORTAL is missing"],
  ["door 1 1 open", "no door"],
  ["door 4 1 opne", 'did you mean "open"'],
  ["showhtn A", "no HTN brain"],
  ["npc routes polsy", 'did you mean "polys"'],
  ["pathfinding showhtn", "no pathfinding mode"],
])("`%.40s` is refused, and changes nothing", (line, text, data = {}) => {
  const { simulation } = station();
  const [hash, toggles] = [simulation.hash(), new Map()];
  expect(simulation.execute(line, toggles)).toEqual({ ok: false, text: expect.stringContaining(text), data });
  expect([simulation.hash(), toggles.size]).toEqual([hash, 0]);
});

describe("looking", () => {
  test("help lists the commands, and each can be asked about", () => {
    const sim = station();
    const names = sim.run("help").reply.data.commands.map(({ name }) => name);
    expect(names).toEqual(
      expect.arrayContaining(["npc", "showhtn", "pathfinding", "spawn", "goto", "set", "tile", "dock"]),
    );
    for (const name of names) expect(sim.run(`HELP ${name}`).reply.text).toMatch(new RegExp(`^${name} [^\\n]+$`));
  });

  test("list leaves out the map's furniture, which inspect still finds by id", () => {
    const sim = station().after(1);
    expect(sim.run("list").reply.data.entities.map(({ name }) => name)).toEqual(["A", "B"]);
    expect(sim.inspect("#3")).toMatchObject({ proto: "Door", health: null, barrier: { locked: false, pryTime: 2 } });
    expect(sim.inspect("A")).toMatchObject({ id: 1, x: 1.5, life: "alive", grid: "main", radius: 0.35, speed: 4.5 });
    expect(sim.run("stats").reply.data).toMatchObject({ tick: 30, entities: 4, htn: { brains: 1 } });
  });

  test("showhtn tells the root, record, plan and running task, and flips its feed", () => {
    const sim = station().until((story) => story.entity("B").task === "WaitOperator");
    const toggles = new Map();
    const { text, data } = sim.simulation.execute("showhtn B", toggles);
    expect(text).toMatch(/B: FightOrRoam +BTR: 1, 0, 0 .*\[WaitOperator\]/);
    expect(data.npcs).toMatchObject([{ root: "FightOrRoam", traversal: [1, 0, 0], task: "WaitOperator", step: 3 }]);
    expect(sim.simulation.draw("showhtn", toggles.get("showhtn")).shapes).toMatchObject([{ text: "[1,0,0] Wait" }]);
    expect(sim.simulation.execute("showhtn", toggles).data.on).toBe(false);
  });

  test("toggles belong to their caller, and every view draws", () => {
    const sim = station().run("goto A 23 0.5").after(0.2);
    const [mine, theirs] = [new Map(), new Map()];
    const modes = ["breadcrumbs", "chunks", "polys", "neighbors", "portals", "routes", "costs", "steering"];
    sim.simulation.execute(`pathfinder ${modes.join(" ")}`, mine);
    sim.simulation.execute("npc Polygons", mine);
    expect([...mine.keys()]).toEqual(modes.filter((mode) => mode !== "polys"));
    expect(sim.simulation.execute("npc pathfinding", theirs).data.toggles).toMatchObject({
      routes: false,
      showhtn: false,
    });
    for (const mode of modes) expect(sim.simulation.draw(mode, 0).shapes, mode).not.toEqual([]);
  });
});

describe("acting", () => {
  test("spawn gives a new id each time, until the world is full", () => {
    const sim = station({ capacity: 5 });
    expect(sim.run('spawn Dummy 2.5 1.5 "old tom"').reply.data).toEqual({
      id: 5,
      name: "old tom",
      proto: "Dummy",
      x: 2.5,
      y: 1.5,
      z: 0,
    });
    expect(() => sim.run("spawn Dummy 2 1")).toThrow("full");
    expect(() => sim.run("tile 2 1 t")).toThrow("full");
    expect(sim.run("despawn 'old tom'").run("spawn Dummy 2 1").reply.data.id).toBe(6);
  });

  test("set stores each kind of value, and null removes it", () => {
    const sim = station();
    for (const words of [
      "IdleRange 3",
      "NavPry TRUE",
      "FollowTarget 2, 1",
      "Target B",
      "Motto no rest",
      "NavInteract null",
    ])
      sim.run(`set A ${words}`);
    expect(sim.inspect("A").blackboard).toEqual({
      IdleRange: 3,
      NavPry: true,
      FollowTarget: [2, 1],
      Target: { entity: 2 },
      Motto: "no rest",
      Owner: { entity: 1 },
    });
  });

  test("damage kills once, and the dead fail their order", () => {
    const sim = station().run("goto A 7 1").run("damage A 30").run("damage A 500").run("damage A 1").after(0.2);
    expect(sim.events("damaged").map(({ health }) => health)).toEqual([70, 0]);
    expect([sim.events("died").length, sim.outcomes("A")]).toEqual([1, ["incapacitated"]]);
  });

  test("tile replaces what was anchored there, and pushes aside whoever stands there", () => {
    const sim = station();
    const revision = sim.simulation.mapRevision;
    sim.run("tile 4.9 1.1 .").run("tile 1 1 #");
    expect(sim.id(3)).toBe(0);
    expect(sim.distance("A", [1.5, 1.5])).toBeGreaterThan(0.84);
    expect(sim.simulation.map().grids[0].rows[1]).toBe("##......#");
    expect(sim.simulation.mapRevision).not.toBe(revision);
  });

  test("undock breaks a portal and dock mends it, each once", () => {
    const sim = station().run("undock dock").run("undock dock").run("goto A 23.5 0.5").after(4);
    sim.run("dock dock").after(1).run("goto A 23.5 0.5").after(4);
    expect(sim.outcomes("A")).toEqual(["unreachable", "arrived"]);
    expect([...sim.events("undocked"), ...sim.events("docked")]).toMatchObject([
      { portal: "dock" },
      { portal: "dock" },
    ]);
  });
});

test("npc describes the views, and focus limits one to an entity where it can be", () => {
  const sim = station();
  const toggles = new Map();
  const run = (line) => sim.simulation.execute(line, toggles);
  expect(run("npc").data.views).toContainEqual({
    name: "cones",
    group: "senses",
    perEntity: true,
    summary: expect.any(String),
  });
  const { focus } = run("focus routes B").data;
  expect([...toggles]).toEqual([["routes", run("inspect B").data.id]]);
  expect([run("focus polys B").text, run("focus routes nobody").ok]).toEqual([
    expect.stringContaining("cannot be limited"),
    false,
  ]);
  expect([...toggles]).toEqual([["routes", focus]]);
  run("focus routes");
  expect([...toggles]).toEqual([["routes", 0]]);
});

test("legend tells how to draw prototypes", () => {
  expect(station().run("legend WindoorSouth Xeno IronKey").reply.data.prototypes).toMatchObject({
    WindoorSouth: { maxHealth: 50, item: false, fixture: { shape: [0, 0.75, 1, 0.25], door: true, opaque: false } },
    Xeno: { factions: ["Xeno"], fixture: null },
    IronKey: { maxHealth: null, item: true },
  });
});
