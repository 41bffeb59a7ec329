import { expect, test } from "vitest";
import { colourOfFaction } from "./palette.js";

test("a faction that is named for a colour wears it, and no two share one while there are enough", () => {
  const colours = ["Reds", "TeamBlue", "Vermin", "Greens", "Predators"].map(colourOfFaction);
  expect(colours.slice(0, 2)).toEqual(["#ff8f7a", "#6cb8ff"]);
  expect(new Set(colours).size).toBe(colours.length);
  expect(colourOfFaction("Reds")).toBe(colours[0]);
});
