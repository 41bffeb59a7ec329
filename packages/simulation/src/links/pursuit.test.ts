import { Sound, Sounds } from "@populace/perception";
import { describe, expect, test } from "vitest";
import { room, simulate } from "../simulate.fixture.js";
import { AGILE, pointOf } from "./links.fixture.js";

const YAML = `
- { type: entity, id: Prey, parent: Walker, components: [{ type: NpcFactionMember, factions: [Passive] }, { type: Health, max: 5000 }] }
- { type: entity, id: Dozer, parent: Xeno, components: [{ type: Sleeper, slowBeyond: 20, sleepBeyond: 20 }] }
- { type: entity, id: Listener, parent: Walker, components: [{ type: Senses, hears: [Combat, Danger] }] }`;

/** By the way across: the far room's origin, and the link's settings. */
const WAYS = {
  "a portal to far away": [[200, 0, 0]],
  "a portal to a grid at the same spot": [[0, 0, 0]],
  "a ladder": [[0, 0, 3], { needs: "climb" }],
  "a drop": [[1, 0, -3], { needs: "jump", oneWay: true }],
  "a tall lift": [[0, 0, 60], { kind: "lift", seconds: 4 }],
  "a long link": [[200, 0, 0], { seconds: 1 }],
};

/** Two rooms of 20 by 10 m, joined at the point (14.5, 5.5) of each. `beyond` gives a point of the far one. */
function twoRooms(way, spawn, change = {}) {
  const [origin, link] = WAYS[way];
  const beyond = (x, y) => [x + origin[0], y + origin[1], origin[2]];
  // Where grids lie at one spot, only a point that is in the void of the first can mean the second.
  const isSameSpot = origin.every((part) => part === 0);
  const near = isSameSpot ? room(20, 10).replace(/^(#.{15}).{5}/gm, "$1#~~~~") : room(20, 10);
  const joint = { id: "way", from: [14.5, 5.5, 0], to: isSameSpot ? [18.5, 5.5, 0] : beyond(14.5, 5.5) };
  const world = {
    grids: [{ id: "far", origin, tiles: room(20, 10) }],
    [link ? "links" : "portals"]: [{ ...joint, ...link, ...change }],
    spawn,
  };
  return Object.assign(simulate(near, { yaml: YAML, world }), { beyond });
}

const hunter = (proto, blackboard = AGILE) => ({ proto, name: "hunter", at: [7.5, 5.5, 0], blackboard });
const PREY = { proto: "Prey", name: "prey", at: [13.5, 5.5, 0], blackboard: AGILE };

/** The prey is seen, and leaves. */
function flee(way, who, change) {
  const sim = twoRooms(way, [who, PREY], change).after(0.6);
  sim.run(`goto prey ${sim.beyond(19.5, 7.5).join(" ")}`);
  return sim.until(() => sim.outcomes("prey").length > 0);
}

const crossings = (sim, name) => sim.log.filter((event) => event.name === name && /^crossed/.test(event.type));

describe.each(Object.keys(WAYS))("by %s", (way) => {
  test.each(["Xeno", "Shambler", "Grunt", "Soldier"])("a %s goes after its enemy, and hurts it there", (proto) => {
    const sim = flee(way, hunter(proto)).after(0.5);
    const { health } = sim.entity("prey");
    sim.until(() => crossings(sim, "hunter").length > 0 && sim.entity("prey").health < health, 20);
    expect(sim.log.filter(({ reason }) => reason === "outOfRange" || reason === "unreachable")).toEqual([]);
  });

  test("a follower keeps up", () => {
    const sim = flee(way, hunter("Crew", { ...AGILE, FollowTarget: "prey", FollowRange: 3, FollowCloseRange: 2 }));
    sim.until(() => crossings(sim, "hunter").length > 0 && sim.distance("hunter", "prey") < 3, 15);
    expect(sim.outcomes("hunter").filter((outcome) => outcome !== "arrived")).toEqual([]);
  });
});

test("a follower does not count its leader as near through the ceiling", () => {
  const follower = { ...hunter("Crew", { ...AGILE, FollowTarget: "prey" }), at: [3.5, 5.5, 0] };
  const sim = twoRooms("a ladder", [follower, { ...PREY, at: [3.5, 5.5, 3] }]).after(10);
  expect(pointOf(sim, "hunter")[2]).toBe(3);
});

describe("a chase", () => {
  test.each(["Xeno", "Shambler"])("a %s follows a mirror that its host has taken through", (proto) => {
    const sim = twoRooms("a long link", [hunter(proto)]);
    sim.simulation.update({ entities: [{ id: "pat", proto: "Prey", mirror: true, x: 14, y: 5.5 }] });
    sim.after(0.6).simulation.update({ moves: [["pat", 215, 5.5]] });
    sim.until(() => crossings(sim, "hunter").length > 0 && sim.entity("pat").health < 5000, 10);
  });

  test("ends at a link that the chaser may not take, and at a portal that has closed", () => {
    const sim = flee("a long link", hunter("Xeno", { NavClimb: true }), { needs: "jump" }).after(8);
    expect(sim.inspect("hunter").blackboard.Target).toBeUndefined();
    const other = twoRooms("a portal to far away", [hunter("Xeno"), PREY])
      .after(0.3)
      .run("goto prey 219.5 7.5");
    other
      .until(() => crossings(other, "prey").length > 0)
      .run("undock way")
      .after(8);
    expect(other.inspect("hunter").blackboard.Target).toBeUndefined();
    expect([...crossings(sim, "hunter"), ...crossings(other, "hunter")]).toEqual([]);
  });

  test("does not start at one who was never noticed", () => {
    const prey = { ...PREY, at: [215.5, 5.5] };
    const sim = twoRooms("a portal to far away", [hunter("Xeno", { IdleRange: 0.1 }), prey]).after(5);
    expect(sim.entity("prey").health).toBe(5000);
  });

  test("goes on when the only observer has gone through", () => {
    const sim = twoRooms("a portal to far away", [{ ...hunter("Dozer"), speed: 1.5 }, PREY]).run("observer prey on");
    sim.after(0.5).run("goto prey 217.5 5.5");
    sim.until(() => sim.entity("prey").health < 5000, 10);
    expect(sim.events("slept")).toEqual([]);
  });
});

describe("a soldier", () => {
  test("plans no way by a link that it may not take", () => {
    const [unable, able] = [{}, AGILE].map((blackboard) => flee("a ladder", hunter("Soldier", blackboard)).after(12));
    expect(unable.outcomes("hunter")).not.toContain("unreachable");
    expect([unable, able].map((sim) => crossings(sim, "hunter").length > 0)).toEqual([false, true]);
  });
});

describe("a sound", () => {
  const listener = { proto: "Listener", name: "ear", at: [10.5, 5.5, 0] };
  function hears(sim, point, radius, kind = "Combat") {
    sim.after(1).run(`sound ${kind} ${point.join(" ")} ${radius} 0.3`);
    return sim.world.use(Sounds).best(Sound[kind], sim.id("ear")) !== undefined;
  }

  test.each([
    ["a portal to far away", 0],
    ["a long link", 4.5],
  ])("carries through %s by the distance along it, while that is open", (way, along) => {
    const sim = twoRooms(way, [listener]);
    const source = sim.beyond(17.5, 5.5);
    expect([6.9, 7.1].map((radius) => hears(sim, source, radius + along))).toEqual([false, true]);
    expect(sim.after(0.25).inspect("ear").blackboard).toMatchObject({
      BestSound: expect.arrayContaining([217.5, 5.5]),
      Disturbance: expect.arrayContaining([14.5, 5.5]),
    });
    expect(hears(sim, source, 20, "Danger")).toBe(false);
    expect(hears(sim.run("undock way"), source, 20)).toBe(false);
  });

  test("goes against a one-way link, and through one that needs wings", () => {
    const sim = twoRooms("a long link", [listener], { oneWay: true, needs: "fly" });
    expect(hears(sim, sim.beyond(17.5, 5.5), 12)).toBe(true);
  });

  test("from overhead is as far as it is high", () => {
    const sim = twoRooms("a ladder", [listener]);
    expect([2.9, 3.1].map((radius) => hears(sim, [10.5, 5.5, 3], radius))).toEqual([false, true]);
  });

  test("wakes a sleeper beyond a portal", () => {
    const sim = twoRooms("a portal to far away", [hunter("Dozer")]).after(1);
    expect(sim.run("sound Combat 216.5 5.5 8").after(0.1).events("woke")).toEqual([]);
    expect(sim.run("sound Combat 216.5 5.5 10").after(0.1).events("woke")).toHaveLength(1);
  });
});

describe("one who flees", () => {
  /** A bare ledge under fire, whose only way off is a link. */
  function ledge(blackboard, link = {}) {
    const grids = [{ origin: [0, 0, -3], tiles: room(12, 3) }];
    const links = [{ from: [9.5, 1.5, 0], to: [9.5, 1.5, -3], needs: "jump", oneWay: true, ...link }];
    const spawn = [
      { proto: "Turret", at: [0.5, 1.5, 0] },
      { proto: "Xeno", name: "C", at: [6.5, 1.5, 0], blackboard: { IdleRange: 0.1, ...blackboard } },
    ];
    return simulate(".~~~......./.~~~......./.~~~.......", { world: { grids, links, spawn } });
  }

  test("a hurt soldier leaves by a drop that it can take", () => {
    const flees = (blackboard) => {
      const foe = { proto: "Xeno", at: [3.5, 5.5, 0], speed: 0.2 };
      const soldier = {
        proto: "Soldier",
        name: "S",
        at: [12.5, 5.5, 0],
        facing: 180,
        blackboard: { Caution: 4, ...blackboard },
      };
      const sim = twoRooms("a long link", [foe, { ...foe, at: [3.5, 7.5, 0] }, soldier], {
        needs: "jump",
        oneWay: true,
      });
      return crossings(sim.run("damage S 80").after(6), "S").length > 0;
    };
    expect([flees({ NavJump: false }), flees({})]).toEqual([false, true]);
  });

  test("takes a link to cover, if it may", () => {
    expect(pointOf(ledge({ NavJump: true }).after(3), "C")[2]).toBe(-3);
    const backwards = { from: [9.5, 1.5, -3], to: [9.5, 1.5, 0] };
    for (const sim of [ledge({}), ledge({ NavJump: true }, backwards)]) {
      expect(sim.after(3).events("enteredLink")).toEqual([]);
      expect(sim.outcomes("C")).not.toContain("unreachable");
    }
  });
});
