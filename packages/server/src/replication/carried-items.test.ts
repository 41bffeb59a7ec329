import { expect, test } from "vitest";
import { entity } from "../../../simulation/src/authoring.fixture.js";
import { simulate } from "../../../simulation/src/simulate.fixture.js";
import { Feed } from "../index.js";

test("a carried item is on no client's map until it is dropped", () => {
  const sim = simulate("N.K.....G", { yaml: entity("Porter", "Walker", "Hands"), cast: { N: "Porter", K: "Knife" } });
  const feed = new Feed(sim.simulation);
  const shown = () => {
    feed.advance();
    return Object.fromEntries(feed.snapshot().entities.map(({ name, x }) => [name, Math.floor(x)]));
  };
  sim.run("give N K").run("goto N @G").after(3);
  expect(shown()).toEqual({ N: 8 });
  sim.run("drop N").run("goto N 0.5 0.5").after(3);
  expect(shown()).toEqual({ N: 0, K: 8 });
});
