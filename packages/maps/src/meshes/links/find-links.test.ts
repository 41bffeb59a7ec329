import { expect, test } from "vitest";
import { loadBaker } from "../../baker.js";
import { level } from "../../worlds.fixture.js";
import { box, floorsAt, objOf, sheet, TWO_FLOORS } from "../levels.fixture.js";

await loadBaker();

function linksOf(text, links) {
  const { definition, mesh, said } = level({ "level.obj": text }, { links });
  expect(said).toEqual([]);
  for (const [x, y, z] of definition.portals.flatMap(({ from, to }) => [from, to]))
    expect(floorsAt(mesh, x, y).map((floor) => floor.z)).toContainEqual(expect.closeTo(z));
  return definition.portals;
}

/** A deck 3 m up and 24 m long, whose only ledge over the yard is at x = 4. */
const DECK = [...box([0, 0, 0], [4, 24, 3]), ...sheet([4, 0, 0], [6, 24])];
const platforms = (gap, rise = 0) => [...box([0, 0, -1], [4, 4, 1]), ...box([4 + gap, 0, rise - 1], [4, 4, 1])];

test("a ledge gets one-way drops that clear its edge, some metres apart", () => {
  const links = linksOf(objOf(DECK), { drop: 4 });
  expect(links[0]).toMatchObject({ id: "level:drop1", link: { kind: "drop", needs: "jump", oneWay: true } });
  for (const { from, to } of links)
    expect([from[0] < 3.7, from[2], to[0] > 4.3, to[0] < 5, to[2]]).toEqual([true, 3, true, true, 0]);
  const along = [0, ...links.map(({ from }) => from[1]).sort((a, b) => a - b), 24];
  const gaps = along.slice(1).map((y, index) => y - along[index]);
  expect(Math.max(...gaps)).toBeLessThan(8.5);
  expect(Math.min(...gaps.slice(1, -1))).toBeGreaterThan(3.9);
});

test.each([
  ["a ledge that is too high", DECK, { drop: 2.5 }],
  ["a ledge, when only jumps are asked for", DECK, { jump: 2 }],
  ["a ledge behind a wall with one side", [...DECK, box([4, 0, 3], [0, 24, 3])[4]], { drop: 4 }],
  ["a ledge behind a rail", [...DECK, ...box([3.9, 0, 3.9], [0.05, 24, 0.05])], { drop: 4 }],
  ["a gap that is too wide", platforms(2.6), { jump: 2 }],
  ["a gap, when only drops are asked for", platforms(0.5), { drop: 2 }],
  ["a gap with a pane in it", [...platforms(1.5), ...box([4.7, -1, 0], [0.02, 6, 3])], { jump: 2 }],
  ["a gap under a low beam", [...platforms(1.5), ...box([4.6, -1, 1.2], [0.3, 6, 3])], { jump: 2 }],
  ["a hole that is soon walked round", [...platforms(1), ...box([4, 2, -1], [1, 2, 1])], { jump: 2 }],
])("%s gets none", (_, faces, links) => {
  expect(linksOf(objOf(faces), links)).toEqual([]);
});

test.each([0.5, 1.3, 2])("a gap of %s m gets one jump, both ways", (gap) => {
  expect(linksOf(objOf(platforms(gap)), { jump: 2 })).toMatchObject([{ link: { kind: "jump", oneWay: false } }]);
});

test("a gap to a lower floor is crossed only downwards", () => {
  const [link, ...rest] = linksOf(objOf(platforms(1.8, -1.5)), { drop: 2, jump: 2 });
  expect([link.from[2], link.to[2], link.link.oneWay, rest]).toEqual([0, -1.5, true, []]);
});

test("no drop goes through the floor that it starts from", () => {
  const links = linksOf(TWO_FLOORS, { drop: 4, jump: 2 }).filter(({ from }) => from[0] > 12);
  expect(links.length).toBeGreaterThan(0);
  for (const { to } of links) expect(to[0]).toBeLessThan(11.8);
});

test("a baked file, which has no walls, is refused them", () => {
  const { said } = level({ "level.obj": objOf(DECK) }, { baked: true, links: { drop: 4 } });
  expect(said).toEqual([expect.stringContaining("cannot be found on a mesh that is baked already")]);
});
