import { Rays, Shadow } from "@populace/navigation";
import { expect, test } from "vitest";
import { dice, simulate } from "../simulate.fixture.js";
import { floorOf, LEGEND, randomMap } from "./maps.fixture.js";

test.each([
  [0, "#", 0.08],
  [0, "#", 0.7],
  [90, "#~+wtn=", 0.15],
  [37, "#~+wtn=", 0.1],
])("on a grid turned by %s°, a shadow map settles many lines, each as a ray does", (rotation, odd, chance) => {
  const random = dice(rotation);
  const rows = randomMap(random, 30, 30, odd, chance);
  const grid = { id: "turned", origin: [40, 7], rotation, tiles: rows.join("\n"), legend: LEGEND };
  const { world } = simulate(".", { world: { grids: [grid] } });
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  const inWorld = ([x, y]) => ({ surface: 1, x: 40 + x * cos - y * sin, y: 7 + x * sin + y * cos, z: 0 });
  const shadows = world.use(Rays).createShadowMap();
  const counts = [0, 0, 0];
  const wrong = [];
  for (let look = 0; look < 60; look++) {
    // Tile centres give the lines that pass exactly through corners.
    const jitter = (centre) => centre + (look % 2) * (random.next() * 0.8 - 0.4);
    const eye = inWorld(random.pick(floorOf(rows)).map(jitter));
    shadows.build(eye, [eye.x - 20, eye.y - 15, 40, 30]);
    for (let line = 0; line < 400; line++) {
      const to = inWorld([random.below(30) + 0.5, random.below(30) + 0.5].map(jitter));
      const shadow = shadows.at(to);
      counts[shadow]++;
      if (shadow !== Shadow.Unsure && world.use(Rays).canSee(eye, to) !== (shadow === Shadow.Clear))
        wrong.push([eye, to]);
    }
  }
  expect(wrong).toEqual([]);
  expect(Math.min(counts[Shadow.Clear], counts[Shadow.Blocked])).toBeGreaterThan(20);
  expect(counts[Shadow.Unsure]).toBeLessThan(60 * 400 * 0.8);
});
