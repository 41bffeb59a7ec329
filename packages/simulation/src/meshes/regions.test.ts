import { loadBaker } from "@populace/maps/baker";
import { expect, test } from "vitest";
import { objOf, sheet, TWO_FLOORS } from "../../../maps/src/meshes/levels.fixture.js";
import { simulateMesh } from "../simulate.fixture.js";

await loadBaker();

const YARD = objOf(sheet([0, 0, 0], [20, 12]));
const YAML = "- { type: entity, id: Scout, parent: Walker, components: [{ type: Health, max: 100 }] }";

function yard(regions, more = {}, obj = YARD) {
  const spawn = [{ proto: "Scout", name: "ann", at: [2, 2], speed: 4, ...more }];
  return simulateMesh(obj, { mesh: { regions }, spawn, yaml: YAML });
}

/** Sends her across, and gives the seconds that it took and the greatest y on the way. */
function cross(story) {
  const [start, ended] = [story.world.time, story.outcomes().length];
  let furthest = 0;
  story.run("goto ann 18 2").until(() => {
    furthest = Math.max(furthest, story.entity("ann").y);
    return story.outcomes().length > ended;
  });
  return { outcome: story.outcomes().at(-1), seconds: story.world.time - start, furthest };
}

test("mud that cannot be gone round halves the speed, and a patch of it is gone round", () => {
  const plain = cross(yard([]));
  expect(cross(yard([{ ground: "Mud", in: [6, 0, 8, 12] }])).seconds - plain.seconds).toBeCloseTo(2, 0);
  const round = cross(yard([{ ground: "Mud", in: [6, 0, 8, 4] }]));
  expect(round.furthest).toBeGreaterThan(3.9);
  expect(round.seconds).toBeLessThan(plain.seconds + 0.6);
});

test("water is for swimmers and fliers, and stops a player", () => {
  const river = [{ ground: "Water", in: [8, 0, 4, 12] }];
  const outcomes = [{}, { NavSwim: true }, { NavFly: true }].map(
    (blackboard) => cross(yard(river, { blackboard })).outcome,
  );
  expect(outcomes).toEqual(["unreachable", "arrived", "arrived"]);
  expect(yard(river).run("drive ann 1 0").after(4).entity("ann").x).toBeCloseTo(8, 1);
});

test("lava is gone round unhurt, a later region bridges it, and it can come while she walks", () => {
  const lava = {
    id: "lava",
    ground: "Lava",
    outline: [
      [8, -1],
      [8, 13],
      [13, 13],
      [11, -1],
    ],
  };
  const story = yard([lava, { id: "bridge", in: [7, 9, 7, 1.5] }]);
  expect(cross(story)).toMatchObject({ outcome: "arrived", furthest: expect.closeTo(9.2, 0) });
  story.run("unregion bridge").run("goto ann 2 2").after(1);
  expect(story.outcomes().at(-1)).toBe("unreachable");
  story.run("unregion lava").run("goto ann 2 2").after(0.5).run("region spill Lava 6 0 3 7");
  const copy = story.savedAndLoaded();
  story.after(8, () => copy.step());
  expect([story.outcomes().at(-1), story.entity("ann").health]).toEqual(["arrived", 100]);
  expect(copy.hash()).toBe(story.simulation.hash());
});

test("one who is caught by lava is hurt, and gets out", () => {
  const story = yard([], { at: [10, 6] })
    .run("region pool Lava 7 3 6 6")
    .run("goto ann 18 6")
    .after(5);
  expect(story.outcomes().at(-1)).toBe("arrived");
  expect(story.entity("ann").health).toBeGreaterThan(70);
  expect(story.entity("ann").health).toBeLessThan(90);
});

test("a region with a height lies on that floor alone", () => {
  const story = yard([{ ground: "Water", in: [14, 0, 2, 12], z: 0 }], { at: [2, 8] }, TWO_FLOORS);
  story.run("goto ann 18 8 0").after(1).run("goto ann 18 8 3").after(10);
  expect(story.outcomes()).toEqual(["unreachable", "arrived"]);
});

test.each([
  [{ ground: "Lvaa", in: [1, 1, 2, 2] }, /"Lvaa".*Lava/],
  [{ ground: "Mud", in: [40, 1, 2, 2] }, /covers no floor/],
  [{ ground: "Mud", in: [1, 1, 2, 2], z: 9 }, /covers no floor of a mesh near the height 9/],
  [{ ground: "Mud" }, /either "in" or "outline"/],
  [
    {
      ground: "Mud",
      outline: [
        [0, 0],
        [4, 0],
        [1, 1],
        [0, 4],
      ],
    },
    /must be convex/,
  ],
  [
    {
      ground: "Mud",
      outline: [
        [0, 0],
        [4, 0],
        [8, 0],
      ],
    },
    /must enclose some area/,
  ],
])("the region %j is refused", (region, message) => {
  expect(() => yard([region])).toThrow(message);
});

test.each([
  ["links", "Lava", {}, "unreachable"],
  ["portals", "Lava", {}, "unreachable"],
  ["links", "Water", {}, "unreachable"],
  ["links", "Water", { NavSwim: true }, "arrived"],
  ["portals", "Lava", { NavFly: true }, "arrived"],
])("%s from a grid that end in %s, for one with %j: %s", (list, ground, blackboard, outcome) => {
  const story = simulateMesh(YARD, {
    mesh: { regions: [{ ground, in: [6, 0, 8, 12] }] },
    world: { grids: [{ origin: [0, -5], tiles: "....." }], [list]: [{ from: [4.5, -4.5], to: [12, 2] }] },
    spawn: [{ proto: "Walker", name: "ann", at: [0.5, -4.5], blackboard }],
  });
  expect(cross(story).outcome).toBe(outcome);
});
