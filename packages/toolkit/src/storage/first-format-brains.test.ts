import { fileURLToPath } from "node:url";
import { Keys, Npc } from "@populace/behavior";
import { openWorld } from "@populace/toolkit";
import { expect, test } from "vitest";

// 0.1.0 saved this after one second. An NPC called `aInB` has a child brain of the kind a, which pauses for 2 s and says
// "inner", under a root of the kind B, which then says "outer". Each `searcher` is in an HTN search of some 75 ticks.
const SAVE = fileURLToPath(new URL("./brains-0.1.0.save", import.meta.url));

/** When 0.1.0 itself, going on from the save, had each NPC speak. */
const SPOKE_AT = {
  schedulesInHtn: 61,
  schedulesInSubgoals: 61,
  htnInHtn: 62,
  htnInSubgoals: 62,
  subgoalsInHtn: 63,
  subgoalsInSubgoals: 63,
  schedulesInSchedules: 68,
  htnInSchedules: 70,
  subgoalsInSchedules: 72,
};
const FOUND_AT = { searcher: 75, searcherInHtn: 76, searcherInSubgoals: 77, searcherInSchedules: 81 };

test("root and child brains that 0.1.0 saved in mid-plan and mid-search carry on as they did there", async () => {
  const { simulation } = await openWorld(SAVE, { workers: 0 });
  const events = [];
  simulation.world.events.listen((event) => events.push(event));
  const data = (line) => simulation.execute(line).data;
  const of = (wanted, field) =>
    events.filter(({ type }) => type === wanted).map((event) => [event.tick, event.name, event[field]]);

  for (const name of Object.keys(FOUND_AT)) {
    const { htn, children = [htn] } = data(`why ${name}`);
    expect(children.at(-1), name).toMatchObject({ root: "Search", planning: true });
  }
  expect(data("inspect schedulesInSchedules").schedules.activity).toBe("Creep");
  expect(data("why disabled").htn.verdict).toContain("its brain is not enabled");
  const { world } = simulation;
  const vision = (name) => world.use(Npc).focus(world.find(name)).blackboard.number(Keys.VisionRadius);
  expect([vision("legacy"), vision("planless")]).toEqual([7, 10]);

  for (let tick = 0; tick < 160; tick++) simulation.step();
  expect(of("said", "text")).toEqual([
    ...Object.entries(SPOKE_AT).flatMap(([name, tick]) => [
      [tick, name, "inner"],
      [tick, name, "outer"],
    ]),
    ...Object.entries(FOUND_AT).map(([name, tick]) => [tick, name, "found"]),
  ]);
  // The parent has its own gait back, and the counts behind flags have carried on.
  expect(data("inspect schedulesInSchedules").schedules.activity).toBe("Stride");
  expect(of("flagged", "flag")).toEqual([
    [44, "failing", "failing"],
    [180, "planless", "noProgress"],
  ]);
});
