import { expect, test } from "vitest";
import { overGround } from "./ground.fixture.js";

const rows = (count, row) => Array(count).fill(row).join("/");
const wading = (picture, at, proto = "Walker") => overGround(picture, { world: { spawn: [{ proto, name: "A", at }] } });
const outcome = (sim) => {
  sim.until(() => sim.outcomes("A").length > 0, 60);
  return sim.outcomes("A");
};

test.each(["^", "="])(
  "one in a river of %s who is sent to the far bank leaves by the near one, and fails there",
  (tile) => {
    const sim = wading(rows(3, `..${tile.repeat(8)}..`), [2.5, 1.5]).run("goto A 11.5 1.5");
    expect(outcome(sim)).toEqual(["unreachable"]);
    expect(sim.entity("A").x).toBeLessThan(2);
  },
);

test("being in one stream is no way across the next", () => {
  const sim = wading(rows(3, "..^^^...^.."), [4.5, 1.5]).run("goto A 10.5 1.5");
  expect(outcome(sim)).toEqual(["unreachable"]);
  expect(sim.entity("A").x).toBeLessThan(8);
});

test("it goes round by the bank, however far that is", () => {
  const sim = wading(`${rows(80, "..^^^..")}/.......`, [2.2, 0.5]).run("goto A 6.5 0.5");
  expect(outcome(sim)).toEqual(["arrived"]);
  expect(sim.entity("A").health).toBeGreaterThan(95);
});

test.each([0.5, 6.5])("from midstream it takes the bank that leads to its goal at x = %d", (x) => {
  expect(outcome(wading(rows(3, "..^^^.."), [3.5, 1.5]).run(`goto A ${x} 1.5`))).toEqual(["arrived"]);
});

test("one who stands on the shore is not taken for the goal", () => {
  const spawn = [
    { proto: "Walker", name: "A", at: [9.5, 0.5] },
    { proto: "Walker", at: [7.5, 0.5] },
  ];
  const sim = overGround("........======", { world: { spawn } }).run("goto A 0.5 0.5");
  expect(outcome(sim)).toEqual(["arrived"]);
  expect(sim.entity("A").x).toBeLessThan(2);
});

test.each(["Wanderer", "Xeno"])("a roaming %s runs out of lava by the near bank", (proto) => {
  const sim = wading(rows(5, "..^^^^^^^^.."), [3.5, 2.5], proto);
  sim.after(5);
  expect(sim.entity("A").x).toBeLessThan(2);
  expect(sim.entity("A").health).toBeGreaterThan(85);
});

test("a ladder that is nearer than any shore is a way out", () => {
  const world = {
    grids: [{ id: "loft", origin: [12, 0, 3], tiles: "..." }],
    links: [{ from: [11.5, 0.5], to: [12.5, 0.5, 3] }],
    spawn: [{ proto: "Walker", name: "A", at: [9.5, 0.5] }],
  };
  expect(outcome(overGround(".===========", { world }).run("goto A 14.5 0.5 3"))).toEqual(["arrived"]);
});
