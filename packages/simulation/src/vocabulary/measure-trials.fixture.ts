import { expect } from "vitest";
import { tag } from "../authoring.fixture.js";
import { op, say, type Trial } from "./trials.fixture.js";

// Each scene is one in which the answer is not what a measure gives when it knows nothing.

type Scene = Partial<Trial>;

/** The formula's first word names the measure. Its value is a number, or lies between two. */
function gives(formula: string, value: number | [number, number], scene: Scene = {}): [string, Trial] {
  const [least, most] = typeof value === "number" ? [value - 0.01, value + 0.01] : value;
  const trial: Trial = {
    tasks: [op("Compute", `key: Sum, value: "${formula}"`), say("Sum")],
    ...scene,
    check(outcome) {
      expect(Number(outcome.said()[0])).toBeGreaterThan(least);
      expect(Number(outcome.said()[0])).toBeLessThan(most);
    },
  };
  return [formula.replace(/\W.*/, ""), trial];
}

/** It offers the place or the entity at that letter first. */
function finds(name: string, fields: string, letter: string, scene: Scene, within = 0.1): [string, Trial] {
  const [, trial] = gives("between(Goal, Wanted)", [-1, within], {
    ...scene,
    values: { ...scene.values, Wanted: `@${letter}` },
  });
  return [name, { ...trial, finder: tag(name, fields) }];
}

const TEAM = ["TeamMember"];
const KIT = ["Hands, holding: [Carbine]", "Inventory, capacity: 4, items: [CarbineRounds, Jewel]", "Purse, money: 33"];
const kit = { state: KIT };
/** A Gunman at B, who does 20 damage a second from 10 m. */
const foe: Scene = { abilities: TEAM, cast: { B: "Gunman" }, values: { Foe: "$B", Spot: "@C" } };
const foeOn = (map: string, more: Scene = {}): Scene => ({ ...foe, map, values: { Foe: "$B", Spot: "@S" }, ...more });
const lowCover = foeOn(".N......./.S_.....B/.........");
/** Something at B, in plain view. */
const thing = (proto: string, more: Scene = {}): Scene => ({
  abilities: TEAM,
  state: KIT,
  cast: { B: proto },
  values: { Item: "$B", Spot: "@B" },
  ...more,
});
const TWO_ROOMS = "#########/#...#...#/#.N.+.B.#/#...#...#/#########";
const rooms = (more: Scene = {}): Scene => ({ map: TWO_ROOMS, values: { Spot: "@B" }, ...more });
/** An iron door at A that it has found locked, with B behind it. */
const vault = (map = "#########/#...#...#/#..NA.B.#/#...#...#/#########"): Scene => ({
  map,
  abilities: TEAM,
  cast: { A: "IronDoor" },
  values: { Door: "$A", Spot: "@B", Goal: "@B" },
  setUp: ["tell $N @N"],
});
const mate = (proto: string, more: Scene = {}): Scene => ({
  abilities: TEAM,
  cast: { A: proto },
  values: { Spot: "@B" },
  ...more,
});
const claimant = (goal: string) => ({ D: { proto: "ClaimingMate", blackboard: { Goal: goal } } });
const ONLY_SUBGOALS: Scene = { only: "Subgoals" };
const pause = op("Pause", "seconds: 1");
const afterPause = (formula: string): Scene => ({
  ...ONLY_SUBGOALS,
  tasks: [pause, op("Compute", `key: Sum, value: ${formula}`), say("Sum")],
});
/** A subgoal runs one child for as long as the measure is under 2. Outside the planner, the formula alone is tried. */
function counts(measure: string): [string, Trial] {
  const [, trial] = gives(measure, 0, ONLY_SUBGOALS);
  const children = `[{ action: Greet, when: ${measure} < 2 }, Deny]`;
  return [
    measure,
    {
      ...trial,
      children,
      isCutShort: true,
      check: (outcome) => expect(outcome.said()).toEqual(["hello", "hello", "no"]),
    },
  ];
}

export const MEASURE_TRIALS: Record<string, Trial> = Object.fromEntries([
  gives("time", [1.1, 2.5]),
  gives("health", 70, { setUp: ["damage $N 30"] }),
  gives("maxHealth", 100),
  gives("speed", 4.5),
  ["crouching", { ...gives("crouching", 1)[1], tasks: [op("Crouch"), op("RunCompound", "task: SayCrouching")] }],
  gives("between(Goal, Spot)", 3, { values: { Goal: "@B", Spot: "@C" } }),
  gives("distance(Foe)", 4, foe),

  gives("route(Spot)", [3.9, 4.5], rooms()),
  gives("reachable(Spot)", 1, rooms()),
  gives("walkable(Spot)", 1, rooms()),
  gives("inside(Owner) + 2 * inside(Spot)", 1, rooms()),
  gives("nextDoor(Spot)", 1, rooms()),
  gives("hasCover(Spot)", 1, lowCover),
  gives("sinceVisited(Owner)", [-1, 1], { abilities: TEAM }),
  gives("harmIn(Owner)", [29, 30], { abilities: TEAM, setUp: ["damage $N 30"] }),
  gives("shut(Door)", 1, vault()),
  gives("locked(Door)", 1, vault()),
  gives("cutOff(Spot)", 1, vault()),
  gives("sealedOff(Spot)", 1, { map: "N.#.B", values: { Spot: "@B" } }),
  gives(
    "detour(Spot)",
    [0.1, 20],
    vault(`#########/#...#...#/#..NA.B.#/${"#...#...#/".repeat(14)}#...+...#/#########`),
  ),
  gives("claimed(Item)", 1, { cast: { B: "Jewel", ...claimant("$B") }, values: { Item: "$B" } }),
  gives("roomClaimed(Spot)", 1, { map: "D.N/.B./...", cast: claimant("@B"), values: { Spot: "@B" } }),
  gives("marked(Spot)", 1, mate("LeaderMate", { setUp: ["mark $A @B"] })),
  gives("fromLeader(Spot)", 3, mate("LeaderMate")),
  gives("mateInLine(Spot)", 1, mate("Mate")),
  gives("mateNear(Owner, FollowRange)", 1, mate("Mate")),
  gives("teamStrength", 1000, { abilities: TEAM, state: ["MeleeWeapon"] }),
  gives("needyMates", 1, mate("NeedyMate")),

  gives("threats", 1, foe),
  gives("suspects", 1, foe),
  gives("enemyStrength", 2000, foe),
  gives("menace", [19, 20.01], foe),
  gives("danger", [19, 20.01], foe),
  gives("sinceShotAt", [0, 2], { ...foe, cast: { B: "Turret" } }),
  gives("clearance(Spot)", 3, foe),
  gives("enemiesIn(Spot)", [19, 20.01], foe),
  gives("confidence(Foe)", [0.9, 1.01], foe),
  gives("age(Foe)", [-1, 0.5], foe),
  gives("dead(Foe)", 1, { ...foe, setUp: ["damage $B 100"] }),
  gives("healthOf(Foe)", 100, foe),
  gives("speedOf(Foe)", 4.5, foe),
  gives("rangeOf(Foe)", 10, foe),
  gives("firepowerOf(Foe)", 20, foe),
  gives("moving(Foe)", 1, { ...foe, map: `N.B${".".repeat(16)}C`, setUp: ["goto $B @C"] }),
  gives("reloading(Foe)", 1, { ...foe, cast: { B: "Reloader" } }),
  gives("drift(Foe)", [-1, 0.1], foe),
  gives("covered(Foe)", 1, foeOn("........./N......_B/S........")),
  gives("lineTo(Foe)", 1, foe),
  gives("lineNear(Foe) + 2 * lineTo(Foe)", 1, foeOn("NS..wB")),
  gives("arcTo(Foe)", 1, foe),
  gives("spaceBehind(Foe)", 1, foe),
  gives("shelter(Spot) + 2 * shelter(Owner)", 1, lowCover),
  gives("facesThreat(Spot)", 1, lowCover),
  gives("low(Spot)", 1, lowCover),
  gives("opening(Spot, Foe)", 1, lowCover),
  gives("standoff", 1, foeOn("NS.w.B")),

  gives("load", 0.5, kit),
  gives("money", 33, kit),
  gives("rounds", 12, kit),
  gives("magazine", 12, kit),
  gives("reserve", 36, kit),
  gives("firepower", 32, kit),
  gives("meleePower", 10, { state: ["MeleeWeapon"] }),
  gives("range", 10, kit),
  gives("spares", 60, kit),
  gives("accuracy(Spot)", 0.8 / (7 * ((8 * Math.PI) / 180)), { ...kit, values: { Spot: "@C" } }),
  gives("holdsKey(Item)", 1, thing("Strongbox", { state: ["Inventory, items: [BrassKey]"] })),
  gives("worth(Item)", 60, thing("Jewel")),
  gives("sought(Item)", 1, thing("HandGrenade", { values: { Item: "$B", Seeking: "Bomb" } })),
  gives("known(Item)", 1, thing("Jewel")),
  gives("mine(Item)", 1, thing("Jewel", { setUp: ["give $N $B"] })),
  gives("fits(Item)", 1, thing("Jewel")),
  gives("roundsIn(Item)", 36, thing("CarbineRounds")),
  gives("upgrade(Item)", 48 - 32, thing("HeavyCarbine")),
  gives("blast(Item)", 60, thing("HandGrenade")),
  gives("blastRadius(Item)", 4, thing("HandGrenade")),
  gives("opened(Item)", 1, thing("Hoard", { map: "NB" })),
  gives("hasLock(Item)", 1, thing("Strongbox")),
  gives("moneyOf(Item)", 5000, thing("Merchant")),
  gives("buysAt(Item)", 0.5, thing("Merchant")),
  gives(
    "price(Item, Partner)",
    90,
    thing("Jewel", { cast: { B: "Jewel", C: "Merchant" }, values: { Item: "$B", Partner: "$C" } }),
  ),
  gives("vendors", 1, thing("Merchant")),
  gives("lootIn(Spot)", 60, thing("Jewel")),
  gives("soughtIn(Spot)", 1, thing("HandGrenade", { values: { Spot: "@B", Seeking: "Bomb" } })),

  gives("missions", 1, ONLY_SUBGOALS),
  gives("elapsed", [0.9, 1.3], afterPause("elapsed")),
  gives("foundLoot", 1, {
    ...afterPause("foundLoot"),
    tasks: [op("Spawn", "proto: Jewel"), pause, ...afterPause("foundLoot").tasks],
  }),
  counts("runs"),
  counts("repeats"),

  finds("KnownEnemies", "", "B", foe),
  finds("HidingPlaces", "index: 0", "B", foe),
  finds(
    "Refuges",
    "",
    "R",
    { ...foe, map: "###############/#.......#.....#/#..R....+.N..B#/#.......#.....#/###############" },
    2,
  ),
  finds("CoverSpots", "", "S", lowCover),
  finds("LeaningSpots", "", "T", foeOn(".T.....B/NS#...../..#.....")),
  finds("FiringSpots", "ranges: [3]", "A", foe),
  finds("UnvisitedRooms", "", "B", rooms({ abilities: TEAM }), 1),
  finds("RoomDoors", "", "S", rooms({ map: TWO_ROOMS.replace("N.", "NS") }), 0.6),
  finds("LockedDoors", "goalKey: Spot", "N", vault(), 0.6),
  finds("LootedRooms", "", "B", thing("Jewel", { map: "N../.B./..." }), 1),
  finds("KnownItems", "", "B", thing("Jewel")),
  finds("KnownContainers", "", "B", thing("Hoard")),
  finds("KnownVendors", "", "B", thing("Merchant")),
  finds("Wares", "which: Ammo", "B", thing("Merchant")),
  finds("Supplies", "which: Ammo", "N", kit),
  finds("Spares", "", "N", kit),
  finds(
    "Counterpart",
    "",
    "C",
    thing("Jewel", {
      cast: { B: "Jewel", C: "Merchant" },
      values: { Item: "$B", Partner: "$C" },
      setUp: ["give $N $B"],
    }),
  ),
  finds("NeedyMates", "", "A", mate("NeedyMate")),
]);
