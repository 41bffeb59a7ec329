import { describe, expect, test } from "vitest";
import { entity } from "./authoring.fixture.js";
import { room, simulate } from "./simulate.fixture.js";

describe("a world file", () => {
  test("joins a turned grid by a portal, and its script sends a walker across", () => {
    const sim = simulate("A...", {
      cast: { A: "Walker" },
      world: {
        grids: [{ id: "shuttle", origin: [20, 0], rotation: 90, tiles: "..+.." }],
        portals: [{ id: "dock", from: [3.5, 0.5], to: [19.5, 0.5] }],
        script: [{ time: 1, run: "goto A 19.5 4.5" }],
      },
    });
    expect(sim.after(1).entity("A").x).toBe(0.5);
    expect(sim.after(4).distance("A", [19.5, 4.5])).toBeLessThanOrEqual(0.5);
    expect([sim.inspect("A").grid, sim.events("crossedPortal").length, sim.events("opened").length]).toEqual([
      "shuttle",
      1,
      1,
    ]);
  });

  test("scatters an area's spawns over its bare floor, by the seed", () => {
    const places = (seed) =>
      simulate("..#t+.../........", { world: { seed, spawn: [{ proto: "Dummy", count: 4, in: [1, 0, 6, 1] }] } })
        .simulation.summary()
        .map(({ x, y }) => `${Math.floor(x)} ${Math.floor(y)}`);
    expect(new Set(places(1))).toEqual(new Set(["1 0", "5 0", "6 0"]));
    expect(places(1)).toEqual(places(1));
    expect(new Set([1, 2, 3, 4, 5].map((seed) => places(seed).join())).size).toBeGreaterThan(1);
  });

  test("lets a spawn change speed, radius and blackboard", () => {
    const sim = simulate(".../.A./...", {
      cast: { A: { proto: "Wanderer", speed: 2, radius: 0.8, blackboard: { IdleRange: 1 } } },
    });
    expect(sim.inspect("A")).toMatchObject({ speed: 2, radius: 0.8, blackboard: { IdleRange: 1, MaximumIdleTime: 1 } });
  });

  test("runs on after a script line fails", () => {
    const script = [
      { time: 0.5, run: "damage A 2" },
      { time: 0, run: "despawn nobody" },
    ];
    const sim = simulate("A", { cast: { A: "Dummy" }, world: { script } }).after(1);
    expect(sim.events("commandFailed")).toMatchObject([{ tick: 0, entity: null, line: "despawn nobody" }]);
    expect(sim.problems).toMatchObject([{ severity: "warning" }]);
    expect(sim.events("damaged")).toMatchObject([{ tick: 15 }]);
  });

  test.each([
    ["sound", ""],
    ["broken", entity("Lost", "", "HTN, rootTask: Nowhere")],
  ])("gives every error at once, with hints, when its prototypes are %s", (_, yaml) => {
    const world = {
      portals: [{ from: [0.5, 0.5], to: [50, 50] }],
      spawn: [
        { proto: "Walkr", at: [1.5, 1.5] },
        { proto: "Windoor", at: [1.5, 1.5] },
        { proto: "Walker", name: "12", at: [1.5, 1.5] },
        { proto: "Walker", at: [0.5, 1.5], blackboard: { IdleRange: "far" } },
        { proto: "Walker", in: [0, 0, 1, 1] },
      ],
      script: ["tile 1 1", "gotu A 1 1", "goto A here 1"].map((run) => ({ time: 0, run })),
    };
    let message = "";
    try {
      simulate("###/#.a", { yaml, world, legend: { a: "Airlok" } });
    } catch (error) {
      message = error.diagnostics.map((each) => `${each.message} | ${each.hint}`).join("\n");
    }
    for (const expected of [
      /\(0.5, 0.5\) is in a wall \| x grows/,
      /\(50, 50\) is on no grid/,
      /"Walkr" \| did you mean "Walker"/,
      /Windoor is abstract/,
      /"12" cannot be a name/,
      /\(0.5, 1.5\) is in a wall/,
      /IdleRange takes a number/,
      /no free floor .* \| an area is/,
      /CHAR is missing \| YAML reads an unquoted #/,
      /"gotu" \| did you mean "goto"/,
      /X must be a number/,
      /"Airlok"/,
    ])
      expect(message).toMatch(expected);
  });
});

test("an entity merges components field by field, and an earlier parent beats a later", () => {
  const yaml =
    entity("Quick", "", "Body, speed: 9") +
    entity("Child", "Quick, Turret", "Health, current: 20", "HTN, rootTask: Spin") +
    entity("Blank", "Child", "HTN, blackboard: { IdleRange: 1 }");
  const sim = simulate("A.B", { yaml, cast: { A: "Child", B: "Blank" } });
  expect(sim.inspect("A")).toMatchObject({
    speed: 9,
    radius: 0.4,
    health: 20,
    factions: ["Defence"],
    htn: { root: "Spin" },
    blackboard: { MinimumIdleTime: 0.5 },
  });
  expect(sim.inspect("B").blackboard).toMatchObject({ IdleRange: 1, MinimumIdleTime: 0.5 });
});

describe("inherited blackboard values", () => {
  const valuesOf = (parent, ...components) => {
    const yaml = entity("Child", parent, ...components);
    const { Owner: _, ...values } = simulate("A", { yaml, cast: { A: "Child" } }).inspect("A").blackboard;
    return values;
  };
  const WANDERER = { NavInteract: true, IdleRange: 20, MinimumIdleTime: 0, MaximumIdleTime: 1 };

  test("a Walker with one more value still opens doors", () => {
    const yaml = entity("Porter", "Walker", "Blackboard, values: { Mood: 1 }");
    const sim = simulate("A.+.B", { yaml, cast: { A: "Porter" } }).run("goto A @B");
    expect(sim.after(5).events("arrived", "A")).toHaveLength(1);
  });

  test.each([
    ["Blackboard, values: { Mood: 1, NavInteract: false }", { ...WANDERER, Mood: 1, NavInteract: false }],
    ["Blackboard, values: { Mood: !type:Single 1 }", { ...WANDERER, Mood: 1 }],
    ["Blackboard, values: {}", WANDERER],
    ["Blackboard, values: { IdleRange: 3 }", { ...WANDERER, IdleRange: 3 }],
    ["HTN, blackboard: { IdleRange: 3 }", { ...WANDERER, IdleRange: 3 }],
    ["HTN, blackboard: { IdleRange: null, NavInteract: ~ }", { MinimumIdleTime: 0, MaximumIdleTime: 1 }],
    ["HTN, blackboard: { IdleRange: !type:Single 3 }", { NavInteract: true, IdleRange: 3 }],
  ])("a Wanderer with %s", (component, values) => {
    expect(valuesOf("Wanderer", component)).toEqual(values);
  });

  test("they merge under the other brains, and from several parents", () => {
    expect(valuesOf("Shambler", "Schedules, blackboard: { WakeCry: Boo }")).toMatchObject({
      WakeCry: "Boo",
      NavInteract: true,
    });
    expect(valuesOf("Walker, Xeno")).toMatchObject({ NavInteract: true, NavPry: true });
  });

  test("a spawn's go on top", () => {
    const sim = simulate("A", { cast: { A: { proto: "Wanderer", blackboard: { IdleRange: 2 } } } });
    expect(sim.inspect("A").blackboard).toMatchObject({ ...WANDERER, IdleRange: 2 });
  });

  test("a value that was forgotten takes nothing away, and is an error", () => {
    expect(() => valuesOf("Walker", "Blackboard, values: { NavInteract: }")).toThrow('"NavInteract" cannot be empty');
  });

  test("a squad's slots merge too", () => {
    const yaml =
      entity("Old", "Walker", "SquadMember, slots: { Engage: 2, Flank: 1 }") +
      entity("Young", "Old", "SquadMember, slots: { Flank: 3 }");
    const { components } = simulate(".", { yaml }).simulation.content.entity("Young");
    expect(components.find(({ fields }) => fields.slots).fields.slots).toEqual({ Engage: 2, Flank: 3 });
  });
});

describe("respawning", () => {
  const yaml = entity("Phoenix", "Walker", "Respawn, after: 1") + entity("Pane", "Window", "Respawn, after: 1");
  const story = () => simulate("A...p", { yaml, legend: { p: "Pane" }, cast: { A: "Phoenix" } });

  test("replaces the dead and the destroyed where they began", () => {
    const sim = story().run("goto A 3 0.5").after(1).run("damage A 100").run("damage 2 50").after(0.9);
    expect(sim.entity("A")).toMatchObject({ id: 1, health: 0 });
    expect(sim.after(0.3).simulation.summary()).toMatchObject([{ name: "A", x: 0.5, health: 100 }]);
    expect(sim.events("spawned").map(({ proto }) => proto)).toEqual(["Pane", "Phoenix"]);
  });

  test("leaves the despawned away, and says when the place is gone", () => {
    const sim = story().run("despawn A").run("damage 2 50").run("tile 4 0 #").after(2);
    expect([sim.world.population, sim.events("respawnFailed").length]).toEqual([0, 1]);
  });
});

describe("the built-in entities", () => {
  test("a Walker and a Dummy stand still, and a Wanderer is no one's enemy", () => {
    const sim = simulate("W.D/###/A..T....", { cast: { W: "Walker", D: "Dummy", A: "Wanderer", T: "Turret" } }).after(
      10,
    );
    expect(sim.simulation.summary().slice(0, 2)).toMatchObject([
      { x: 0.5, task: null },
      { x: 2.5, health: 100 },
    ]);
    expect(sim.events("damaged")).toEqual([]);
    expect(
      simulate("A.X", { cast: { A: "Wanderer", X: "Xeno" } })
        .after(5)
        .events("damaged"),
    ).toEqual([]);
  });

  test("a Wanderer walks to spots within 20 m, and waits up to a second at each", () => {
    const sim = simulate(room(60, 60), { world: { spawn: [{ proto: "Wanderer", name: "A", at: [30, 30] }] } });
    const legs = [];
    sim.world.events.listen(({ task }) => {
      if (task === "MoveToOperator" && sim.inspect("A").goal) legs.push(sim.distance("A", sim.inspect("A").goal));
    });
    const tasks = sim.after(60).events("task");
    expect(legs.length).toBeGreaterThan(10);
    expect(Math.max(...legs)).toSatisfy((longest) => longest > 14 && longest <= 20.5);
    const waits = tasks
      .slice(1)
      .flatMap(({ tick }, at) => (tasks[at].task === "WaitOperator" ? tick - tasks[at].tick : []));
    expect(Math.max(...waits)).toBeLessThanOrEqual(33);
  });

  test.each([
    ["L", "pried"],
    ["w", "destroyed"],
    ["t", "climbed"],
  ])("a Xeno gets past %s to its prey", (tile, deed) => {
    const sim = simulate(`X..${tile}..D`, { cast: { X: "Xeno", D: "Dummy" } }).after(11);
    expect([sim.events(deed).length > 0, sim.entity("D").health]).toEqual([true, 0]);
  });

  test("Crew catch up with whom they follow", () => {
    const sim = simulate(`C.W${".".repeat(25)}G`, {
      cast: { C: { proto: "Crew", blackboard: { FollowTarget: "W" } }, W: "Walker" },
    });
    expect(sim.run("goto W @G").after(12).distance("C", "W")).toBeLessThan(7);
  });
});

test("a game may keep what it likes under a name that only built-in files use", () => {
  const blackboard = { Spot: [3.5, 0.5], Cover: 3, Route: "north", Asked: "twice" };
  const story = simulate("N.", { cast: { N: { proto: "Walker", blackboard } } });
  expect([story.warnings, story.inspect("N").blackboard]).toEqual([[], expect.objectContaining(blackboard)]);
});
