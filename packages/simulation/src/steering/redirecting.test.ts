import { PathQueue } from "@populace/navigation";
import { Steering } from "@populace/steering";
import { describe, expect, test } from "vitest";
import { dice, room, simulate } from "../simulate.fixture.js";

const MAZE = `
  N...................
  ##################..
  ....................
  ..##################
  ....................
  ##################..
  ....................
  ..G.................`;

const searches = (sim) => sim.world.use(PathQueue).totals.searched;
const walker = (picture, options) => simulate(picture, { cast: { N: "Walker" }, ...options });

/** Orders N to `goalAt(seconds)` before every tick, and gives the seconds until it is within 0.6 m of that. */
function chase(sim, goalAt, seconds = 30) {
  const start = sim.world.time;
  sim.until(() => {
    const goal = goalAt(sim.world.time - start);
    sim.run(`goto N ${goal.join(" ")}`);
    return sim.distance("N", goal) < 0.6;
  }, seconds);
  return sim.world.time - start;
}

function secondsForOneOrder(picture) {
  const sim = walker(picture).run("goto N @G");
  return sim.until(() => sim.distance("N", "G") < 0.6).world.time;
}

describe("a `goto` in every tick", () => {
  test("to one place is the same walk as a single order, with one search and one event", () => {
    const [once, repeated] = [walker(MAZE).run("goto N @G"), walker(MAZE)];
    while (once.outcomes("N").length === 0) {
      once.after(1 / 30);
      repeated.run("goto N @G").after(1 / 30);
      expect(repeated.entity("N")).toEqual(once.entity("N"));
    }
    expect([repeated.outcomes("N"), searches(repeated)]).toEqual([["arrived"], 1]);
    repeated.after(1, () => repeated.run("goto N @G"));
    expect([repeated.distance("N", "G") < 0.1, searches(repeated)]).toEqual([true, 1]);
  });

  test.each([
    ["drifts", (time) => [2.5 + Math.sin(time), 7.2 + 0.3 * Math.cos(time)], 8, 0],
    ["jumps", (time) => [Math.round(time * 30) % 2 ? 2.5 : 0.5, 7.5], 70, Infinity],
  ])("to a goal that %s goes round walls at full speed", (_, goalAt, mostSearches, mostEvents) => {
    const sim = walker(MAZE);
    expect(chase(sim, goalAt)).toBeLessThan(secondsForOneOrder(MAZE) + 0.5);
    expect(searches(sim)).toBeLessThan(mostSearches);
    expect(sim.outcomes("N").length).toBeLessThanOrEqual(mostEvents);
  });

  test.each([0.3, 2, 4.4])("keeps up with a goal that runs at %s m/s, with no search", (speed) => {
    const sim = walker(`N${".".repeat(60)}`);
    sim.after(10, () => sim.run(`goto N ${1 + speed * sim.world.time} 0.5`));
    expect(1 + speed * 10 - sim.entity("N").x).toBeLessThan(1.5);
    expect([searches(sim), sim.events("moveFailed")]).toEqual([0, []]);
  });

  test("keeps its place in a long queue of searches, as does `findpath`", () => {
    const rows = Array.from({ length: 61 }, (_, y) =>
      y % 2 === 0 ? ".".repeat(60) : y % 4 === 1 ? `${"#".repeat(59)}.` : `.${"#".repeat(59)}`,
    );
    const sim = walker(`N${rows.join("\n").slice(1)}`);
    const queue = sim.world.use(PathQueue);
    sim.run("goto N 30.5 60.5").after(1 / 30);
    const query = sim.world.use(Steering).queryOf(sim.id("N"));
    sim.run("halt N").after(1, () => {
      while (queue.depth < 600) queue.submit(query);
      sim.run(`goto N ${20 + 20 * (sim.world.tick % 2)} 60.5`).run("findpath N 30.5 60.5");
    });
    expect(queue.totals.longestWait).toBeGreaterThan(2);
    expect(sim.entity("N").x).toBeGreaterThan(2);
    expect(sim.events("path").map(({ status }) => status)).toContain("found");
  });

  test("pries a door and takes a portal", () => {
    const sim = simulate("N.L..", {
      cast: { N: { proto: "Walker", blackboard: { NavPry: true } } },
      world: {
        grids: [{ id: "far", origin: [20, 0], tiles: "......" }],
        portals: [{ from: [4.5, 0.5], to: [20.5, 0.5] }],
      },
    });
    expect(chase(sim, (time) => [24.5 + Math.sin(9 * time), 0.5])).toBeLessThan(5);
    expect([sim.events("pried").length, sim.events("crossedPortal").length]).toEqual([1, 1]);
  });

  test.each([0.1, 3])("that moves by %s m still ends as stuck behind a body that cannot move", (jump) => {
    const sim = simulate("N.T.........", { cast: { N: "Walker", T: { proto: "Walker", speed: 0 } } });
    sim.after(8, () => sim.run(`goto N ${7 + jump * (sim.world.tick % 2)} 0.5`));
    expect(sim.outcomes("N")).toContain("stuck");
  });

  test("runs on the same from a save", () => {
    const sim = walker(MAZE);
    const order = ({ world }) => `goto N ${6 + 4 * Math.sin(world.time * 3)} 7.5`;
    sim.after(2.1, () => sim.run(order(sim)));
    const copy = sim.savedAndLoaded();
    for (const simulation of [sim.simulation, copy]) {
      for (let tick = 0; tick < 60; tick++) {
        simulation.step();
        simulation.execute(order(simulation));
      }
    }
    expect(copy.hash()).toBe(sim.simulation.hash());
  });
});

test("whatever orders came before it, the last one ends as it would have alone", () => {
  for (let seed = 0; seed < 25; seed++) {
    const { next, below } = dice(seed);
    const picture = room(14, 10)
      .replace(/\./g, () => (next() < 0.25 ? "#" : "."))
      .replace(".", "N");
    const [sim, alone] = [walker(picture), walker(picture)];
    let goal = [8, 6];
    for (let orders = 1 + below(60); orders > 0; orders--) {
      sim.after(below(4) / 30);
      goal = next() < 0.2 ? [1 + 14 * next(), 1 + 10 * next()] : goal.map((value) => value + 0.6 * (next() - 0.5));
      sim.run(`goto N ${goal.join(" ")}`);
    }
    sim.world.events.deliver();
    sim.log.length = 0;
    alone.run(`goto N ${goal.join(" ")}`);
    for (const each of [sim, alone]) each.until(() => each.outcomes("N").length > 0);
    expect(sim.outcomes("N"), `seed ${seed}`).toEqual(alone.outcomes("N"));
    if (sim.outcomes("N")[0] === "arrived") expect(sim.distance("N", goal), `seed ${seed}`).toBeLessThan(0.51);
  }
});
