import { expect, test } from "vitest";
import { expectToSurviveSaving } from "../gameplay/acts.fixture.js";
import { dice } from "../simulate.fixture.js";
import { arena, BRAWLERS, hall, SHOOTERS } from "./arena.fixture.js";

const harmTo = (story, name) => story.events("damaged", name).reduce((sum, { amount }) => sum + amount, 0);

function tossedAt(who, picture = hall("T.........N.........")) {
  const story = arena(picture, { N: who, T: "Thrower" }).after(0.2);
  const { x, y } = story.entity("N");
  return story.run(`toss T HandGrenade ${x} ${y}`);
}

test.each([...BRAWLERS, ...SHOOTERS, "Crew"])("a %s runs from a grenade, and then thinks again", (proto) => {
  const story = tossedAt(proto).after(6);
  expect([story.events("exploded").length, story.run("why N").reply.text.includes("not thinking")]).toEqual([1, false]);
  expect(harmTo(story, "N")).toBeLessThan(12);
});

test("it says why it runs, and a save carries on alike", () => {
  const story = tossedAt("Shambler").after(1);
  expect(story.run("why N").reply.text).toMatch(/not thinking: it is running for safety.*ran from a grenade/s);
  expectToSurviveSaving(story, 3);
});

test.each([
  ["`AvoidsGrenades: false`", "set N AvoidsGrenades false"],
  ["`Buckled`", "set N Buckled true"],
  ["the state Prone", "state N Prone"],
])("with %s it stays", (_, line) => {
  const story = tossedAt("Shambler").run(line).after(3);
  expect([story.events("evaded"), harmTo(story, "N") >= 50]).toEqual([[], true]);
});

test("an order comes before the reflex, and ends it", () => {
  const story = tossedAt("Shambler").after(1).run("goto N 10.5 3.5").after(0.3);
  expect(story.run("why N").reply.text).toContain("`goto` order");
  expect(story.after(0.5).outcomes("N")).toContain("arrived");
});

test("round a corner is as good as far away", () => {
  const story = tossedAt("Shambler", "T.......N#/########.#/########../########..").after(3);
  expect([story.events("exploded").length, harmTo(story, "N")]).toEqual([1, 0]);
});

test("a walker waits outside a blast that lies on its way, and then goes on", () => {
  const cast = { N: { proto: "Crew", blackboard: { FollowTarget: "T" } }, T: "Thrower" };
  const story = arena("T.................N", cast).run("toss T HandGrenade 9.5 0.5").after(8);
  expect([harmTo(story, "N"), story.events("moveFailed"), story.distance("N", "T") < 3.5]).toEqual([0, [], true]);
});

// A Guard is hit by a grenade in only one fight of three, so that takes more fights.
test.each([
  ["Grunt", "Guard", 24],
  ["HardLauncherGrunt", "Shambler", 6],
  ["Bomber", "Shambler", 6],
  ["LauncherBomber", "Xeno", 6],
])(
  "in the fights of a %s with a %s, its grenades do under a fiftieth of their harm to its own side",
  (ours, theirs, fights) => {
    const harm = { own: 0, all: 0 };
    for (let seed = 0; seed < fights; seed++) {
      const { below } = dice(seed);
      const rows = Array.from({ length: 18 }, () => Array(36).fill("."));
      for (let wall = 0; wall < 12; wall++) {
        const [x, y] = [6 + below(24), below(15)];
        for (let along = 0; along < 3; along++) rows[y + along][x] = "#";
      }
      const spawn = [
        { proto: ours, count: 6, in: [0, 2, 4, 14] },
        { proto: "Foe", count: 4, in: [32, 2, 4, 14], facing: 180 },
      ];
      const yaml = `- { type: entity, id: Foe, parent: ${theirs}, components: [{ type: Health, max: 300 }] }`;
      const story = arena(rows.map((row) => row.join("")).join("/"), {}, { yaml, world: { seed, spawn } }).after(20);
      const blasts = new Set(story.events("exploded").map(({ tick, by }) => `${tick} ${by}`));
      for (const { tick, by, entity, amount } of story.events("damaged")) {
        if (!blasts.has(`${tick} ${by}`)) continue;
        harm.all += amount;
        if (entity <= 6) harm.own += amount;
      }
    }
    expect(harm.own / harm.all).toBeLessThan(0.02);
  },
);

test("it does not run for a refuge that lies beyond an enemy in a doorway", () => {
  const cast = { N: { proto: "Crew", blackboard: { IdleRange: 1 } }, X: { proto: "Tough", speed: 0 }, T: "Thrower" };
  const story = arena("T..........N#../............X../#############..", cast);
  story.run("faction N Xeno").run("toss T HandGrenade 11.2 0.5").after(3);
  expect(harmTo(story, "N")).toBeLessThan(5);
});
