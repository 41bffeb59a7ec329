import { FaultMonitor } from "@populace/simulation";
import { expect, test } from "vitest";
import { simulate } from "../simulate.fixture.js";

const HALL = `
  ####################
  #A.B......#........#
  #.C.......+...#..D.#
  #.........#...#..E.#
  #..P...............#
  #......~~~.....F.G.#
  ####################`;
const cast = { A: "Grunt", B: "Grunt", C: "Guard", D: "Shambler", E: "Xeno", F: "Soldier", G: "Bomber", P: "Player" };

test("watching for faults does not change the run", () => {
  const [watched, alone] = [0, 1].map(() => simulate(HALL, { cast }).run("maxhealth P 9000").run("attack P C"));
  const monitor = new FaultMonitor(watched.world);
  watched.after(20, () => monitor.update());
  expect(watched.events("died").length).toBeGreaterThan(0);
  expect(watched.simulation.hash()).toBe(alone.after(20).simulation.hash());
});

test.each([
  [{ never: 5, fault: "stuk" }, 'did you mean "stuck"'],
  [{ always: 5, fault: "stuck" }, 'a fault cannot hold "always"'],
  [{ never: 5, fault: "stuck", event: "shot" }, 'cannot have both "event" and "fault"'],
])("the expectation %j is refused", (expectation, message) => {
  expect(() => simulate("A..", { cast: { A: "Xeno" }, world: { expect: [expectation] } })).toThrow(message);
});
