import { expect, test } from "vitest";
import { simulate } from "../simulate.fixture.js";

const duel = () => simulate("A....B", { cast: { A: "Turret", B: "Player" } });

test("`faction` makes and unmakes enemies", () => {
  const sim = duel().run("faction B Crew").after(2);
  expect(sim.events("shot")).toEqual([]);
  expect(sim.run("faction B Crew Xeno").after(2).events("shot").length).toBeGreaterThan(0);
  expect(sim.run("faction B").reply.data.factions).toEqual([]);
});

test("`maxhealth` and `weapon` change a fight, and a save keeps them", () => {
  const sim = duel().run("maxhealth B 1000").run("weapon B 0.5 5").run("attack B A").after(4);
  const hits = sim.events("damaged", "A");
  expect(hits.map(({ amount }) => amount)).toEqual(hits.map(() => 0.5));
  expect(hits.length).toBeGreaterThanOrEqual(18);
  expect(sim.run("inspect B").reply.data).toMatchObject({ maxHealth: 1000, life: "alive" });
  expect(sim.savedAndLoaded().hash()).toBe(sim.simulation.hash());
});

test.each([
  ["faction B Xenno", 'did you mean "Xeno"'],
  ["maxhealth B 0", "must be above 0"],
  ["weapon B -1 2", "DAMAGE"],
  ["weapon B 1 0", "RATE"],
])("%s is refused, and changes nothing", (line, message) => {
  const { simulation } = duel();
  const before = simulation.hash();
  expect(simulation.execute(line)).toMatchObject({ ok: false, text: expect.stringContaining(message) });
  expect(simulation.hash()).toBe(before);
});
