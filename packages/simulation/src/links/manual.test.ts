import { expect, test } from "vitest";
import { parse } from "yaml";
import { examplesOf, manualPage } from "../../../../scripts/manual.fixture.js";
import { simulate } from "../simulate.fixture.js";

const example = () => simulate("~", { world: parse(examplesOf("links")[0]) });

test("the links page's walker goes up the ladder and down the drop", () => {
  const sim = example().after(9);
  expect([...sim.warnings, ...sim.problems]).toEqual([]);
  expect(sim.events("crossedLink").map(({ link }) => link)).toEqual(["ladder", "drop"]);
  expect(sim.outcomes("ann")).toEqual(["arrived", "arrived"]);
});

test("the links page's commands work", () => {
  const lines = manualPage("links").match(/^(link|undock|unlink) rope.*/gm);
  const sim = example();
  expect(lines.map((line) => sim.run(line).reply.text)).toEqual([
    "rope is a one-way rope of 4 s",
    "rope is a one-way rope of 4 s",
    "rope is now undocked",
    "rope is removed",
  ]);
});
