import { Rays } from "@populace/navigation";
import { expect, test } from "vitest";
import { dice, simulate } from "../simulate.fixture.js";
import { clearanceAlong, floorOf, LEGEND, randomMap } from "./maps.fixture.js";

test.each([0, 90, 37])(
  "on a grid turned by %s°, sight and shots stop where a fine walk along the line does",
  (rotation) => {
    const random = dice(rotation);
    const rows = randomMap(random, 14, 14, "#~+wtn=", 0.2);
    const grid = { id: "turned", origin: [40, 7], rotation, tiles: rows.join("\n"), legend: LEGEND };
    const sim = simulate(".", { world: { grids: [grid] } });
    const rays = sim.world.use(Rays);
    const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
    const inWorld = ([x, y]) => [40 + x * cos - y * sin, 7 + x * sin + y * cos];
    const seen = new Set();
    for (let i = 0; i < 150; i++) {
      const line = [0, 1].map(() => random.pick(floorOf(rows)).map((centre) => centre + random.next() * 0.8 - 0.4));
      const ends = line.map((end) => sim.place(inWorld(end)));
      for (const [isClear, passable] of [
        [rays.canSee(...ends), "~wtn="],
        [rays.trace(...ends) > 1, "~t"],
      ]) {
        const least = clearanceAlong(rows, line, passable, 0.02);
        if (least > 0 && least < 0.02) continue;
        expect(isClear).toBe(least > 0);
        seen.add(isClear);
      }
    }
    expect(seen.size).toBe(2);
  },
);

test("a wall on a grid that the line only passes over still stops it", () => {
  const sim = simulate(".", { world: { grids: [{ origin: [5, -1], tiles: ".\n#\n." }] } });
  const seesAlong = (y) => sim.world.use(Rays).canSee(sim.place([0.5, y]), sim.place([9, y]));
  expect([seesAlong(0.5), seesAlong(1.5)]).toEqual([false, true]);
});
