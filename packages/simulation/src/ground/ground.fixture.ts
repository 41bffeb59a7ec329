import { simulate } from "../simulate.fixture.js";

export const GROUNDS = { m: "Mud", "=": "Water", "^": "Lava" };
export const SWIMMER = { proto: "Walker", blackboard: { NavSwim: true } };
export const FLIER = { proto: "Walker", blackboard: { NavFly: true } };

/** As `simulate`, with `m` for mud, `=` for water and `^` for lava. */
export function overGround(picture, options = {}) {
  return simulate(picture, { ...options, legend: { ...GROUNDS, ...options.legend } });
}

/** Runs for a time, and gives the characters of the picture's rows that the centres of these were ever on. */
export function trodden(sim, rows, names, seconds) {
  const seen = new Set();
  sim.after(seconds, () => {
    for (const { x, y } of names.map((name) => sim.entity(name))) seen.add(rows[y | 0][x | 0].replace(/[A-Z]/, "."));
  });
  return [...seen].sort().join("");
}
