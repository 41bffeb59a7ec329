import { subjectOf } from "@populace/behavior";
import { expect, test } from "vitest";
import { upgradePlaces } from "./first-format-places.js";

test("an action that 0.1.0 barred at a spot of a second grid stays barred there", () => {
  const grid = { origin: [-4, 7], rotation: 0, width: 1, height: 1, ground: Buffer.from(".") };
  const bars = [{ isGoal: false, id: "Hide", subject: -((2 ** 23 - 4) * 2 ** 24 + 2 ** 23 + 7), until: 9 }];
  const { sections } = upgradePlaces({ sections: { grids: [null, grid], bars }, shared: {} });
  expect(sections.bars[0].subject).toBe(subjectOf({ surface: 1, x: -3.5, y: 7.5, z: 0 }));
});
