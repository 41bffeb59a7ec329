import { Factions, SpatialIndex } from "@populace/core";
import { expect, test } from "vitest";
import { simulate } from "../simulate.fixture.js";

test("furniture is in no system's loop, unless it takes a side", () => {
  const story = simulate(".t+.").run("spawn Walker 0.5 0.5").after(0.1);
  const { world } = story;
  const awake = () => Array.from(world.use(SpatialIndex).awake(), (entity) => world.prototypes[entity]);
  const table = world.entities().find((entity) => world.prototypes[entity] === "Table");
  expect(awake()).toEqual(["Walker"]);
  world.use(Factions).join(table, ["Xeno"]);
  expect(awake()).toEqual(["Table", "Walker"]);
  world.use(Factions).remove(table);
  expect(awake()).toEqual(["Walker"]);
});
