import { expect, test } from "vitest";
import { manualPage } from "../../../../scripts/manual.fixture.js";
import { differences } from "../history/anatomy.fixture.js";
import { reviewed } from "../review.fixture.js";
import { room, simulate } from "../simulate.fixture.js";
import { DUNGEON_CAST, dungeon } from "./action-table.fixture.js";

test("of 200 who ask at once, the one that is attacked is served first, all are served, and the budget holds", () => {
  const run = () => {
    const spawn = [
      { proto: "Soldier", count: 199, in: [1, 1, 30, 30] },
      { proto: "Goblet", count: 60, in: [1, 1, 30, 30] },
      { proto: "Soldier", name: "last", at: [90.5, 5.5] },
    ];
    const story = simulate(room(100, 32), { world: { spawn } })
      .after(1 / 30)
      .run("spawn Dummy 95.5 5.5");
    const plans = () => story.log.filter(({ type, state }) => type === "stack" || state === "discarded");
    return Object.assign(
      story.until(() => new Set(plans().map(({ entity }) => entity)).size === 200),
      { plans: plans() },
    );
  };
  const { world, simulation, plans, log } = run();
  const asked = log.find(({ goal, state }) => goal === "Survive" && state === "requested");
  const served = plans.findIndex(({ goal }) => goal === "Survive");
  const { work, reviewWork, overdueWork, allowance, longestWait } = simulation.stats().subgoals;
  expect(plans[served].tick - asked.tick).toBeLessThanOrEqual(1);
  expect(plans.slice(served).filter(({ owner }) => owner === "IncreaseWealth").length).toBeGreaterThan(100);
  // One request may overspend, which later ticks pay for.
  expect([allowance, work + reviewWork - overdueWork <= 200 * world.tick + 500]).toEqual([200, true]);
  // Plans are overdue after 12 ticks, and then get three budgets more.
  expect(overdueWork).toBeLessThanOrEqual(600 * (world.tick - 12) + 500);
  expect(longestWait).toBeLessThanOrEqual(30);
  expect(run().simulation.hash()).toBe(simulation.hash());
});

test("while a battle takes the whole budget, no plan waits for more than a second", () => {
  const yaml = [
    ["Red", "Blue"],
    ["Blue", "Red"],
  ].map(
    ([id, foe]) => `
- { type: npcFaction, id: ${id}, hostile: [${foe}] }
- { type: entity, id: ${id}, parent: Soldier, components: [{ type: NpcFactionMember, factions: [${id}] }] }`,
  );
  const spawn = ["Red", "Blue"].map((proto) => ({ proto, count: 150, in: [1, 1, 140, 140] }));
  const { simulation } = simulate(room(142, 142), { yaml: yaml.join(""), world: { spawn } }).after(4);
  const { overdueWork, longestWait } = simulation.stats().subgoals;
  expect(overdueWork).toBeGreaterThan(0);
  expect(longestWait).toBeLessThanOrEqual(30);
});

test("in the dungeon, saves, idle reloads and questions change nothing, in the middle of any stack", () => {
  const [story, twin] = [dungeon(5), dungeon(5)];
  const interrupted = new Set();
  for (let round = 0; round < 45; round++) {
    for (const name of ["rook", "jay"].filter((each) => twin.id(each))) {
      for (const command of ["why", "showstacks", "knowledge"]) twin.run(`${command} ${name}`);
      interrupted.add(twin.entity(name).task);
    }
    if (round % 9 === 4) twin.edit(`${DUNGEON_CAST}# ${round}`).run("reload");
    else {
      const loaded = twin.savedAndLoaded();
      expect(differences(story.simulation, loaded)).toEqual([]);
      for (const each of [story.simulation, twin.simulation, loaded]) for (let tick = 0; tick < 40; tick++) each.step();
      expect(loaded.hash()).toBe(story.simulation.hash());
    }
    expect(twin.after(1.7).simulation.hash()).toBe(story.after(1.7).simulation.hash());
  }
  expect(interrupted.size).toBeGreaterThan(4);
  expect([story.problems, story.events("error")]).toEqual([[], []]);
});

test("the page's magpie takes the best two things", () => {
  const page = manualPage("subgoals");
  const [, yaml] = page.match(/```yaml\n(.*?)```/s);
  expect(reviewed(yaml).found).toEqual([]);
  const story = simulate("############/#M..T#.....#/#....+....J#/#..G.#.....#/############", {
    yaml,
    cast: { M: "Magpie", J: "Jewel", G: "Goblet", T: "Trinket" },
  });
  story.run("tell M @J").after(0.2);
  expect(story.inspect("M").subgoals.summary).toBe("[TravelTo, Snatch] [FillBeak]");
  expect(
    story
      .after(12)
      .events("pickedUp")
      .map(({ target }) => target),
  ).toEqual([2, 3]);
});
