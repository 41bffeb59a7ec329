import { expect, test } from "vitest";
import { simulate } from "../simulate.fixture.js";

const docked = (tickRate = 30) =>
  simulate("P....#.....", {
    cast: { P: "Player" },
    world: { tickRate, portals: [{ id: "dock", from: [4.5, 0.5], to: [7.5, 0.5] }] },
  });
const crossings = (sim) => sim.events("crossedPortal").map(({ x }) => x);

test.each([10, 30, 144])("a held direction takes a portal once, and back again, at %i ticks a second", (tickRate) => {
  const sim = docked(tickRate).run("drive P 1 0").after(3);
  expect([crossings(sim), sim.entity("P").x > 10]).toEqual([[7.5], true]);
  expect(crossings(sim.run("drive P -1 0").after(3))).toEqual([7.5, 4.5]);
});

test("one that has been sent through walks off the far end", () => {
  const sim = docked().run("goto P 7.5 0.5").after(3).run("drive P -1 0").after(1);
  expect(crossings(sim)).toEqual([7.5]);
});

test.each(["undock dock", "tile 7.5 0.5 #"])("it is not taken after `%s`", (line) => {
  expect(crossings(docked().run(line).run("drive P 1 0").after(3))).toEqual([]);
});
