import { expect, test } from "vitest";
import { entity } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";

const STATUE = { proto: "Walker", speed: 0 };
const RING = "N...M...G/.#######./.........";

test.each([0, 0.3, -0.3, 0.5])("a walker goes the other way round one who cannot move, %f m off centre", (offset) => {
  const sim = simulate(RING, { cast: { N: "Walker", M: { ...STATUE, at: [4.5 + offset, 0.5] } } });
  expect(sim.run("goto N @G").after(9).outcomes()).toEqual(["arrived"]);
});

test.each([
  ["two blocking bodies in turn", "N...M...G/.#######./....A..../.#######./.........", { M: STATUE, A: STATUE }, {}],
  ["a row of them", "N...M...G/....A..../.#######./.........", { M: STATUE, A: STATUE }, {}],
  ["a blocking body beside another gap", "N...#..../....M...G/....#..../.........", { M: STATUE }, {}],
  ["a slow walker's blocking body", "NM.G/.##./....", { M: STATUE }, { speed: 0.6 }],
  [
    "a large walker's blocking body",
    "............../.N....M.....G./............../...########.../............../............../..............",
    { M: STATUE },
    { radius: 1.1 },
  ],
])("it gets round %s", (_, picture, cast, walker) => {
  const sim = simulate(picture, { cast: { N: { proto: "Walker", ...walker }, ...cast } });
  expect(sim.run("goto N @G").after(22).outcomes()).toEqual(["arrived"]);
});

test("with every way blocking bodyged, it still fails as stuck", () => {
  const sim = simulate("N...M...G/.#######./....A....", { cast: { N: "Walker", M: STATUE, A: STATUE } });
  expect(sim.run("goto N @G").after(20).outcomes()).toEqual(["stuck"]);
});

test("a hunter goes round to prey that it can see past the blocking body, and a save at any point goes on alike", () => {
  const yaml = entity("Post", "", "Body, speed: 0");
  const sim = simulate(RING, { yaml, cast: { N: "Xeno", M: "Post", G: "Dummy" } });
  const copies = [];
  sim.after(4, () => {
    for (const copy of copies) copy.step();
    if (sim.simulation.stats().events.arrived === undefined && sim.world.tick % 7 === 0)
      copies.push(sim.savedAndLoaded());
  });
  expect(new Set(copies.map((copy) => copy.hash()))).toEqual(new Set([sim.simulation.hash()]));
  expect(sim.after(6).events("damaged", "G")).not.toEqual([]);
});
