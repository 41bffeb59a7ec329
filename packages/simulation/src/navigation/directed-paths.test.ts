import {
  AgentProfiles,
  Navigation,
  PathFlag,
  PathQueue,
  POINT_FIELDS,
  POINT_PORTAL,
  placeAlong,
} from "@populace/navigation";
import { expect, test } from "vitest";
import { dice, simulate } from "../simulate.fixture.js";
import { cheapestWays, randomRooms } from "./cheapest-way.fixture.js";
import { floorOf } from "./maps.fixture.js";

const NEEDS = { none: 0, jump: PathFlag.Jump, climb: PathFlag.Climb, swim: PathFlag.Swim, fly: PathFlag.Fly };
const CAST = [
  { blackboard: {}, can: ["none"] },
  { blackboard: { NavJump: true }, can: ["none", "jump"] },
  { blackboard: { NavClimb: true, NavSwim: true }, can: ["none", "climb", "swim"] },
  { blackboard: { NavFly: true }, can: Object.keys(NEEDS) },
];

function link(sim, { id = "link", from, to, need = "none", ...options }) {
  return sim.world
    .use(Navigation)
    .addPortal(id, sim.place(from), sim.place(to), { isLink: true, needs: NEEDS[need], ...options });
}

// The large levels are searched over the hierarchy, and the others by jumps.
test.each([
  [0, 50, 4],
  [1, 50, 12],
  [2, 60, 40],
  [3, 130, 12],
  [4, 130, 40],
  [5, 130, 90],
])(
  "paths take links only as they may, exist just when the oracle's do, and cost as little: level %i",
  (seed, side, count) => {
    const random = dice(seed);
    const rows = randomRooms(random, side, side, { doors: ".+##", litter: "#+", chance: 0.02 }).map((row) =>
      row.join(""),
    );
    const floor = floorOf(rows).filter(([x, y]) => rows[y | 0][x | 0] === ".");
    const spawn = CAST.map(({ blackboard }, at) => ({ proto: "Walker", name: `n${at}`, blackboard, at: floor[at] }));
    const sim = simulate(rows.join("\n"), { world: { spawn } });
    const links = Array.from({ length: count }, (_, id) => ({
      id: `l${id}`,
      from: random.pick(floor),
      to: random.pick(floor),
      oneWay: random.next() < 0.7,
      seconds: random.pick([0, 0.5, 2, 10]),
      need: random.pick(["none", ...Object.keys(NEEDS)]),
    }));
    const bySerial = new Map(links.map((each) => [link(sim, each).serial, each]));
    const queue = sim.world.use(PathQueue);
    const [ratios, used] = [[], new Set()];
    CAST.forEach(({ can }, index) => {
      const portals = links
        .filter(({ need }) => can.includes(need))
        .map((each) => ({ ...each, cost: 1 + 4.5 * each.seconds }));
      for (let trip = 0; trip < 3; trip++) {
        const from = random.pick(floor);
        const best = cheapestWays(rows, from, { tolls: { "+": 0.5 }, portals });
        for (let goal = 0; goal < 10; goal++) {
          const to = random.pick(floor);
          const query = sim.world.use(AgentProfiles).queryTo(sim.id(`n${index}`), sim.place(to), 0);
          const { status, path } = queue.preview({ ...query, from: sim.place(from) });
          expect(status, `${index} from ${from} to ${to}`).toBe(best(to) < Infinity ? "found" : "unreachable");
          expect(queue.isReachable({ ...query, from: sim.place(from) })).toBe(best(to) < Infinity);
          if (!path || best(to) === 0) continue;
          let cost = path.length;
          for (let at = 0; at < path.points.length; at += POINT_FIELDS) {
            const taken = bySerial.get(path.points[at + POINT_PORTAL]);
            if (!taken) continue;
            used.add(taken);
            expect(can).toContain(taken.need);
            if (taken.oneWay) expect(path.points.slice(at, at + 2)).toEqual(taken.to);
            cost += 1 + 4.5 * taken.seconds;
          }
          ratios.push(cost / best(to));
        }
      }
    });
    expect(used.size).toBeGreaterThan(0);
    expect(ratios.reduce((a, b) => a + b) / ratios.length).toBeLessThan(1.03);
    expect(Math.max(...ratios)).toBeLessThan(1.15);
  },
);

const LEDGE = "A..#... / ...#... / ...#...";

test("a random path ends beyond a two-way link, and never beyond one that it cannot come back from", () => {
  const endsBeyond = (oneWay) => {
    const sim = simulate(LEDGE, { cast: { A: "Walker" } });
    link(sim, { from: [2.5, 1.5], to: [4.5, 1.5], oneWay });
    return Array.from({ length: 200 }, (_, roll) => {
      const query = sim.world.use(AgentProfiles).queryAround(sim.id("A"), 7, (roll + 0.37) / 200.3);
      return placeAlong(sim.world.use(PathQueue).preview(query).path, -1).x > 4;
    }).includes(true);
  };
  expect([endsBeyond(false), endsBeyond(true)]).toEqual([true, false]);
});

test("a save keeps what a link needs, its direction and its time", () => {
  const sim = simulate(LEDGE);
  link(sim, { from: [2.5, 1.5], to: [4.5, 1.5], oneWay: true, seconds: 2, need: "jump" });
  expect(sim.savedAndLoaded().world.use(Navigation).graph.portals).toMatchObject([
    { isLink: true, oneWay: true, seconds: 2, needs: PathFlag.Jump },
  ]);
});
