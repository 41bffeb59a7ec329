import { loadBaker } from "@populace/maps/baker";
import { expect, test } from "vitest";
import { box, objOf, sheet, stairs, TWO_FLOORS } from "../../../maps/src/meshes/levels.fixture.js";
import { simulateMesh } from "../simulate.fixture.js";
import { AGILE, climber, isOnFloor } from "./links.fixture.js";

await loadBaker();

const yaml = `
- { type: entity, id: Prey, parent: Walker, components: [{ type: NpcFactionMember, factions: [Passive] }, { type: Health, max: 5000 }] }`;
/** A deck over a yard, with no stairs. */
const DECK = objOf(sheet([0, 0, 0], [20, 12]), box([12, 0, 2.8], [8, 12, 0.2]));
const ladder = (id, y) => ({ id, from: [11.5, y, 0], to: [12.6, y, 3], needs: "climb", seconds: 1 });

test("a crowd from both floors shares two ladders, and all end on the right one", () => {
  const group = (area, z) => ({ proto: "Walker", count: 15, in: area, z, blackboard: AGILE });
  const spawn = [group([1, 1, 6, 5], 0), group([14, 1, 5, 5], 3)];
  const sim = simulateMesh(DECK, { spawn, world: { links: [ladder("near", 3), ladder("far", 8)] } });
  for (let id = 1; id <= 30; id++) sim.run(`goto ${id} 16 3 ${id <= 15 ? 3 : 0}`);
  // One ladder alone would take over 30 s.
  sim.until(() => sim.outcomes().length === 30, 28);
  expect(new Set(sim.outcomes())).toEqual(new Set(["arrived"]));
  for (let id = 1; id <= 30; id++) expect([isOnFloor(sim, id), sim.entity(id).z]).toEqual([true, id <= 15 ? 3 : 0]);
});

test("a player drops off the edge where a link is, and nowhere else", () => {
  const links = [{ from: [12.6, 6, 3], to: [11, 6, 0], oneWay: true, needs: "jump" }];
  const spawn = [6, 9].map((y) => climber(`at${y}`, [15, y, 3], { proto: "Player" }));
  const sim = simulateMesh(DECK, { spawn, world: { links } }).run("drive at6 -1 0").run("drive at9 -1 0").after(2);
  expect([sim.entity("at6").z, sim.entity("at9").z]).toEqual([0, 3]);
});

test("a xeno under its prey keeps after it, though the stairs are further off than it can smell", () => {
  const hall = objOf(sheet([0, 0, 0], [50, 8]), stairs([4, 0, 0], [6, 2, 3]), box([10, 0, 2.8], [40, 8, 0.2]));
  const spawn = [
    { proto: "Xeno", name: "xeno", at: [45, 5, 0] },
    { proto: "Prey", name: "prey", at: [45, 5, 3] },
  ];
  const sim = simulateMesh(hall, { spawn, yaml }).after(7).run("goto prey 40 6 3");
  sim.until(() => sim.entity("prey").health < 5000, 14);
  expect(sim.entity("xeno").z).toBe(3);
});

test.each(["Xeno", "Shambler", "Grunt", "Soldier", "Crew"])("a %s follows up the stairs", (proto) => {
  const blackboard = { FollowTarget: "prey", FollowRange: 4, FollowCloseRange: 3.5 };
  const spawn = [
    { proto, name: "hunter", at: [2, 8, 0], facing: -70, blackboard },
    { proto: "Prey", name: "prey", at: [4, 2, 0] },
  ];
  const sim = simulateMesh(TWO_FLOORS, { spawn, yaml }).after(0.5).run("goto prey 19 10 3");
  sim.until(() => sim.outcomes("prey").length > 0);
  const { health } = sim.entity("prey");
  const isThere = () =>
    proto === "Crew"
      ? sim.distance("hunter", "prey") < 4 && sim.entity("hunter").z === 3
      : sim.entity("prey").health < health;
  sim.until(isThere, 20);
});

test("those who stand on the floor above do not fill the floor round a goal", () => {
  const gather = (overhead) => {
    const spawn = [
      { proto: "Walker", count: 30, in: [1, 4, 8, 7], z: 0 },
      { proto: "Dummy", count: overhead, in: [13, 2, 6, 8], z: 3, radius: 0.49 },
    ];
    const sim = simulateMesh(TWO_FLOORS, { spawn });
    for (let id = 1; id <= 30; id++) sim.run(`goto ${id} 19 11 0`);
    sim.until(() => sim.outcomes().length === 30);
    return Array.from({ length: 30 }, (_, at) => sim.distance(at + 1, [19, 11]));
  };
  expect(gather(40)).toEqual(gather(0));
});
