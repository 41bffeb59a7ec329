import { expect, test } from "vitest";
import { simulate } from "../simulate.fixture.js";

test("a mark that is held stays one marker, and leaves the others; given again later, it is new", () => {
  const sim = simulate("C...A....B", { cast: { C: "Captain" } });
  const markers = () => sim.run("knowledge C").reply.data.markers.map(({ x, since }) => [x, since]);
  sim.run("mark C @A").after(2, () => sim.run("mark C @B"));
  expect(markers()).toEqual([
    [4.5, 0],
    [9.5, 1],
  ]);
  sim.run("mark C @A");
  expect(markers()).toEqual([
    [9.5, 1],
    [4.5, 60],
  ]);
});
