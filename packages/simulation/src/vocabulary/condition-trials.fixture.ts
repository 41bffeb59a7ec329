import { expect } from "vitest";
import { when } from "../authoring.fixture.js";
import { ELUDED, type Trial } from "./trials.fixture.js";

type Scene = Partial<Trial> & { fields?: string };

/** A scene in which the precondition holds, and what differs in those where it does not. */
function trials(name: string, holds: Scene, ...fails: [Scene, ...Scene[]]): [string, Trial[]] {
  const trial = ({ fields, ...scene }: Scene, answer: string): Trial => ({
    ...scene,
    condition: when(name, fields),
    check: (outcome) => expect(outcome.said()[0]).toBe(answer),
  });
  return [`${name}Precondition`, [trial(holds, "yes"), ...fails.map((scene) => trial({ ...holds, ...scene }, "no"))]];
}

const sum = (value: number) => ({ values: { Sum: value } });
const target = (letter: string, proto = "Dummy") => ({ cast: { [letter]: proto }, values: { Target: `$${letter}` } });
const goal = (letter: string) => ({ values: { Goal: `@${letter}` } });
const holding = (...items: string[]) => ({ state: [`Hands, holding: [${items}]`] });
const hunger = (level: number) => ({ state: [`Hunger, startingHunger: ${level}`] });
const flag = (name: string) => trials(name, { values: { [name]: true } }, { values: {} });
const squad = { abilities: ["SquadMember"], cast: { A: "SquadMate" } };
const NEAR = "rangeKey: FollowCloseRange";

export const CONDITION_TRIALS: Record<string, Trial[]> = Object.fromEntries([
  trials("KeyExists", { fields: "key: Sum", ...sum(1) }, { values: {} }),
  trials("KeyNotExists", { fields: "key: Sum" }, sum(1)),
  trials("KeyFloatLess", { fields: "key: Sum, value: 2", ...sum(1) }, sum(2)),
  trials("KeyFloatGreater", { fields: "key: Sum, value: 2", ...sum(3) }, sum(2)),
  trials("KeyFloatEquals", { fields: "key: Sum, value: 2", ...sum(2) }, sum(3)),
  trials("KeyBoolEquals", { fields: "key: Flag", values: { Flag: true } }, { values: { Flag: false } }),
  trials("HasOrders", { fields: "orders: Stay", values: { CurrentOrders: "Stay" } }, { fields: "orders: Go" }),
  trials("Formula", { fields: "is: Sum > 2", ...sum(3) }, sum(2)),
  trials("HasStatusEffect", { fields: "statusEffect: Drunk", values: { Drunk: true } }, { values: {} }),
  flag("Buckled"),
  flag("Pulled"),
  flag("InContainer"),

  trials("CoordinatesInRange", { fields: `targetKey: Goal, ${NEAR}`, ...goal("A") }, goal("B")),
  trials("CoordinatesNotInRange", { fields: `targetKey: Goal, ${NEAR}`, ...goal("B") }, goal("A")),
  trials("TargetInRange", { fields: `targetKey: Target, ${NEAR}`, ...target("A") }, target("B")),
  trials("TargetWithin", { fields: "targetKey: Goal, arc: 45", ...goal("B") }, goal("D")),
  trials(
    "TargetInLOS",
    { fields: "rangeKey: VisionRadius", map: "N.w.B", ...target("B") },
    { map: "N.+.B" },
    { fields: "rangeKey: VisionRadius, opaqueKey: false" },
  ),
  trials("ClearShot", { fields: "targetKey: Target", map: "N.t.B", ...target("B") }, { map: "N.w.B" }),
  trials("CanStrike", { fields: "targetKey: Target", state: ["MeleeWeapon"], ...target("A") }, target("B")),
  trials("TargetIsPlayer", { fields: "targetKey: Target", ...target("B", "Player") }, target("B")),
  trials("Airborne", { fields: "targetKey: Target", ...target("B", "Aloft") }, target("B")),
  trials("Health", { fields: "atMost: 60", setUp: ["damage $N 40"] }, { setUp: [] }),
  trials(
    "Sensed",
    { fields: "all: [SeeEnemy]", abilities: ["Senses"], cast: { B: "Dummy" }, values: { Enemy: "$B" } },
    { map: "N#B" },
  ),

  trials("SquadRole", { fields: "role: Leader", state: ["SquadMember"], cast: { A: "SquadMate" } }, { cast: {} }),
  trials("SquadEluded", ELUDED, { cast: { A: "SquadMate", B: "Dummy" }, setUp: [] }),
  trials("SquadQuiet", squad, { values: { Gagged: true } }),
  trials("ClearCorridor", { fields: "targetKey: Goal", ...squad, ...goal("D") }, goal("C")),
  trials(
    "BehindSquadmate",
    { fields: "targetKey: Goal", map: "#####/NA..C/#####", ...squad, ...goal("C") },
    { map: "...../NA..C/....." },
  ),

  trials("GunEmpty", holding("EmptyCarbine"), holding("Carbine")),
  trials("GunAmmo", { fields: "minPercent: 0.5", ...holding("Carbine") }, holding("EmptyCarbine")),
  trials("HasGrenade", { state: ["Grenades"] }, { state: ["Grenades, count: 0"] }),
  trials("CanThrow", { fields: "targetKey: Goal, minRange: 5", state: ["Grenades"], ...goal("C") }, goal("B")),
  trials("ActiveHandFree", holding(), holding("Knife")),
  trials("ActiveHandEntity", holding("Knife"), holding()),
  trials("ActiveHandComponent", { fields: "components: [{ type: Gun }]", ...holding("Pistol") }, holding("Knife")),
  trials(
    "Wielded",
    { fields: "wielded: false", ...holding("Axe") },
    { fields: "" },
    holding("Knife"),
    holding("Axe", "Knife"),
  ),
  trials("ItemToggle", { fields: "activated: false", ...holding("Torch") }, { fields: "" }, holding("Knife")),

  trials("Hungry", { fields: "minHungerState: Peckish", ...hunger(90) }, hunger(140)),
  trials(
    "Thirsty",
    { fields: "minThirstState: Thirsty", state: ["Thirst, startingThirst: 200"] },
    { state: ["Thirst"] },
  ),
  trials("Satiation", { fields: "satiationType: Hunger, minSatiationState: Concerned", ...hunger(90) }, hunger(140), {
    state: [],
  }),
  trials(
    "BaseSatiation",
    {
      fields: "satiationType: Thirst, above: Thirsty, below: 451",
      state: ["Satiation, satiations: { Thirst: { prototype: Any } }"],
    },
    { fields: "satiationType: Thirst, below: Concerned" },
    { fields: "satiationType: Thirst, above: 450" },
    { fields: "satiationType: Hunger" },
  ),
  trials("HasActivity", { fields: "name: Wave", state: ["Activities, archetype: Actor"] }, { fields: "name: Fly" }),
]);
