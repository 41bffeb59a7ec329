import { expect } from "vitest";
import { tag } from "../authoring.fixture.js";
import { op, say, type Trial } from "./trials.fixture.js";

// In each of these the nearest candidate would win, but for the definition on trial.

const written: string[] = [];
const HOSTILES = tag("NearbyHostilesQuery");
const having = (component: string) => tag("ComponentQuery", `components: [{ type: ${component} }]`);
const ITEMS = having("Item");
const LINEAR = tag("QuadraticCurve");
const SLIGHTLY_NEARER = tag("TargetDistanceCon", `curve: ${tag("QuadraticCurve", "slope: -0.01, yOffset: 1")}`);

function picks(letter: string | RegExp, query: string[], considerations: string[], scene: Partial<Trial>): Trial {
  const id = `Query${written.length}`;
  written.push(
    `- { type: utilityQuery, id: ${id}, query: [${query}], considerations: [${[...considerations, SLIGHTLY_NEARER]}] }\n`,
  );
  return {
    tasks: [op("Utility", `proto: ${id}`), say("Target")],
    ...scene,
    check: (outcome) =>
      expect(outcome.said()[0]).toMatch(typeof letter === "string" ? new RegExp(`^${letter}$`) : letter),
  };
}

/** B is further than A, and wins. */
function prefersB(
  name: string,
  [A, B]: string[],
  { fields = "", curve = LINEAR, query = HOSTILES, ...scene } = {},
): [string, Trial] {
  return [name, picks("B", [query], [tag(name, `curve: ${curve}, ${fields}`)], { cast: { A, B }, ...scene })];
}

const DUMMIES = ["Dummy", "Dummy"];
const three = { cast: { A: "Dummy", B: "Dummy", C: "Dummy" } };
const byDistance = (curve: string) => [tag("TargetDistanceCon", `curve: ${curve}`)];

export const QUERY_TRIALS: Record<string, Trial | Trial[]> = {
  NearbyHostilesQuery: picks("B", [HOSTILES], [], { cast: { A: "Walker", B: "Dummy" } }),
  ComponentQuery: picks("B", [having("Food")], [], { cast: { A: "Knife", B: "Cheese" } }),
  ComponentFilter: picks("B", [ITEMS, tag("ComponentFilter", "components: [{ type: Food }]")], [], {
    cast: { A: "Knife", B: "Cheese" },
  }),
  RemoveAnchoredFilter: picks("B", [having("Health"), tag("RemoveAnchoredFilter")], [], {
    cast: { A: "Window", B: "Dummy" },
  }),
  PuddleFilter: picks("B", [having("Puddle"), tag("PuddleFilter")], [], { cast: { A: "Damp", B: "Spill" } }),
  InventoryQuery: picks(/^Jewel/, [tag("InventoryQuery")], [], { abilities: ["Inventory, items: [Jewel]"] }),

  ...Object.fromEntries([
    prefersB("TargetDistanceCon", DUMMIES),
    prefersB("TargetIsAliveCon", DUMMIES, { setUp: ["damage $A 100"] }),
    prefersB("TargetIsDeadCon", DUMMIES, { setUp: ["damage $B 100"] }),
    prefersB("TargetIsCritCon", ["Frail", "Frail"], { setUp: ["damage $B 60"] }),
    prefersB("TargetHealthCon", DUMMIES, { setUp: ["damage $A 10"] }),
    prefersB("TargetInLOSCon", DUMMIES, { map: "A#N.w.B" }),
    prefersB("TargetInLOSOrCurrentCon", DUMMIES, { map: "A#N.#.B", values: { Target: "$B" } }),
    prefersB("OrderedTargetCon", DUMMIES, { values: { CurrentOrderedTarget: "$B" } }),
    prefersB("TargetMeleeCon", ["Cheese", "Knife"], { query: ITEMS }),
    prefersB("TargetAmmoCon", ["EmptyCarbine", "Carbine"], { query: ITEMS }),
    prefersB("TargetAmmoMatchesCon", ["PistolRounds", "CarbineRounds"], {
      query: ITEMS,
      abilities: ["Hands, holding: [EmptyCarbine]"],
    }),
    prefersB("FoodValueCon", ["WaterBowl", "Cheese"], { query: ITEMS, abilities: ["Hunger"] }),
    prefersB("DrinkValueCon", ["Cheese", "WaterBowl"], { query: ITEMS, abilities: ["Thirst"] }),
    prefersB("TargetIsVisibleCon", ["Cloaked", "Dummy"]),
    prefersB("TargetOnFireCon", ["Kindling", "Kindling"], { setUp: ["set $B OnFire true"] }),
    prefersB("TargetLowTempCon", ["Dummy", "Chilled"], { fields: "minTemp: 200" }),
    prefersB("TurretTargetingCon", ["Officer", "Dummy"], {
      state: ["TurretTargetSettings, exemptAccessLevels: [Command]"],
    }),
  ]),
  TargetIsStunnedCon: [
    prefersB("TargetIsStunnedCon", ["Dummy", "Dazed"])[1],
    prefersB("TargetIsStunnedCon", DUMMIES, { setUp: ["set $B Stunned true"] })[1],
  ],
  TargetAccessibleCon: picks("B", [tag("StoredItemQuery"), ITEMS], [tag("TargetAccessibleCon", `curve: ${LINEAR}`)], {
    cast: { A: "Bearer", B: "Knife", C: "Knife" },
    values: { Item: "$C" },
    setUp: ["give $A $C"],
  }),

  BoolCurve: picks("B", [HOSTILES], [tag("TargetHealthCon", `curve: ${tag("BoolCurve")}`)], {
    ...three,
    setUp: ["damage $A 100", "damage $B 90"],
  }),
  InverseBoolCurve: prefersB("TargetIsAliveCon", DUMMIES, {
    curve: tag("InverseBoolCurve"),
    setUp: ["damage $B 100"],
  })[1],
  QuadraticCurve: picks(
    "B",
    [HOSTILES],
    byDistance(tag("QuadraticCurve", "slope: -4, exponent: 2, xOffset: 0.4, yOffset: 1")),
    three,
  ),
  PresetCurve: picks("C", [HOSTILES], byDistance(tag("PresetCurve", "preset: FurtherIsBetter")), three),
};

export const QUERIES = `${written.join("")}- { type: utilityCurvePreset, id: FurtherIsBetter, curve: ${LINEAR} }\n`;
