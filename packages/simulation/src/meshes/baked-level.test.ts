import { Rays } from "@populace/navigation";
import { expect, test } from "vitest";
import { box, objOf, sheet } from "../../../maps/src/meshes/levels.fixture.js";
import { simulateMesh } from "../simulate.fixture.js";

// Two floors with a pit between them, and a wall across the far one that the baked file knows nothing of.
const FLOORS = [sheet([0, 0, 0], [4, 4]), sheet([6, 0, 0], [8, 4])];
const WALL = box([10, 0, 0], [0.2, 4, 3]);
const load = (mesh) =>
  simulateMesh(objOf(...FLOORS), { mesh: { baked: true, ...mesh }, files: { "art.obj": objOf(...FLOORS, WALL) } });
const seen = (story) => [8, 12].map((x) => story.world.use(Rays).canSee(story.place([2, 2]), story.place([x, 2])));

test("a baked mesh that names its level is seen across by that level's triangles", () => {
  expect(seen(load())).toEqual([false, false]);
  expect(seen(load({ level: "art.obj" }))).toEqual([true, false]);
});

test("a host sends both", () => {
  const geometry = (faces) => ({
    vertices: faces.flat(2),
    triangles: faces.flatMap((_, face) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * face + corner)),
  });
  const story = load();
  const mesh = { id: "level", baked: true, ...geometry(FLOORS.flat()), level: geometry([...FLOORS.flat(), ...WALL]) };
  expect(story.simulation.update({ meshes: [mesh] })).toEqual([]);
  expect(seen(story)).toEqual([true, false]);
});

test("with its level, jumps are found on it", () => {
  const story = load({ level: "art.obj", links: { jump: 3 } })
    .run("spawn Walker 2 2 ann")
    .run("set ann NavJump true");
  expect(story.run("goto ann 8 2").after(5).outcomes()).toEqual(["arrived"]);
});

test("a level that is missing, or that has no baked file, is refused", () => {
  expect(() => load({ level: "gone.obj" })).toThrow(/gone\.obj/);
  expect(() => load({ level: "art.obj", baked: false })).toThrow(/"level" goes with "baked: true"/);
});

test("worlds that differ only in a level's triangles have different hashes, and a save keeps each", () => {
  const stories = [load(), load({ level: "art.obj" })];
  const hashes = stories.map(({ simulation }) => simulation.hash());
  expect(hashes[0]).not.toBe(hashes[1]);
  expect(stories.map((story) => story.savedAndLoaded().hash())).toEqual(hashes);
});
