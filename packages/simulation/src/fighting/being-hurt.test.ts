import { expect, test } from "vitest";
import { arena, BRAWLERS, FIGHTERS, hall, hitsOn, SHOOTERS, timesOf } from "./arena.fixture.js";

const shotFromBehind = (proto, metres) =>
  arena(hall(`P${".".repeat(metres - 1)}N....`), { N: { proto, facing: 0 }, P: "Marksman" }).run("attack P N");

test.each(FIGHTERS)("a %s that is shot in the back hits back", (proto) => {
  const story = shotFromBehind(proto, 6).after(5);
  expect(hitsOn(story, "P")[0] - hitsOn(story, "N")[0]).toBeLessThan(4.5);
});

test.each([...BRAWLERS, "Gunman", "Grunt", "Guard"])("a %s that is shot from 40 m closes in", (proto) => {
  expect(hitsOn(shotFromBehind(proto, 40).after(20), "P").length).toBeGreaterThan(0);
});

test("a grunt that is hit tells its squad", () => {
  const cast = { A: { proto: "Grunt", facing: 0 }, B: { proto: "Grunt", facing: 0 }, P: "Marksman" };
  const story = arena(`P${".".repeat(30)}A./${".".repeat(31)}B.`, cast);
  story.after(1).run("attack P A").after(1);
  expect(story.inspect("B").blackboard.Enemy).toEqual({ entity: story.entity("P").id });
});

test("any NPC has its last attacker on its blackboard for 15 s, and a player has not", () => {
  const story = arena("P..N..T", { N: { proto: "Crew", speed: 0 }, P: "Marksman" });
  story.run("attack P N").after(0.2).run("halt P").after(1);
  expect(story.inspect("N").blackboard.LastAttacker).toEqual({ entity: story.entity("P").id });
  expect(story.after(16).inspect("N").blackboard.LastAttacker).toBeUndefined();
  story.run("spawn Turret 6.5 0.5").after(2);
  expect([hitsOn(story, "P").length > 0, story.inspect("P").blackboard.LastAttacker]).toEqual([true, undefined]);
});

test("a monster turns from a far enemy to one that hurts it from close behind", () => {
  const cast = { N: { proto: "Shambler", facing: 0 }, D: "Dummy", P: "Marksman" };
  const story = arena(hall(`P.N${".".repeat(30)}D`), cast).after(2);
  expect(story.inspect("N").blackboard.Enemy).toEqual({ entity: story.entity("D").id });
  expect(story.run("attack P N").after(1).inspect("N").blackboard.Enemy).toEqual({ entity: story.entity("P").id });
});

test.each(FIGHTERS)("ten small hits a second neither stop a %s nor hasten it", (proto) => {
  const fight = (line) => {
    const story = arena(hall("N...P..."), { N: proto, P: "Pest" }).after(2).run(line).after(15);
    return timesOf(story, "N", "shot").length || hitsOn(story, "P").length;
  };
  const [unhurt, pestered] = [fight("halt P"), fight("attack P N")];
  expect(pestered / unhurt).toBeGreaterThan(0.5);
  expect(pestered / unhurt).toBeLessThan(1.15);
});

const ogre = (seconds, at) => `
- type: archetype
  id: Ogre
  parent: Monster
  activities: { MeleeAttack1: { seconds: ${seconds}, events: [{ at: ${at}, do: !type:StrikeOperator {} }] } }
- { type: entity, id: Ogre, parent: Shambler, components: [{ type: Health, max: 9000 }, { type: Schedules, archetype: Ogre }] }
`;

test.each([
  [4, 3.8, 1],
  [4, 0.1, 1],
  [4, 3.8, 30],
  [4, 0.1, 30],
])("a %d s attack that falls at %d s still comes, and no sooner, under hits of %d", (seconds, at, damage) => {
  const story = arena("NP", { N: "Ogre", P: "Tough" }, { yaml: ogre(seconds, at) });
  const blows = hitsOn(
    story.after(30, () => story.world.tick % 9 === 0 && story.run(`damage N ${damage}`)),
    "P",
  );
  expect(blows.length).toBeGreaterThanOrEqual(3);
  expect(Math.min(...blows.slice(1).map((time, i) => time - blows[i]))).toBeGreaterThanOrEqual(seconds - 0.11);
});

const ledge = (metres) =>
  [0, 1, 2, 3, 4, 5, 6]
    .map(
      (y) => `${y === 3 ? "P" : "."}.${"~".repeat(metres)}..${y === 3 ? "N" : "."}..${y > 1 && y < 5 ? "#" : "."}.....`,
    )
    .join("/");

test.each([
  ["Xeno", 3],
  ["Shambler", 3],
  ["Gunman", 20],
  ["Soldier", 20],
  ["Grunt", 40],
])("a %s that is shot across %d m of void gets out of the line of fire, and stays out", (proto, metres) => {
  const story = arena(ledge(metres), { N: { proto, facing: 180 }, P: "Marksman" })
    .run("attack P N")
    .after(40);
  expect(hitsOn(story, "N").length).toBeGreaterThan(0);
  expect(hitsOn(story, "N").filter((time) => time > 10)).toEqual([]);
});

test("it comes out once there is a way to the sniper", () => {
  const story = arena(ledge(1), { N: { proto: "Shambler", facing: 180 }, P: "Marksman" })
    .run("attack P N")
    .after(8);
  expect(story.run("why N").reply.text).toContain("keeps out of the line of fire of P");
  expect(story.events("evaded", "N")).toMatchObject([{ from: "attacker" }]);
  expect(hitsOn(story.run("tile 2 0 .").after(15), "P").length).toBeGreaterThan(0);
});

test("with `AvoidsSnipers: false` it stays where its brain has it", () => {
  const cast = { N: { proto: "Shambler", facing: 180, blackboard: { AvoidsSnipers: false } }, P: "Marksman" };
  expect(arena(ledge(3), cast).run("attack P N").after(10).events("evaded")).toEqual([]);
});

test.each(SHOOTERS)("a %s that can shoot back across a gap does", (proto) => {
  const story = arena(ledge(2), { N: { proto, facing: 180 }, P: "Marksman" })
    .run("attack P N")
    .after(10);
  expect(hitsOn(story, "P").length).toBeGreaterThan(5);
});

test("a soldier that sees a marksman across a gap gets on with its work, and does not dither at the corner", () => {
  const rows = Array.from({ length: 9 }, (_, y) => `...${y % 8 > 2 ? "##" : ".."}..~~~${".".repeat(22)}`);
  const story = arena(rows.join("/"), {
    N: { proto: "Soldier", at: [6.5, 4.5] },
    P: { proto: "Marksman", at: [29.5, 4.5] },
  });
  expect(
    story
      .after(15)
      .events("task", "N")
      .filter(({ goal }) => goal === "Survive"),
  ).toEqual([]);
});

test("a xeno backs away from a spear that reaches across a gap", () => {
  const yaml =
    "- { type: entity, id: Spearman, parent: Dummy, components: [{ type: MeleeWeapon, damage: 1, range: 5 }] }";
  const story = arena("P~~N....../.~~...#.../.~~...#...", { N: "Xeno", P: "Spearman" }, { yaml }).run("attack P N");
  expect(story.after(3).events("evaded", "N")).toMatchObject([{ from: "attacker" }]);
});

test("a grunt turns on one who kills its squadmate with one shot", () => {
  const cast = { A: { proto: "Grunt", facing: 0 }, B: { proto: "Grunt", facing: 0 }, P: "Marksman" };
  const story = arena(`P${".".repeat(30)}A./${".".repeat(31)}B.`, cast).run("weapon P 100 0.1");
  story.after(1).run("attack P A").after(1);
  expect([story.entity("A").health, story.inspect("B").blackboard.Enemy]).toEqual([
    0,
    { entity: story.entity("P").id },
  ]);
});

test("a large monster that is shot from a passage too narrow for it fights or hides", () => {
  const rows = Array.from(
    { length: 9 },
    (_, y) => `${y === 4 ? "...P" : "####"}..........${y > 1 && y < 6 ? "#" : "."}.....`,
  );
  const story = arena(rows.join("/"), {
    N: { proto: "Shambler", at: [8.5, 4.5], radius: 0.9, facing: 180 },
    P: "Marksman",
  });
  story.run("attack P N").after(20);
  expect(hitsOn(story, "P").length > 5 || hitsOn(story, "N").at(-1) < 8).toBe(true);
});

test("a monster with a slow blow does not run from one who shoots it from within its reach", () => {
  const story = arena(
    "PN....#../......#..",
    { N: { proto: "Ogre", facing: 180 }, P: "Marksman" },
    { yaml: ogre(6, 5) },
  );
  expect(story.run("attack P N").after(20).events("evaded")).toEqual([]);
});
