import { expect, test } from "vitest";
import { inkOfFaction } from "./palette.js";

test("a faction that is named for a colour wears it, and no two share one while there are enough", () => {
  const inks = ["Reds", "TeamBlue", "Vermin", "Greens", "Predators"].map(inkOfFaction);
  expect(inks.slice(0, 2)).toEqual(["#ff8f7a", "#6cb8ff"]);
  expect(new Set(inks).size).toBe(inks.length);
  expect(inkOfFaction("Reds")).toBe(inks[0]);
});
