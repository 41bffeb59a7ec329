import { Steering } from "@populace/steering";
import { expect, test } from "vitest";
import { act, compound, entity, when } from "../authoring.fixture.js";
import { room, simulate } from "../simulate.fixture.js";

const FOLLOW = "targetKey: FollowTarget, rangeKey: FollowCloseRange, removeKeyOnFinish: false";
const yaml = [
  entity("Red", "Walker", "NpcFactionMember, factions: [Xeno]"),
  entity("Blue", "Walker", "NpcFactionMember, factions: [Crew]"),
  entity("Caller", "Walker", "HTN, rootTask: Call"),
  compound("Call", [act("MoveTo", `${FOLLOW}, onFoot: false`), act("Wait", "key: MaximumIdleTime")]),
  entity("Greeter", "Walker", "HTN, rootTask: Greet"),
  compound("Greet", [
    act("MoveTo", FOLLOW),
    act(
      "Speak",
      "speech: Hello",
      `preconditions: [${when("TargetInRange", "targetKey: FollowTarget, rangeKey: FollowCloseRange")}]`,
    ),
    act("Wait", "key: MaximumIdleTime"),
  ]),
].join("");
const follower = { proto: "Crew", blackboard: { FollowTarget: "G" } };

/** N and G stand 2 m apart, with that tile between them. The way round is 15 m, unless it is closed too. */
const parted = (tile, end = ".") => ["N", "G"].map((who) => `${who}.......`).join(`/${tile.repeat(7)}${end}/`);
const hasCrossed = (sim) => sim.entity("N").y > 2;

test.each(["#", "w", "~"])("a follower on the other side of %s from its leader walks round, and then rests", (tile) => {
  const sim = simulate(parted(tile), { cast: { G: "Walker", N: follower } }).after(6);
  expect([hasCrossed(sim), sim.distance("N", "G") <= 3]).toEqual([true, true]);
  expect(sim.after(10).outcomes("N")).toEqual(["arrived"]);
});

test.each(["#", "w", "~"])("with no way round %s, it is as near as it can be, and waits", (tile) => {
  const sim = simulate(parted(tile, tile), { cast: { G: "Walker", N: follower } }).after(10);
  expect([sim.outcomes("N"), sim.distance("N", sim.markers.N)]).toEqual([[], 0]);
});

test.each([
  ["a pillar", "...../N.#.G/....."],
  ["a shut door", "..#../N.+.G/..#.."],
  ["a counter", parted("t")],
])("a leader behind %s is near", (_, picture) => {
  const sim = simulate(picture, { cast: { G: "Walker", N: follower } }).after(10);
  expect(sim.distance("N", sim.markers.N)).toBe(0);
});

function move(tile, cast, options) {
  const sim = simulate(parted(tile), { yaml, cast });
  const target = options.target && sim.id("G");
  sim.world.use(Steering).moveTo(sim.id("N"), sim.place(sim.markers.G), { range: 3, ...options, target });
  return sim.after(6);
}

const KINDS = [{}, { target: true }, { target: true, keepNear: true }];

test.each(["#", "w", "~"].flatMap((tile) => KINDS.map((options) => [tile, options])))(
  "a move does not arrive across %s (%o)",
  (tile, options) => {
    const sim = move(tile, { N: "Walker", G: "Walker" }, options);
    expect([hasCrossed(sim), sim.outcomes("N")]).toEqual([true, ["arrived"]]);
  },
);

test.each(KINDS)("an enemy is in range across a gap (%o)", (options) => {
  const sim = move("~", { N: "Red", G: "Blue" }, options);
  expect([sim.distance("N", sim.markers.N), sim.outcomes("N")]).toEqual([0, ["arrived"]]);
});

test("and so is anyone, with `onFoot: false`", () => {
  const cast = { G: "Walker", N: { proto: "Caller", blackboard: { FollowTarget: "G" } } };
  const sim = simulate(parted("~"), { yaml, cast }).after(3);
  expect([sim.distance("N", sim.markers.N), sim.outcomes("N")[0]]).toEqual([0, "arrived"]);
});

test("a target that gets behind a wall while the walker is under way is not reached through the wall", () => {
  const sim = simulate("G......N/#######./........", { cast: { N: "Walker", G: "Walker" } });
  const steering = sim.world.use(Steering);
  const path = sim.run("goto N @G").after(0.1) && steering.path[sim.id("N")];
  sim.run("despawn G").run("spawn Walker 0.5 2.5 H");
  steering.moveTo(sim.id("N"), sim.place([0.5, 2.5]), { range: 2.5, target: sim.id("H"), path });
  expect([hasCrossed(sim.after(8)), sim.outcomes("N").at(-1)]).toEqual([true, "arrived"]);
});

test("large bodies come within a range that is shorter than their radii, even beside a wall", () => {
  const spawn = [
    { proto: "Walker", name: "G", at: [17.5, 5], radius: 1.4 },
    { proto: "Greeter", name: "N", at: [3, 5], radius: 1.4, blackboard: { FollowTarget: "G", FollowCloseRange: 1 } },
  ];
  const sim = simulate(room(18, 8), { yaml, world: { spawn } }).after(5);
  expect(sim.events("said", "N")).not.toEqual([]);
  expect(sim.distance("N", "G")).toBeCloseTo(3.1, 0);
});
