import { expect, test } from "vitest";
import { simulate } from "../simulate.fixture.js";

const own = (id, rest = "components: [{ type: Sprite }]") => `- { type: entity, id: ${id}, ${rest} }\n`;

test.each(["Door", "LockedDoor", "Window", "Table", "Windoor"])(
  "a game's own %s leaves the tiles as they were",
  (id) => {
    const story = (yaml) =>
      simulate("A+L=\nBwt.", { yaml, legend: { "=": "WindoorWest" }, cast: { A: "Walker", B: "Xeno" } })
        .run("goto A 3.5 0.5")
        .run("tile 3 1 t")
        .after(3);
    for (const yaml of [own(id), own(id, "abstract: true")]) {
      expect(story(yaml).log).toEqual(story("").log);
      expect(story(yaml).run("reload").simulation.summary()).toEqual(story("").simulation.summary());
    }
  },
);

test("a replacement that is a fixture does take the tile", () => {
  const sim = simulate("A+.", {
    cast: { A: "Walker" },
    yaml: own("Door", "components: [{ type: Door, locked: true }]"),
  });
  expect(sim.run("goto A 2.5 0.5").after(3).events("moveFailed")).toHaveLength(1);
});
