import { Keys } from "@populace/behavior";
import { SIGNAL_MEANINGS } from "@populace/perception";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { entity } from "./authoring.fixture.js";
import { simulate } from "./simulate.fixture.js";

const examples = (name) => Array.from(manualPage(name).matchAll(/^```yaml\n(.*?)^```/gms), (match) => match[1]);

test("the behaviour page's examples load without a warning, and do what it says", () => {
  const yaml =
    examples("behaviour").join("\n") +
    entity("Host", "Walker", "HTN, rootTask: Greeter") +
    entity("Brawler", "Pirate", "HTN, rootTask: Brawl, blackboard: { Angry: true }");
  const cast = { G: "Guard", H: "Host", B: "Brawler", C: { proto: "Crew", speed: 0 } };
  const sim = simulate("H........./G........./##########/B..C......", { yaml, cast }).after(3);
  expect(sim.warnings).toEqual([]);
  expect(sim.events("plan", "G").map(({ traversal }) => traversal)).toEqual(["0", "1,0,0"]);
  expect(sim.events("said", "H")[0].text).toBe("Hello.");
  expect(sim.entity("C").health).toBeLessThan(100);
  expect(sim.run("set B Angry false").after(0.1).events("taskFailed", "B")).toMatchObject([
    { reason: "conditionFailed" },
  ]);
});

test("the behaviour page lists every built-in key", () => {
  expect(Object.keys(Keys).filter((key) => !manualPage("behaviour").includes(`\`${key}\``))).toEqual([]);
});

test("the worlds page's examples run", () => {
  for (const example of examples("worlds")) {
    const world = parse(example);
    const sim = simulate("~", { world }).after(11);
    expect([...sim.warnings, ...sim.problems]).toEqual([]);
    expect(sim.outcomes("ann")).toEqual(["arrived"]);
  }
  expect.hasAssertions();
});

test("the performance page's villager sleeps until a player comes", () => {
  const sim = simulate("V.........", { yaml: examples("performance")[0], cast: { V: "Villager" } }).after(1);
  expect([sim.warnings, sim.inspect("V").detail]).toEqual([[], "asleep"]);
  expect(sim.run("spawn Player 9.5 0.5").after(0.3).inspect("V").detail).toBe("full");
});

test("the senses page's sentry goes to what it hears, through a wall, and to nothing else", () => {
  const sim = simulate("S...#..../........B", { yaml: examples("senses")[0], cast: { S: "Sentry" } });
  expect(sim.run("sound World @B 20 1").run("sound Combat @B 5 1").after(2).distance("S", "B")).toBeGreaterThan(8);
  expect(sim.run("sound Combat @B 20 1").after(4).distance("S", "B")).toBeLessThan(1.6);
  expect(sim.warnings).toEqual([]);
});

test("the fighting page's villager runs from whoever hurts it", () => {
  const cast = { P: "Player", V: { proto: "Villager", blackboard: { IdleRange: 1 } } };
  const sim = simulate("P.V...................", { yaml: examples("fighting")[0], cast }).after(3);
  expect(sim.distance("V", "P")).toBeLessThan(5);
  expect(sim.run("attack P V").after(3).distance("V", "P")).toBeGreaterThan(8);
  expect(sim.warnings).toEqual([]);
});

test("the senses page lists every condition", () => {
  const rows = Object.entries(SIGNAL_MEANINGS).map(([name, meaning]) => `| \`${name}\` | ${meaning} |`);
  expect(manualPage("senses")).toContain(rows.join("\n"));
});
