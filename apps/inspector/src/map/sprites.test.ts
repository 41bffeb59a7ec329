import { expect, test } from "vitest";
import { TONES } from "./drawing/tones.js";
import { search } from "./search.js";
import { Sprites } from "./sprites.js";

const entity = (id, more = {}) => ({
  ...{
    id,
    name: null,
    proto: "Walker",
    x: 0,
    y: 0,
    facing: 0,
    radius: 0.35,
    anchored: false,
    task: null,
    life: "alive",
  },
  ...more,
});

function spritesOf(...states) {
  const sprites = new Sprites(() => ({ item: false }));
  sprites.sync(new Map(states.map((state) => [state.id, state])));
  return sprites;
}

test("a figure glides to where a delta put it, turns the short way, and leaps through a portal", () => {
  const [walker, traveller] = [entity(1, { facing: 0.1 }), entity(2)];
  const sprites = spritesOf(walker, traveller);
  sprites.interpolate(1000);
  Object.assign(walker, { x: 1, facing: 2 * Math.PI - 0.1 });
  traveller.x = 30;
  sprites.onDelta(1000);
  const path = [1016, 1032, 1048, 2000].map(
    (now) => sprites.interpolate(now) && { ...sprites.get(1), far: sprites.get(2).x },
  );
  for (const [step, { x, facing, far }] of path.entries()) {
    expect(x).toBeGreaterThan(path[step - 1]?.x ?? 0);
    expect([Math.abs(facing) < 0.11, far]).toEqual([true, 30]);
  }
  expect([path[3].x, sprites.interpolate(2016)]).toEqual([1, false]);
});

test("a click finds the living before the dead that they stand on", () => {
  const sprites = spritesOf(entity(1, { life: "dead" }), entity(2, { x: 0.3 }));
  expect([sprites.at({ x: 0, y: 0 }, 0).state.id, sprites.at({ x: 5, y: 0 }, 0)]).toEqual([2, undefined]);
});

test("a search puts the named first, takes words literally, and lists doors only when asked", () => {
  const all = [entity(1, { proto: "Door", anchored: true }), entity(2, { task: "Melee" }), entity(3, { name: "a(b" })];
  const ids = (query) => search(all, query).map(({ id }) => id);
  expect(["", "door", "walk mel", "A(", "#2", "."].map(ids)).toEqual([[3, 2], [1], [2], [3], [2], []]);
});

test("no two tones differ by colour alone", () => {
  const styles = Object.values(TONES);
  expect(new Set(styles.map(({ mark }) => mark)).size).toBe(styles.length);
  expect(new Set(styles.map(({ dash, width }) => `${dash} ${width}`)).size).toBe(styles.length);
});
