import { Exits, layoutOf, runScenario } from "@populace/simulation";
import { describe, expect, test } from "vitest";
import { room, simulate } from "../simulate.fixture.js";
import { house, UPSTAIRS, walker } from "./storeys.fixture.js";

const AMBIGUOUS = "(1.5, 1.5) is ambiguous: there are floors at z = 0, 3; give z too";
const refusal = (story, line) => {
  const [before, reply] = [story.simulation.hash(), story.simulation.execute(line)];
  expect([reply.ok, story.simulation.hash()]).toEqual([false, before]);
  return reply.text;
};

describe("a point in a world file", () => {
  test.each([
    [[1.5, 1.5, 0], 0],
    [[1.5, 1.5, 1.4], 0],
    [[1.5, 1.5, 1.6], 3],
    [[1.5, 1.5, 5], 3],
    [[1.5, 1.5, -2], 0],
    [[7.5, 1.5], 0],
    // Under a wall and under a hole there is only one floor.
    [[2.5, 2.5], 0],
    [[4.5, 3.5], 0],
    [[2.5, 2.5, 1.9], 0],
  ])("%j is on the floor at z = %d", (at, z) => {
    expect(house({ spawn: [walker("ann", at)] }).entity("ann")).toMatchObject({ x: at[0], y: at[1], z });
  });

  test.each([
    [[1.5, 1.5], AMBIGUOUS],
    [[1.5, 1.5, 5.1], "(1.5, 1.5, 5.1) has no floor within 2 m of its height: the floors there are at z = 0, 3"],
    [[7.5, 1.5, 3], "(7.5, 1.5, 3) has no floor within 2 m of its height: the floor there is at z = 0"],
    [[4.5, 3.5, 3], "(4.5, 3.5, 3) has no floor within 2 m of its height: the floor there is at z = 0"],
    [[2.5, 2.5, 3], "(2.5, 2.5, 3) is in a wall"],
    [[40, 1.5, 3], "(40, 1.5) is off the floor"],
    [[1, 2, 3, 4], "expected a list of 2 or 3 values"],
  ])("%j is refused", (at, message) => {
    expect(() => house({ spawn: [walker("ann", at)] })).toThrow(message);
    expect(() => house({ portals: [{ from: at, to: [7.5, 1.5] }] })).toThrow(message);
  });

  test("a flat world does not drop a z", () => {
    expect(() => simulate(room(3, 3), { world: { spawn: [walker("ann", [1.5, 1.5, 3])] } })).toThrow("is at z = 0");
  });

  test("an area takes any floor, or the one at its z", () => {
    const heights = (more) => {
      const { simulation } = house({ spawn: [{ proto: "Dummy", count: 9, in: [1, 1, 4, 3], ...more }] });
      return [...new Set(simulation.summary().map(({ z }) => z))].sort();
    };
    expect([heights({}), heights({ z: 2.5 }), heights({ z: 1 })]).toEqual([[0, 3], [3], [0]]);
    expect(() => heights({ z: 6 })).toThrow("there is no free floor for Dummy in [1, 1, 4, 3] at z = 6");
    expect(() => house({ spawn: [walker("ann", [7.5, 1.5], { z: 0 })] })).toThrow('"z" goes with "in"');
  });
});

describe("a point in a command", () => {
  const withAnn = () => house({ spawn: [walker("ann", [7.5, 1.5])] });

  test("goto leads to the storey that it names", () => {
    const story = withAnn().run("goto ann 1.5 1.5 3.2");
    story.until(() => story.outcomes("ann").length > 0);
    expect([story.outcomes("ann"), story.entity("ann").z]).toEqual([["arrived"], 3]);
    expect(story.run("list").reply.text).toMatch(/x +y +z +health/);
  });

  test.each([
    "goto ann 1.5 1.5",
    "findpath ann 1.5 1.5",
    "spawn Dummy 1.5 1.5",
    "spawn Dummy 1.5 1.5 bob",
    "tile 1.5 1.5 t",
    "door 1.5 1.5 open",
    "sound Combat 1.5 1.5 4",
    "immigrate 1.5 1.5 {}",
  ])("%s is ambiguous, and changes nothing", (line) => expect(refusal(withAnn(), line)).toBe(AMBIGUOUS));

  test("the z is told from the words that follow it", () => {
    const story = withAnn();
    const data = (line) => story.run(line).reply.data;
    expect(data("spawn Dummy 1.5 1.5 3")).toMatchObject({ name: null, z: 3 });
    expect(data("spawn Dummy 1.5 2.5 2.9 bob")).toMatchObject({ name: "bob", z: 3 });
    expect(data("spawn Dummy 7.5 2.5 cid")).toMatchObject({ name: "cid", z: 0 });
    expect(data("sound Combat 7.5 1.5 3 1")).toMatchObject({ z: 0, radius: 3 });
    expect(data("sound Combat 1.5 1.5 3 8 1")).toMatchObject({ z: 3, radius: 8 });
    expect(refusal(story, "spawn Dummy 7.5 2.5 dan eve")).toContain('"eve" is one word too many');
    expect(refusal(story, "goto ann 1.5 1.5 up")).toBe('Z must be a number, not "up"');
    expect(refusal(story, "tile 1 1")).toBe("CHAR is missing; usage: tile X Y [Z] CHAR");
  });

  test("the events of a throw have the height of its floor, and on a flat map none", () => {
    const thrown = (story, z) => {
      story.run("give ann HandGrenade").run(`toss ann HandGrenade 4.5 2.5 ${z}`).after(5);
      return ["threw", "exploded"].map((type) => story.events(type)[0].z);
    };
    expect(thrown(house({ spawn: [walker("ann", [3.5, 2.5, 3], { proto: "Player" })] }), 3)).toEqual([3, 3]);
    const flat = simulate(room(6, 3), { world: { spawn: [walker("ann", [3.5, 2.5], { proto: "Player" })] } });
    expect(thrown(flat, "")).toEqual([undefined, undefined]);
  });

  test("a digit that is a tile's character is no z", () => {
    const story = simulate(room(3, 3), { legend: { 3: "Table" } });
    expect(story.run("tile 1.5 1.5 3").reply.data).toMatchObject({ character: "3" });
  });

  test("tile and door work on the storey that is named", () => {
    const story = withAnn();
    const [above, below] = ["door 3.5 1.5 3 open", "door 3.5 1.5 0 open"].map(
      (line) => story.run(line).reply.data.doors,
    );
    expect([story.inspect(above).z, story.inspect(below).z]).toEqual([3, 0]);
    expect(story.run("tile 4.5 3.5 3 .").reply.data.grid).toBe("upstairs");
    expect(story.run("tile 4.5 3.5 0 #").reply.data.grid).toBe("main");
  });

  test("tile reaches a wall that has another storey's floor within 2 m", () => {
    const story = house({ grids: [{ ...UPSTAIRS, origin: [0, 0, 1.5] }], portals: [] });
    expect(story.run("tile 2.5 2.5 1.5 .").reply.data.grid).toBe("upstairs");
  });
});

describe("a point on a blackboard", () => {
  const homeOf = (story) => story.inspect("ann").blackboard.Home;
  const homely = (point) =>
    `- { type: entity, id: Homely, parent: Walker, components: [{ type: Blackboard, values: { Home: ${point} } }] }`;

  test("it is stored on the floor that it means, from a spawn, a prototype or the console", () => {
    const story = house({ spawn: [walker("ann", [7.5, 1.5], { blackboard: { Home: [1.5, 1.5, 2] } })] });
    expect(homeOf(story)).toEqual([1.5, 1.5, 3]);
    expect(homeOf(story.run("set ann Home 2.5 2.5"))).toEqual([2.5, 2.5, 0]);
    expect(homeOf(story.run("set ann Home 1.5 2.5 3.5"))).toEqual([1.5, 2.5, 3]);
    expect(refusal(story, "set ann Home 1.5 1.5")).toBe(AMBIGUOUS);
    const spawn = [walker("ann", [7.5, 1.5], { proto: "Homely" })];
    expect(homeOf(house({ spawn }, { yaml: homely("[1.5, 1.5, 3]") }))).toEqual([1.5, 1.5, 3]);
  });

  test("an ambiguous one is an error where it is written, at a load or a reload", () => {
    expect(() => house({ spawn: [walker("ann", [7.5, 1.5], { blackboard: { Home: [1.5, 1.5] } })] })).toThrow(
      AMBIGUOUS,
    );
    const spawn = [walker("ann", [7.5, 1.5], { proto: "Homely" })];
    expect(() => house({ spawn }, { yaml: homely("[1.5, 1.5]") })).toThrow(`npcs/test.yml:1:96 error: ${AMBIGUOUS}`);
    const story = house({ spawn }, { yaml: homely("[7.5, 1.5]") });
    expect(refusal(story.edit(homely("[1.5, 1.5]")), "reload")).toContain(AMBIGUOUS);
  });
});

describe("what leaves a world and comes back", () => {
  test("a player's character keeps its storey, and one stored without a height is not guessed at", () => {
    const story = house({ spawn: [{ proto: "PlayerStart", at: [1.5, 1.5, 3] }] });
    const { id } = story.run("join Player pat").reply.data;
    const { character } = story.run(`logout ${id}`).reply.data;
    expect(character.at).toEqual([1.5, 1.5, 3]);
    const placeAfter = (at) => {
      const back = story.run(`login pat '${JSON.stringify({ ...character, at })}'`).reply.data.id;
      return story.run(`logout ${back}`).reply.data.character.at;
    };
    expect(
      [
        [4.5, 1.5, 3],
        [4.5, 1.5, 0],
        [7.5, 1.5],
        [4.5, 1.5],
      ].map(placeAfter),
    ).toEqual([
      [4.5, 1.5, 3],
      [4.5, 1.5, 0],
      [7.5, 1.5, 0],
      [1.5, 1.5, 3],
    ]);
  });

  test("only a body on its storey stands on a portal to another world, and a migrant keeps its points' heights", () => {
    const portals = [{ id: "away", from: [1.5, 1.5, 2.5], to: [4, 5, 6], world: "other" }];
    const spawn = [walker("bob", [1.5, 1.5, 0]), walker("ann", [1.5, 1.5, 3], { blackboard: { Home: [4.5, 1.5, 3] } })];
    const story = house({ portals, spawn });
    expect(story.world.use(Exits).waiting()).toMatchObject([{ id: 2, exit: { from: [1.5, 1.5, 3], to: [4, 5, 6] } }]);
    const { migrant } = story.run("emigrate ann").reply.data;
    story.run(`immigrate 4.5 2.5 3 '${JSON.stringify(migrant)}' other`);
    expect(story.inspect("ann")).toMatchObject({ z: 3, blackboard: { Home: [4.5, 1.5, 3] } });
  });

  test("one that respawns does so on its storey, after a save too", () => {
    const yaml = "- { type: entity, id: Phoenix, parent: Dummy, components: [{ type: Respawn, after: 0.1 }] }";
    const story = house({ spawn: [{ proto: "Phoenix", name: "ann", at: [1.5, 1.5, 3] }] }, { yaml });
    const loaded = story.run("damage ann 100").run("despawn ann").savedAndLoaded();
    for (let tick = 0; tick < 10; tick++) loaded.step();
    expect(loaded.summary()).toMatchObject([{ name: "ann", z: 3 }]);
  });
});

describe("an edit of the map", () => {
  const edited = (edit) => {
    const story = house({ spawn: [walker("ann", [4.5, 1.5, 3]), walker("bob", [4.5, 1.5, 0])] });
    const before = layoutOf(story.simulation.origin.definition);
    story.run("door 3.5 1.5 3 lock");
    expect(story.simulation.update(edit(before))).toEqual([]);
    return story;
  };
  const raised = (grid) => (grid.id === "upstairs" ? { ...grid, origin: [0, 0, 7] } : grid);

  test.each([
    ["a layout", (before) => ({ layout: { before, after: { ...before, grids: before.grids.map(raised) } } })],
    ["a host's grid", () => ({ grids: [raised(UPSTAIRS)] })],
  ])("a storey that is raised by %s takes its bodies, doors and portals with it", (_, edit) => {
    const story = edited(edit);
    expect([story.entity("ann").z, story.entity("bob").z]).toEqual([7, 0]);
    story.run("door 3.5 1.5 7 open").run("goto bob 1.5 1.5 7");
    story.until(() => story.outcomes("bob").length > 0);
    expect([story.outcomes("bob"), story.entity("bob").z]).toEqual([["arrived"], 7]);
  });

  test("those on a storey that is taken away come down", () => {
    const story = edited((before) => ({ layout: { before, after: { grids: before.grids.slice(0, 1), portals: [] } } }));
    expect(story.inspect("ann")).toMatchObject({ z: 0, grid: "main" });
  });
});

describe("a scenario", () => {
  const verdict = (step) => {
    const spawn = [walker("ann", [4.5, 1.5, 3]), walker("bob", [1.5, 1.5, 0])];
    const { simulation } = house({ spawn, expect: [{ always: 0.1, entity: "ann", ...step }] });
    return runScenario(simulation, simulation.origin.definition).failures;
  };

  test.each([
    [{ near: [4.5, 1.5, 3.9] }, true],
    [{ near: [4.5, 1.5, 0] }, false],
    [{ near: [6.5, 1.5], distance: 2.5 }, false],
    [{ in: [1, 1, 4, 3] }, true],
    [{ in: [1, 1, 4, 3], z: 2 }, true],
    [{ in: [1, 1, 4, 3], z: 1 }, false],
  ])("%j holds of one upstairs: %s", (step, holds) => expect(verdict(step).length === 0).toBe(holds));

  test("a place that means no floor, or several, is an error", () => {
    expect(() => verdict({ near: [1.5, 1.5] })).toThrow(AMBIGUOUS);
    expect(() => verdict({ in: [1, 1, 4, 3], z: 9 })).toThrow("this area has no floor within 2 m of z = 9");
  });

  test("a failure shows the storey of its subject", () => {
    expect(verdict({ health: 1 })[0].map).toEqual({
      origin: [0, 0],
      z: 3,
      rows: ["######", "#..+@#:::   @ bob (1.5, 1.5, 0.0)  @ ann (4.5, 1.5, 3.0)", "#.#..#:::", "#...:#:::", "######"],
    });
  });
});

describe("a point in a script", () => {
  const warnings = (run) =>
    house({ spawn: [walker("ann", [7.5, 1.5])], script: [{ time: 9, run }] }).warnings.map(({ message }) => message);

  test.each([
    "goto ann 1.5 1.5",
    "spawn Dummy 1.5 1.5 bob",
    "tile 1.5 1.5 3",
    "sound Combat 1.5 1.5 4 1",
    "link a 7.5 1.5 1.5 1.5",
  ])("%s is warned of at the load", (line) => expect(warnings(line)).toEqual([expect.stringContaining(AMBIGUOUS)]));

  test.each([
    "goto ann 1.5 1.5 3",
    "goto ann 7.5 1.5",
    "tile 4.5 3.5 3 .",
    "link a 7.5 1.5 0 1.5 1.5 3",
    "link a oneWay",
  ])("%s is not", (line) => expect(warnings(line)).toEqual([]));
});
