import { describe, expect, test } from "vitest";
import { act, brain, compound, entity, failures, probe, tag, when } from "../authoring.fixture.js";
import { room } from "../simulate.fixture.js";

const stored = (sim) => sim.inspect("N").blackboard;
const doing = (picture, tasks, options = {}) =>
  brain(picture, compound("Root", [...tasks, probe("end")]) + (options.yaml ?? ""), options);
const finish = (sim) => sim.until(() => sim.calls.includes("+end"));

describe("operators on values", () => {
  test.each([
    ["SetFloat", "amount: 2.5", 2.5],
    ["AddFloat", "amount: -3", 7],
    ["SetRandomFloat", "minAmount: 4, maxAmount: 5", expect.closeTo(4.5, 0)],
    ["Random", "minKey: MeleeRange, maxKey: MovementRange", expect.toSatisfy((value) => value > 1 && value < 1.5)],
    ["PickRandomRotation", "", expect.toSatisfy((value) => value > 0 && value < 2 * Math.PI)],
  ])("%s stores its number", (name, fields, value) => {
    expect(stored(finish(doing("N", [act(name, `targetKey: A, ${fields}`)], { blackboard: { A: 10 } }))).A).toEqual(
      value,
    );
  });

  test("SetBool on a navigation key changes where the NPC can go", () => {
    const tasks = [act("SetBool", "targetKey: NavClimb, value: true"), act("MoveTo", "targetKey: Goal")];
    expect(finish(doing("N.t....", tasks, { blackboard: { Goal: [6.5, 0.5] } })).events("climbed")).toHaveLength(1);
  });

  test.each([
    ["AddFloat", "targetKey: Absent"],
    ["Random", "targetKey: A, minKey: Absent, maxKey: MeleeRange"],
    ["MoveTo", ""],
    ["SayKey", "key: Absent"],
  ])("%s is invalid without its key", (name, fields) => {
    expect(
      doing("N", [act(name, fields)])
        .after(1)
        .events("plan"),
    ).toEqual([]);
  });

  test("Wait counts its key down and removes it, but leaves it for a better plan", () => {
    const yaml = compound("Root", { when: [when("KeyExists", "key: Go")], tasks: [probe("go")] }, [
      act("Wait", "key: Time"),
    ]);
    expect(stored(brain("N", yaml, { blackboard: { Time: 1 } }).after(1)).Time).toBeUndefined();
    expect(
      stored(
        brain("N", yaml, { blackboard: { Time: 9 } })
          .after(1)
          .run("set N Go 1")
          .after(2),
      ).Time,
    ).toBeGreaterThan(7);
  });

  test("RotateToTarget turns and removes its key, and fails without one", () => {
    const { facing, blackboard } = finish(
      doing("N", [act("RotateToTarget")], { blackboard: { RotateTarget: -2 } }),
    ).inspect("N");
    expect([facing, blackboard.RotateTarget]).toEqual([expect.closeTo(-2), undefined]);
    expect(failures(doing("N", [act("RotateToTarget")]).after(0.1))).toEqual(["noTarget"]);
  });
});

describe("operators that move", () => {
  test("MoveTo lets later range checks pass in planning, walks there and cleans up", () => {
    const near = `preconditions: [${when("CoordinatesInRange", "targetKey: Goal, rangeKey: MeleeRange")}]`;
    const sim = finish(
      doing("N.......G", [act("MoveTo", "targetKey: Goal"), act("No", "", near)], { blackboard: { Goal: [8.5, 0.5] } }),
    );
    expect(sim.distance("N", "G")).toBeLessThanOrEqual(1.5);
    expect(Object.keys(stored(sim))).toEqual(["NavInteract", "Owner"]);
  });

  test("MoveTo without a search in planning fails when it runs", () => {
    const sim = doing("N.#...", [act("MoveTo", "targetKey: Goal, pathfindInPlanning: false")], {
      blackboard: { Goal: [5.5, 0.5] },
    });
    expect(failures(sim.until(() => failures(sim).length > 0))).toEqual(["unreachable"]);
  });

  test("MoveTo can stop at first sight", () => {
    const sim = doing(
      "N........../##########./G..........",
      [act("MoveTo", "targetKey: Goal, stopOnLineOfSight: true")],
      { blackboard: { Goal: [0.5, 2.5] } },
    );
    expect(finish(sim).distance("N", "G")).toBeGreaterThan(4);
    expect(sim.entity("N").y).toBeGreaterThan(1.5);
  });

  test("PickAccessible picks varied spots that are in range and on its own side of a wall", () => {
    const yaml = compound("Root", [act("PickAccessible", "rangeKey: IdleRange")]);
    const sim = brain("..........N.#...", yaml, { blackboard: { IdleRange: 4 }, htn: "planCooldown: 0" }).after(0.2);
    const spots = new Set();
    sim.after(3, () => spots.add(stored(sim).TargetCoordinates[0]));
    expect(spots.size).toBeGreaterThan(3);
    expect([...spots].filter((x) => x < 6.5 || x > 12)).toEqual([]);
  });

  test("Juke sidesteps until its plan ends", () => {
    const sim = doing(room(7, 7).replace(/\.{7}/, "...N..."), [act("Juke")]);
    sim
      .until(() => sim.distance("N", [4.5, 1.5]) > 0.7, 2)
      .run("damage N 100")
      .after(1);
    expect(sim.inspect("N").velocity).toEqual([0, 0]);
  });
});

test.each([
  ["KeyExists", "key: A", true],
  ["KeyExists", "key: VisionRadius", false],
  ["KeyExists", "key: OwnerCoordinates", false],
  ["KeyNotExists", "key: A", false],
  ["KeyNotExists", "key: Absent", true],
  ["KeyFloatLess", "key: A, value: 3", false],
  ["KeyFloatLess", "key: A, value: 3.1", true],
  ["KeyFloatLess", "key: Absent, value: 3", false],
  ["KeyFloatGreater", "key: A, value: 3", false],
  ["KeyFloatGreater", "key: VisionRadius, value: 9", true],
  ["KeyFloatEquals", "key: A, value: 3", true],
  ["KeyFloatEquals", "key: A, value: 3.01", false],
  ["KeyBoolEquals", "key: CanMove", true],
  ["KeyBoolEquals", "key: NavPry, value: false", true],
  ["KeyBoolEquals", "key: Absent, value: false", false],
  ["HasOrders", "orders: enum.Orders.Stay", true],
  ["HasOrders", "orders: Follow", false],
  ["CoordinatesInRange", "targetKey: Spot, rangeKey: A", false],
  ["CoordinatesInRange", "targetKey: Spot, rangeKey: VisionRadius", true],
  ["CoordinatesInRange", "targetKey: Absent, rangeKey: A", false],
  ["CoordinatesNotInRange", "targetKey: Spot, rangeKey: A", true],
  ["CoordinatesNotInRange", "targetKey: Absent, rangeKey: A", false],
  ["TargetInRange", "targetKey: Target, rangeKey: A", true],
  ["TargetInRange", "targetKey: Hidden, rangeKey: A", false],
  ["TargetInLOS", "rangeKey: A", true],
  ["TargetInLOS", "rangeKey: MeleeRange", false],
  ["TargetInLOS", "targetKey: Hidden, rangeKey: VisionRadius", false],
  ["Buckled", "isBuckled: false", true],
  ["Pulled", "", false],
  ["ActiveHandFree", "", false],
  ["ActiveHandComponent", "components: [{ type: Gun }], invert: true", true],
])("%s { %s } is %s", (name, fields, holds) => {
  const sim = brain("NwT+H", compound("Root", { when: [when(name, fields)], tasks: [probe("yes")] }, [probe("no")]), {
    blackboard: { A: 3, Spot: [3.5, 0.5], Target: "T", Hidden: "H", CurrentOrders: "Stay" },
    cast: { T: "Dummy", H: "Dummy" },
  });
  expect(sim.after(0.1).calls).toEqual([holds ? "+yes" : "+no"]);
});

describe("utility queries", () => {
  const HOSTILES = tag("NearbyHostilesQuery");
  const XENO = ["NpcFactionMember, factions: [Xeno]"];
  const con = (name, curve = tag("BoolCurve")) => tag(`${name}Con`, `curve: ${curve}`);
  const nearer = con("TargetDistance", tag("PresetCurve", "preset: NearerIsBetter"));
  const further = con("TargetDistance", tag("QuadraticCurve"));
  const yaml =
    entity("Corpse", "Dummy", "Health, current: 0") +
    entity("Downed", "Dummy", "Health, current: 5, critical: 10") +
    entity("Hurt", "Dummy", "Health, current: 40", "Edible");
  const cast = { D: "Corpse", C: "Downed", A: "Dummy", U: "Hurt", W: "Walker", H: "Dummy", F: "Dummy" };

  test.each([
    ["the nearest", "D", [nearer]],
    ["the furthest within vision", "H", [further]],
    ["the nearest alive", "A", [nearer, con("TargetIsAlive")]],
    ["the critical", "C", [further, con("TargetIsCrit")]],
    ["the dead", "D", [further, con("TargetIsDead")]],
    [
      "the weakest alive",
      "U",
      [con("TargetIsAlive"), con("TargetHealth", tag("QuadraticCurve", "slope: -1, yOffset: 1"))],
    ],
    ["the furthest in sight", "U", [further, con("TargetInLOS")]],
    ["one out of sight", "H", [nearer, con("TargetInLOS", tag("InverseBoolCurve"))]],
    ["the present target though hidden", "H", [further, con("TargetInLOSOrCurrent")], { Target: "H" }],
    ["no other hidden one", "U", [further, con("TargetInLOSOrCurrent")]],
    ["the one ordered", "C", [con("OrderedTarget")], { CurrentOrderedTarget: "C" }],
    [
      "the peak of a parabola",
      "A",
      [con("TargetDistance", tag("QuadraticCurve", "slope: -1, exponent: 2, xOffset: 0.3, yOffset: 1"))],
    ],
    [
      "no one where the curve is undefined",
      undefined,
      [con("TargetDistance", tag("QuadraticCurve", "exponent: 0.5, xOffset: 2"))],
    ],
    ["by a marker component", "U", [], {}, `query: [${tag("ComponentQuery", "components: [{ type: Edible }]")}]`],
    [
      "by a filter",
      "U",
      [nearer],
      {},
      `query: [${HOSTILES}, ${tag("ComponentFilter", "components: [{ type: Edible }]")}]`,
    ],
    [
      "by an inverted filter",
      "W",
      [nearer],
      {},
      `query: [${tag("ComponentQuery", "components: [{ type: Body }]")}, ${tag("ComponentFilter", "components: [{ type: NpcFactionMember }], retainWithComp: false")}]`,
    ],
    ["among the nearest `limit`", "C", [further], {}, `query: [${HOSTILES}], limit: 2`],
    [
      "among the nearest `limit` that score, not counting those rejected",
      "A",
      [
        con("TargetIsCrit", tag("QuadraticCurve", "slope: -0.95, yOffset: 1")),
        further,
        con("TargetIsCrit", tag("InverseBoolCurve")),
      ],
      {},
      `query: [${HOSTILES}], limit: 2`,
    ],
  ])("picks %s", (_, name, considerations, blackboard = {}, query = `query: [${HOSTILES}]`) => {
    const sim = doing("NDCAUW#H.....F", [act("Utility", "proto: Q, key: Best")], {
      yaml: `${yaml}- { type: utilityQuery, id: Q, ${query}, considerations: [${considerations}] }\n`,
      components: XENO,
      cast,
      blackboard,
    }).after(0.1);
    expect(stored(sim).Best?.entity).toBe(name && sim.entity(name).id);
  });

  test("a service changes the target within one plan, and clears the key when there is none", () => {
    const services = `services: [${tag("UtilityService", "proto: EnemiesInSight, key: Target")}]`;
    const sim = doing("N.A.B", [probe("x", "", services)], {
      components: XENO,
      cast: { A: "Dummy", B: "Dummy" },
    }).after(1);
    expect(stored(sim).Target).toEqual({ entity: 2 });
    expect(stored(sim.run("damage A 100").after(1)).Target).toEqual({ entity: 3 });
    expect(stored(sim.run("despawn B").after(1)).Target).toBeUndefined();
    expect(sim.calls).toEqual(["+x"]);
  });

  test("a healer shuns the patient that it cannot reach and treats another, and planning never speaks", () => {
    const tasks = [act("Utility", "proto: EnemiesInSight"), act("Speak", "speech: coming"), act("MoveTo")];
    const sim = finish(doing("A.wN......B", tasks, { components: XENO, cast: { A: "Dummy", B: "Dummy" } }));
    expect(sim.distance("N", "B")).toBeLessThanOrEqual(1.5);
    expect(sim.events("said")).toHaveLength(1);
  });

  test.each([
    ["PickMeleeTarget", 4.5, "B"],
    ["PickRangedTarget", 4.5, "B"],
    ["PickRangedTarget", 0, "A"],
  ])("%s at speed %d picks %s", (operator, speed, name) => {
    const sim = doing("A.wN....B.C", [act(operator)], {
      components: [...XENO, `Body, speed: ${speed}`],
      cast: { A: "Dummy", B: "Dummy", C: "Dummy" },
    });
    expect(stored(finish(sim)).CombatTarget).toEqual({ entity: sim.entity(name).id });
  });

  test("a curve preset that refers to itself is refused", () => {
    const loop = `- { type: utilityCurvePreset, id: P, curve: ${tag("PresetCurve", "preset: P")} }\n`;
    expect(() => doing("N", [], { yaml: loop })).toThrow(/refers to itself/);
  });
});

test("a brain in the legacy dialect takes that dialect's defaults", () => {
  const yaml =
    compound("Root", ["{ id: Say }", "{ id: Walk }"]) +
    `- { type: htnPrimitive, id: Say, operator: ${tag("SayKeyOperator", "key: VisionRadius")} }\n` +
    `- { type: htnPrimitive, id: Walk, operator: ${tag("MoveToOperator")} }\n`;
  const sim = brain("N.....", yaml, { blackboard: { MovementTarget: [5.5, 0.5] } }).after(2);
  expect(sim.events("said")).toMatchObject([{ text: "7" }]);
  expect(sim.outcomes()).toEqual(["arrived"]);
});
