import { loadBaker } from "@populace/maps/baker";
import { Rays } from "@populace/navigation";
import { expect, test } from "vitest";
import { box, objOf, sheet, TWO_FLOORS } from "../../../maps/src/meshes/levels.fixture.js";
import { act, compound, entity } from "../authoring.fixture.js";
import { simulateMesh } from "../simulate.fixture.js";

await loadBaker();

const yaml = entity("Quarry", "Dummy", "Health, max: 30", "NpcFactionMember, factions: [Xeno]");

test.each(["Grunt", "Soldier"])("a %s on a balcony kills what it sees in the yard, from up there", (proto) => {
  const spawn = [
    { proto, name: "ann", at: [12.6, 8, 3], facing: 180 },
    { proto: "Quarry", name: "prey", at: [6, 8] },
  ];
  const story = simulateMesh(TWO_FLOORS, { spawn, yaml });
  story.until(() => story.events("damaged", "prey").length > 0, 10);
  expect(story.entity("ann").z).toBeCloseTo(3, 0);
  story.until(() => story.events("died", "prey").length > 0, 30);
});

test("a xeno that is shot from a balcony takes the stairs, and does not claw at the ceiling", () => {
  const spawn = [
    { proto: "Turret", name: "gun", at: [12.6, 6, 3], facing: 180 },
    { proto: "Xeno", name: "xeno", at: [6, 6] },
  ];
  const story = simulateMesh(TWO_FLOORS, { spawn }).run("maxhealth xeno 5000").run("heal xeno");
  story.until(() => story.events("damaged", "gun").length > 0, 20);
  expect([story.events("damaged", "xeno").length > 0, story.entity("xeno").z > 2.5]).toEqual([true, true]);
});

test.each([
  ["FindCover", "threatKey: Enemy, key: Spot", [3, 8], [12.6, 8, 3], ({ z }) => z < 0.3],
  ["FindVantage", "targetKey: Enemy, key: Spot", [16, 8, 0], [19, 8, 3], ({ x }) => x < 12],
  ["FindRetreat", "threatKey: Enemy, key: Spot", [7, 1, 0.7], [3, 1], ({ x, z }) => Math.abs(z - (x - 6) / 2) < 0.4],
])("%s stores a spot on real floor, which it can walk to", (name, fields, from, threat, isRight) => {
  const tasks = [act(name, fields), act("MoveTo", "targetKey: Spot, rangeKey: Close"), act("Wait", "key: Pause")];
  const story = simulateMesh(TWO_FLOORS, {
    spawn: [
      { proto: "Npc", name: "ann", at: from, blackboard: { Enemy: "foe", Pause: 60, Close: 0.2 } },
      { proto: "Dummy", name: "foe", at: threat },
    ],
    yaml: compound("Root", tasks) + entity("Npc", "Walker", "HTN, rootTask: Root"),
  });
  story.until(() => story.outcomes("ann").length > 0, 15);
  const [ann, foe] = ["ann", "foe"].map((who) => story.id(who));
  expect([story.outcomes("ann"), isRight(story.entity("ann"))]).toEqual([["arrived"], true]);
  expect(story.world.use(Rays).sees(ann, foe)).toBe(name !== "FindCover");
});

test("a battle on two floors goes on alike after a save, whose copy has no rooms or spots yet", () => {
  const level =
    TWO_FLOORS + objOf(box([3, 5, 0], [0.5, 3, 1]), box([15, 4, 3], [1, 3, 2.5]), sheet([-12, 0, 0], [12, 12]));
  const spawn = [
    { proto: "Grunt", count: 3, in: [13, 3, 6, 8], z: 3, facing: 180 },
    { proto: "Soldier", count: 3, in: [-6, 3, 5, 8] },
  ];
  const story = simulateMesh(level, { spawn });
  story.until(() => story.events("shot").length > 3, 30);
  const copy = story.savedAndLoaded();
  story.after(8, () => copy.step());
  expect([copy.hash(), story.events("damaged").length > 0]).toEqual([story.simulation.hash(), true]);
});
