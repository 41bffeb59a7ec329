import { expect, test } from "vitest";
import { room } from "../simulate.fixture.js";
import { arena, BRAWLERS, FIGHTERS, hall, hitsOn, timesOf } from "./arena.fixture.js";

test.each(BRAWLERS.flatMap((proto) => [0.2, 0.45].map((throttle) => [proto, throttle])))(
  "a %s lands blows on one that walks away at a throttle of %d",
  (proto, throttle) => {
    const story = arena(hall(`N..P${".".repeat(45)}`, 3), { N: proto, P: "Tough" }).run(`drive P ${throttle} 0`);
    expect(hitsOn(story.after(18), "P").length).toBeGreaterThanOrEqual(6);
  },
);

test.each(FIGHTERS)("no one can run rings round a %s", (proto) => {
  const cast = { N: { proto, at: [15, 15] }, P: { proto: "Tough", at: [16.2, 15] } };
  const story = arena(room(30, 30), cast).after(12, (now) => {
    const [centre, runner] = [now.entity("N"), now.entity("P")];
    const [dx, dy] = [runner.x - centre.x, runner.y - centre.y];
    const outwards = 1.2 - Math.hypot(dx, dy);
    now.run(`drive P ${dx * outwards - dy} ${dy * outwards + dx}`);
  });
  expect(hitsOn(story, "P").length).toBeGreaterThanOrEqual(6);
});

test.each([8, 10, 15, 20, 25])("a turret hits one that turns about every %d ticks", (ticks) => {
  const story = arena(hall("N.......P", 13), { N: "Turret", P: "Tough" });
  story.after(30, () => story.run(`drive P 0 ${Math.floor(story.world.tick / ticks) % 2 ? 1 : -1}`));
  expect(hitsOn(story, "P").length / timesOf(story, "N", "shot").length).toBeGreaterThan(0.12);
});

test("a slow shot meets one that keeps its course", () => {
  const yaml = `
- type: entity
  id: Mortar
  parent: Turret
  components: [{ type: Gun, projectileSpeed: 6 }, { type: Blackboard, values: { RangedRange: 40, VisionRadius: 40 } }]`;
  const cast = { N: { proto: "Mortar", at: [2, 2] }, P: { proto: "Tough", at: [8, 2] } };
  const story = arena(room(10, 90), cast, { yaml }).run("drive P 0 0.8").after(20);
  expect(hitsOn(story, "P").length).toBeGreaterThanOrEqual(
    timesOf(story, "N", "shot").filter((time) => time < 6).length - 1,
  );
});

test.each([...BRAWLERS, "Grunt"])("a %s with a radius of 2 m strikes one as large", (proto) => {
  const cast = { N: { proto, at: [4, 8], radius: 2 }, P: { proto: "Tough", at: [8.5, 8], radius: 2, speed: 0 } };
  const story = arena(room(20, 16), cast).after(10);
  expect(story.events("shot")).toEqual([]);
  expect(hitsOn(story, "P").length).toBeGreaterThanOrEqual(5);
});

test("a monster that can only shoot does so at one who stands right by it", () => {
  const yaml = `
- { type: archetype, id: Spitter, parent: Monster, activities: { RangeAttack1: { seconds: 1, events: [{ at: 0.5, do: !type:FireOperator {} }] } } }
- { type: entity, id: Spitter, parent: Shambler, components: [{ type: Gun }, { type: Schedules, archetype: Spitter }] }`;
  expect(hitsOn(arena("NP", { N: "Spitter", P: "Tough" }, { yaml }).after(5), "P").length).toBeGreaterThanOrEqual(3);
});
