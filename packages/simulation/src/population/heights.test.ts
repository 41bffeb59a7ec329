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
