import { Crossings } from "@populace/core";
import { describe, expect, test } from "vitest";
import { room } from "../simulate.fixture.js";
import { AGILE, climber, isCrossing, LADDER, pointOf, tower } from "./links.fixture.js";

const riders = (sim) => Array.from(sim.world.use(Crossings).members(), (eid) => sim.world.use(Crossings).crossing[eid]);

/** So many in an area of each storey, all sent to a point of the other. */
function exchange(links, [below, above], { area = [1, 1, 6, 10], goal = "4.5 5.5", ...options } = {}) {
  const group = (count, z) => ({ proto: "Walker", count, in: area, z, blackboard: AGILE });
  const sim = tower(links, [group(below, 0), group(above, 3)], options);
  for (let id = 1; id <= below + above; id++) sim.run(`goto ${id} ${goal} ${id <= below ? 3 : 0}`);
  return sim;
}

/** Runs until every move has ended. Returns the most that were on links at once, which must never go opposite ways. */
function runOut(sim, count, seconds) {
  let most = 0;
  sim.until(() => {
    const now = riders(sim);
    most = Math.max(most, now.length);
    expect(new Set(now.map(({ link, side }) => link + side)).size).toBe(new Set(now.map(({ link }) => link)).size);
    return sim.outcomes().length === count;
  }, seconds);
  expect(new Set(sim.outcomes())).toEqual(new Set(["arrived"]));
  expect(sim.events("crossedLink")).toHaveLength(count);
  return most;
}

describe("a queue", () => {
  test.each([
    [50, 0],
    [25, 25],
  ])("takes %i up a ladder and %i down, one at a time, and keeps it busy", (up, down) => {
    const sim = exchange([LADDER], [up, down], { goal: "17.5 5.5" });
    expect(runOut(sim, 50, 58)).toBe(1);
  });

  test("lets those who land get out through it", () => {
    expect(runOut(exchange([LADDER], [25, 25]), 50, 62)).toBe(1);
  });

  test("clears from both ends of passages that are one body wide", () => {
    const plan = room(20, 9)
      .split("\n")
      .map((row, y) => (y === 5 ? `${row.slice(0, 15)}#######` : `${row.slice(0, 7)}${"#".repeat(15)}`))
      .join("\n");
    const ladder = { ...LADDER, from: [14.5, 5.5, 0], to: [14.5, 5.5, 3] };
    expect(runOut(exchange([ladder], [25, 25], { plan, area: [1, 1, 6, 9], goal: "2.5 2.5" }), 50, 100)).toBe(1);
  });

  test("is not being stuck, however long it stands", () => {
    runOut(exchange([{ ...LADDER, seconds: 45 }], [2, 2], { world: { tickRate: 10 } }), 4, 190);
  });

  test("fills a link for several, and turns it round", () => {
    const sim = exchange([{ ...LADDER, seconds: 3, capacity: 4 }], [12, 12], { goal: "17.5 5.5" });
    // One at a time they would take 72 s.
    expect(runOut(sim, 24, 36)).toBe(4);
  });

  test("goes in the order of coming, from either end", () => {
    const names = ["a", "b", "c", "d", "e", "f"];
    const spawn = names.map((name, at) => climber(name, [4.5, 2.5 + at, at % 3 === 2 ? 3 : 0]));
    const sim = tower([{ ...LADDER, seconds: 4 }], spawn);
    for (const [at, name] of names.entries()) sim.run(`goto ${name} 18.5 5.5 ${at % 3 === 2 ? 0 : 3}`).after(0.6);
    sim.after(1);
    expect(sim.run("why d").reply.text).toContain("It is waiting at the ladder ladder, with 3 to go before it.");
    // Another goal beyond the link costs no place.
    sim.run("goto c 18.5 9.5 0").after(22);
    expect(sim.events("enteredLink").map(({ name }) => name)).toEqual(names);
  });

  test("lets a player go first", () => {
    const sim = exchange([LADDER], [0, 10]).after(3.2).run("spawn Player 10.2 5.5 0 pat").run("drive pat 1 0");
    sim.until(() => isCrossing(sim, "pat"), 1.1);
  });

  test("goes on without one who has been sent elsewhere, or has died", () => {
    const sim = exchange([LADDER], [6, 0]).after(2.2);
    const waiting = [1, 2, 3, 4, 5, 6].filter((id) => sim.inspect(id).link?.state === "waiting");
    sim.run(`goto ${waiting[0]} 2.5 2.5 0`).run(`damage ${waiting[1]} 1000`).after(4);
    expect(sim.events("crossedLink")).toHaveLength(4);
  });

  test("finds another way when its link is closed, or fails as blocked", () => {
    const other = { ...LADDER, id: "other", from: [19.5, 9.5, 0], to: [19.5, 9.5, 3] };
    runOut(exchange([LADDER, other], [6, 0]).after(2.2).run("undock ladder"), 6, 15);
    const sim = exchange([LADDER], [6, 0]).after(2.2).run("unlink ladder").after(6);
    expect(new Set(sim.outcomes())).toEqual(new Set(["arrived", "blocked"]));
  });

  test("is shared between two ladders", () => {
    const other = { ...LADDER, id: "other", from: [10.5, 9.5, 0], to: [11.5, 9.5, 3] };
    const sim = exchange([LADDER, other], [30, 0], { area: [1, 1, 6, 6], goal: "17.5 3.5" });
    expect(runOut(sim, 30, 26)).toBe(2);
  });
});

describe("someone who stands at an end", () => {
  test.each(["Walker", "Turret"])("a %s keeps no one off the link, and is not landed on", (proto) => {
    const idle = [LADDER.from, LADDER.to].map((at, side) => ({ proto, name: `idle${side}`, at }));
    const sim = tower([LADDER], [climber("ann", [5.5, 5.5, 0]), ...idle]).run("goto ann 17.5 5.5 3");
    sim.until(() => sim.events("crossedLink").length > 0, 6);
    expect(sim.distance("ann", "idle1")).toBeGreaterThanOrEqual(0.7);
    expect(sim.after(3).outcomes("ann")).toEqual(["arrived"]);
    expect(pointOf(sim, "idle1")).toEqual(LADDER.to);
  });

  test("twenty who are sent to the very end each land clear of the rest", () => {
    const sim = exchange([LADDER], [20, 0], { goal: "11.5 5.5" });
    let landed = 0;
    sim.until(() => {
      for (const { entity } of sim.events("crossedLink").slice(landed)) {
        landed++;
        for (let id = 1; id <= 20; id++)
          if (id !== entity && sim.entity(id).z === 3)
            expect(sim.distance(entity, pointOf(sim, id))).toBeGreaterThan(0.69);
      }
      return sim.outcomes().length === 20;
    }, 35);
    expect(new Set(sim.outcomes())).toEqual(new Set(["arrived"]));
  });
});
