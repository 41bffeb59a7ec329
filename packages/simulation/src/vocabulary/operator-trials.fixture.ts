import { Transforms } from "@populace/core";
import { Senses } from "@populace/perception";
import { Teams } from "@populace/tactics";
import { expect } from "vitest";
import { tag } from "../authoring.fixture.js";
import { ELUDED, type Outcome, op, say, type Trial } from "./trials.fixture.js";

// Where an operator stores a key or moves the NPC, a later task depends on that, so an HTN plans only if it is predicted.

const says =
  (...lines: string[]) =>
  (outcome: Outcome) =>
    expect(outcome.said().slice(0, -1)).toEqual(lines);
const endsAt =
  (letter: string, within = 0.7) =>
  (outcome: Outcome) =>
    expect(outcome.distanceTo(letter)).toBeLessThan(within);
const emits =
  (type: string, detail = {}, letter = "N") =>
  (outcome: Outcome) =>
    expect(outcome.events(type, letter)[0]).toMatchObject(detail);
const hurts = (letter: string) => emits("damaged", {}, letter);
const faces = (degrees: number) => (outcome: Outcome) =>
  expect(
    Math.cos(
      outcome.story.world.use(Transforms).facing[outcome.story.id(outcome.name("N"))] - (degrees * Math.PI) / 180,
    ),
  ).toBeCloseTo(1, 1);
const shows =
  (detail: object, letter = "N") =>
  (outcome: Outcome) =>
    expect(outcome.inspect(letter)).toMatchObject(detail);
const between = (least: number, most: number) => (outcome: Outcome) => {
  expect(Number(outcome.said()[0])).toBeGreaterThan(least);
  expect(Number(outcome.said()[0])).toBeLessThan(most);
};
const takes = (seconds: number) => (outcome: Outcome) =>
  expect(Math.abs(outcome.seconds() - seconds - 0.3)).toBeLessThan(0.45);

const goTo = (key: string) => op("MoveTo", `targetKey: ${key}, rangeKey: MovementRangeClose`);
const pause = (seconds: number) => op("Pause", `seconds: ${seconds}`);
/** A child compound is planned when its task runs, and so sees what the tasks before it have really done. */
const sayLater = (compound: string) => op("RunCompound", `task: ${compound}`);
const route = op("Route", "targetKey: Goal");
const storeAndReturn = [op("StorePosition", "key: Spot"), goTo("Back"), goTo("Spot")];

const GUN = "Gun, damage: 50, fireRate: 4";
const FIST = "MeleeWeapon, damage: 50, attackRate: 4";
const foe = { cast: { B: "Dummy" }, values: { Foe: "$B", Target: "$B" } };
const squad = { abilities: ["SquadMember"], cast: { A: "SquadMate" } };
const freed = (name: string, flag: string): Trial => ({
  values: { [flag]: true },
  tasks: [op(name)],
  check: emits("freed", { from: flag }),
});
const shooting = (name: string): Trial => ({
  ...foe,
  abilities: [GUN],
  tasks: [op(name, "targetKey: Target")],
  check: emits("died", {}, "B"),
});
const picking = (name: string): Trial => ({
  cast: { B: "Dummy", C: "Dummy" },
  tasks: [op(name), say("CombatTarget")],
  check: says("B"),
});

export const OPERATOR_TRIALS: Record<string, Trial | Trial[]> = {
  NoOperator: { tasks: [op("No")], check: says() },
  SetFloatOperator: { tasks: [op("SetFloat", "targetKey: Sum, amount: 3"), say("Sum")], check: says("3") },
  AddFloatOperator: {
    values: { Sum: 2 },
    tasks: [op("AddFloat", "targetKey: Sum, amount: 3"), say("Sum")],
    check: says("5"),
  },
  SetBoolOperator: { tasks: [op("SetBool", "targetKey: Flag, value: true"), say("Flag")], check: says("true") },
  RandomOperator: {
    tasks: [op("Random", "targetKey: Sum, minKey: MinimumIdleTime, maxKey: MaximumIdleTime"), say("Sum")],
    check: between(2, 7),
  },
  SetRandomFloatOperator: {
    tasks: [op("SetRandomFloat", "targetKey: Sum, minAmount: 8, maxAmount: 9"), say("Sum")],
    check: between(8, 9),
  },
  ComputeOperator: { tasks: [op("Compute", "key: Sum, value: 6 * 7"), say("Sum")], check: says("42") },
  RememberOperator: { tasks: [op("Remember", "key: Flag")], check: shows({ blackboard: { Flag: true } }) },
  ForgetOperator: {
    values: { Sum: 3 },
    tasks: [op("Forget", "key: Sum"), op("Compute", "key: Left, value: has(Sum)"), say("Left")],
    check: says("0"),
  },
  StorePositionOperator: {
    values: { Back: "@D" },
    tasks: storeAndReturn,
    check: (outcome) => expect([outcome.events("arrived").length, outcome.distanceTo("N") < 0.5]).toEqual([2, true]),
  },
  WaitOperator: { values: { Sum: 2 }, tasks: [op("Wait", "key: Sum")], check: takes(2) },
  PauseOperator: { tasks: [pause(2)], check: takes(2) },
  AwaitPlayerOperator: {
    state: ["Senses, wakeRadius: 2"],
    meanwhile: ["spawn Player @A"],
    tasks: [op("AwaitPlayer")],
    check: takes(0.8),
  },

  PickRandomRotationOperator: { tasks: [op("PickRandomRotation"), say("RotateTarget")], check: between(-7, 7) },
  RotateToTargetOperator: { values: { RotateTarget: Math.PI / 2 }, tasks: [op("RotateToTarget")], check: faces(90) },
  FaceOperator: { values: { Goal: "@E" }, tasks: [op("Face", "targetKey: Goal")], check: faces(-90) },
  TurnOperator: { tasks: [op("Turn", "by: 90")], check: faces(90) },
  CrouchOperator: { tasks: [op("Crouch"), sayLater("SayCrouching")], check: says("1") },

  MoveToOperator: { values: { Goal: "@B" }, tasks: [goTo("Goal")], check: endsAt("B") },
  PickAccessibleOperator: {
    tasks: [op("PickAccessible", "rangeKey: IdleRange"), goTo("TargetCoordinates")],
    check: (outcome) => expect(outcome.distanceTo("N")).toBeGreaterThan(0),
  },
  PickAccessibleComponentOperator: {
    map: "A#N...B..C",
    cast: { A: "Cheese", B: "Cheese", C: "Cheese" },
    tasks: [
      op("PickAccessibleComponent", "component: Food, rangeKey: IdleRange, targetKey: Goal"),
      goTo("Goal"),
      say("Target"),
    ],
    check(outcome) {
      says("B")(outcome);
      endsAt("B")(outcome);
    },
  },
  PatrolOperator: {
    values: { Goal: "@B", Back: "@D" },
    tasks: Array(2).fill(op("Patrol", "postKeys: [Goal, Back]")),
    check: endsAt("D"),
  },
  JukeOperator: {
    ...foe,
    abilities: [GUN],
    cast: { B: "Turret" },
    tasks: [op("Juke"), op("Gun", "targetKey: Target")],
    isCutShort: true,
    check: (outcome) => expect(outcome.distanceTo("N")).toBeGreaterThan(0.2),
  },
  RouteOperator: { values: { Goal: "@B" }, tasks: [route, op("FollowRoute")], check: endsAt("B") },
  FollowRouteOperator: {
    values: { Goal: "@B", Back: "@D" },
    tasks: [route, op("FollowRoute"), op("Compute", "key: Sum, value: distance(Goal) < 1"), say("Sum")],
    check: says("1"),
  },
  AwaitArrivalOperator: {
    values: { Goal: "@C" },
    tasks: [route, op("FollowRoute", "wait: false"), op("AwaitArrival")],
    check: takes(1.7),
  },
  StopOperator: {
    values: { Goal: "@C" },
    tasks: [route, op("FollowRoute", "wait: false"), pause(0.6), op("Stop")],
    check: (outcome) => expect(Math.min(outcome.distanceTo("N"), outcome.distanceTo("C"))).toBeGreaterThan(1),
  },
  TravelOperator: [
    {
      values: { Goal: "@B" },
      tasks: [op("Travel"), op("Compute", "key: Sum, value: distance(Goal) < 1"), say("Sum")],
      check: says("1"),
    },
    { map: "...#.../N..+..B/...#...", values: { Goal: "@B" }, tasks: [op("Travel")], check: endsAt("B") },
  ],
  PickPortalOperator: {
    portal: "B",
    tasks: [op("PickPortal"), say("PortalRange"), op("MoveTo")],
    check: endsAt("B", 1.7),
  },
  FindRetreatOperator: {
    cast: { A: "Dummy" },
    values: { Foe: "$A" },
    tasks: [op("FindRetreat", "threatKey: Foe, distance: 3"), goTo("Retreat")],
    check: endsAt("D"),
  },
  FindCoverOperator: {
    map: ".N....B/.A#..../.......",
    values: { Spot: "@B" },
    tasks: [op("FindCover", "threatKey: Spot, sidestep: false"), goTo("Cover")],
    check: endsAt("A", 1.5),
  },
  FindVantageOperator: {
    map: "N#...B/.#..../......",
    values: { Spot: "@B" },
    tasks: [
      op("FindVantage", "targetKey: Spot"),
      goTo("Vantage"),
      op("Compute", "key: Sum, value: lineTo(Spot)"),
      say("Sum"),
    ],
    check: says("1"),
  },
  FindTargetOperator: {
    ...foe,
    tasks: [op("FindTarget", `finder: ${tag("KnownEnemies")}`), goTo("Goal")],
    isCutShort: true,
    check: endsAt("B", 1.2),
  },
  ClaimSpotOperator: {
    cast: { B: "Perch", C: "Perch" },
    tasks: [op("ClaimSpot"), goTo("Spot"), say("SpotActivity")],
    check(outcome) {
      says("Wave")(outcome);
      endsAt("B")(outcome);
    },
  },

  UtilityOperator: {
    cast: { B: "Dummy", C: "Dummy" },
    tasks: [op("Utility", "proto: NearestEnemy"), say("Target")],
    check: says("B"),
  },
  PickMeleeTargetOperator: picking("PickMeleeTarget"),
  PickRangedTargetOperator: picking("PickRangedTarget"),
  UtilityService: {
    cast: { B: "Dummy" },
    tasks: [op("RunCompound", "task: Track")],
    check: (outcome) => expect(outcome.inspect().blackboard.Target).toEqual({ entity: outcome.entity("B").id }),
  },

  RaiseOperator: {
    abilities: ["Senses"],
    tasks: [op("Raise", "condition: Provoked"), sayLater("SayProvoked")],
    check: says("provoked"),
  },
  DropEnemyOperator: {
    abilities: ["Senses"],
    cast: { D: "Walker" },
    values: { Enemy: "$D" },
    tasks: [op("DropEnemy")],
    check: (outcome) => expect(outcome.inspect().blackboard.Enemy).toBeUndefined(),
  },
  MakeSoundOperator: {
    cast: { B: "Listener" },
    tasks: [op("MakeSound", "kind: Combat")],
    check: (outcome) => expect(outcome.inspect("B").blackboard.BestSound).toEqual(outcome.place("N")),
  },
  SateOperator: {
    abilities: ["Senses, hears: [Meat]"],
    setUp: ["sound Meat @B 9 99"],
    tasks: [op("Sate", "seconds: 99")],
    check: (outcome) =>
      expect(outcome.story.world.use(Senses).hungryFrom[outcome.story.id(outcome.name("N"))]).toBeGreaterThan(
        outcome.story.world.tick,
      ),
  },
  CheckFireOperator: {
    ...squad,
    values: { Goal: "@C" },
    tasks: [op("CheckFire", "targetKey: Goal"), sayLater("SayNoFire")],
    check: says("held"),
  },
  ReportEnemyOperator: { ...ELUDED, tasks: [op("ReportEnemy"), sayLater("SayEluded")], check: says("found") },
  TellSquadmateOperator: {
    ...squad,
    tasks: [op("TellSquadmate", "key: Flag")],
    check: shows({ blackboard: { Flag: true } }, "A"),
  },
  CallOutOperator: [
    { tasks: [op("CallOut", "line: Hey")], check: says("Hey") },
    { tasks: [op("CallOut", "line: Hey, later: true"), say("QueuedLine")], check: says("Hey") },
  ],
  SpeakOperator: { tasks: [op("Speak", "speech: Hey")], check: says("Hey") },
  SayKeyOperator: { values: { Sum: 4 }, tasks: [say("Sum")], check: says("4") },
  PlaySoundOperator: ["path: a.ogg", "collection: a.ogg"].flatMap((sound) => [
    { tasks: [op("PlaySound", `sound: { ${sound} }`)], check: emits("playedSound", { sound: "a.ogg" }) },
  ]),

  ExamineOperator: {
    map: "NA.",
    cast: { A: "IronDoor" },
    values: { Target: "$A" },
    state: ["TeamMember"],
    tasks: [op("Examine")],
    check: shows({ team: { locks: 1 } }),
  },
  SurveyOperator: {
    abilities: ["TeamMember"],
    tasks: [op("Spawn", "proto: Jewel"), pause(0.05), op("Survey"), sayLater("SayLoot")],
    state: ["Inventory"],
    check: says("60"),
  },
  NoteSearchedOperator: {
    abilities: ["TeamMember"],
    state: ["Inventory"],
    cast: { B: "Jewel" },
    values: { Room: "@B" },
    tasks: [op("NoteSearched")],
    check: (outcome) =>
      expect(
        [
          ...outcome.story.world
            .use(Teams)
            .of(outcome.story.id(outcome.name("N")))
            .rooms.values(),
        ][0].searchedAt,
      ).toBeGreaterThan(0),
  },
  DisbelieveOperator: {
    map: "N.#.B",
    abilities: ["TeamMember"],
    cast: { B: "Jewel" },
    values: { Target: "$B" },
    setUp: ["tell $N @B"],
    tasks: [op("Disbelieve")],
    check: shows({ team: { things: 0 } }),
  },

  MeleeOperator: {
    ...foe,
    abilities: [FIST],
    tasks: [op("Melee", "targetKey: Target")],
    check: emits("died", {}, "B"),
  },
  StrikeOperator: {
    cast: { A: "Dummy" },
    values: { Foe: "$A" },
    abilities: [FIST],
    tasks: [op("Strike", "targetKey: Foe")],
    check: hurts("A"),
  },
  StayInReachOperator: {
    cast: { A: "Walker" },
    values: { Foe: "$A" },
    state: [FIST],
    meanwhile: ["goto $A @C"],
    tasks: [op("StayInReach", "targetKey: Foe"), pause(4)],
    check: endsAt("C", 1.5),
  },
  GunOperator: shooting("Gun"),
  RangedOperator: shooting("Ranged"),
  BurstOperator: { ...foe, abilities: ["Gun"], tasks: [op("Burst")], check: hurts("B") },
  FireOperator: { ...foe, abilities: [GUN], tasks: [op("Fire", "targetKey: Foe")], check: hurts("B") },
  ReloadOperator: {
    abilities: ["Hands, holding: [EmptyCarbine]"],
    tasks: [op("Reload")],
    check: emits("loadedGun", { amount: 12 }),
  },
  RefillOperator: {
    abilities: ["Hands, holding: [EmptyCarbine]", "Inventory, items: [CarbineRounds]"],
    tasks: [op("Refill")],
    check: emits("loadedGun", { amount: 12 }),
  },
  AimGrenadeOperator: {
    abilities: ["Grenades"],
    values: { Goal: "@C" },
    tasks: [op("AimGrenade", "targetKey: Goal"), goTo("GrenadeAim")],
    check: endsAt("C"),
  },
  ThrowGrenadeOperator: {
    abilities: ["Grenades, fuse: 1, radius: 2"],
    cast: { C: "Dummy" },
    values: { Goal: "@C" },
    tasks: [op("ThrowGrenade", "targetKey: Goal")],
    check: hurts("C"),
  },
  DropGrenadeOperator: {
    abilities: ["Grenades, damage: 10"],
    cast: { A: "Dummy" },
    tasks: [op("DropGrenade", "fuse: 1")],
    check: hurts("A"),
  },

  InteractWithOperator: {
    abilities: ["Hands"],
    cast: { A: "Knife" },
    values: { Target: "$A" },
    tasks: [op("InteractWith"), say("ActiveItem")],
    check: says("A"),
  },
  AltInteractOperator: {
    abilities: ["Hunger"],
    cast: { A: "Cheese" },
    values: { Target: "$A" },
    tasks: [op("AltInteract"), say("IdleTime")],
    check: emits("ate"),
  },
  EquipOperator: {
    abilities: ["Hands"],
    cast: { A: "Knife" },
    values: { Target: "$A" },
    tasks: [op("Equip"), say("ActiveItem")],
    check: says("A"),
  },
  DropOperator: { abilities: ["Hands, holding: [Knife]"], tasks: [op("Drop")], check: emits("dropped") },
  SwapToFreeHandOperator: {
    abilities: ["Hands, holding: [Knife]"],
    tasks: [op("SwapToFreeHand")],
    check: shows({ hands: { active: 2 } }),
  },
  WieldOperator: [
    { abilities: ["Hands, holding: [Axe]"], tasks: [op("Wield"), say("FreeHands")], check: says("0") },
    {
      abilities: ["Hands, holding: [Axe]"],
      tasks: [op("Wield"), op("Wield", "wield: false"), say("FreeHands")],
      check: says("1"),
    },
  ],
  UseItemInHandOperator: [
    {
      abilities: ["Hands"],
      cast: { A: "Torch" },
      values: { Target: "$A" },
      tasks: [op("Equip"), op("UseItemInHand")],
      check: shows({ activated: true }, "A"),
    },
    { abilities: ["Hands, holding: [Cheese]"], state: ["Hunger"], tasks: [op("UseItemInHand")], check: emits("ate") },
  ],
  TakeOperator: {
    abilities: ["Inventory"],
    cast: { A: "Jewel" },
    values: { Item: "$A" },
    tasks: [op("Take"), say("Inventory")],
    check: says("1"),
  },
  RummageOperator: {
    state: ["Purse"],
    cast: { A: "Hoard" },
    values: { Container: "$A" },
    tasks: [op("Rummage")],
    check: emits("searched", { amount: 9 }),
  },
  TradeOperator: {
    abilities: ["Inventory", "Purse"],
    cast: { A: "Merchant", E: "Jewel" },
    values: { Partner: "$A", Item: "$E", InteractRange: 3 },
    tasks: [op("Take"), op("Trade")],
    check: emits("traded", { amount: 30 }),
  },
  TossOperator: {
    abilities: ["Inventory"],
    cast: { A: "Jewel" },
    values: { Item: "$A", Goal: "@C" },
    tasks: [op("Take"), op("Toss", "targetKey: Goal")],
    check: (outcome) => expect(outcome.entity("A").x).toBeCloseTo(outcome.place("C")[0], 0),
  },
  DoorOperator: {
    map: "NA.",
    cast: { A: "WoodenDoor" },
    values: { Door: "$A" },
    tasks: [op("Door", "act: Open")],
    check: emits("opened", {}, "A"),
  },
  PickNearbyInjectableOperator: {
    abilities: ["Medibot"],
    cast: { A: "Walker", D: "Walker" },
    setUp: ["damage $D 40"],
    tasks: [op("PickNearbyInjectable"), say("Target")],
    check: says("D"),
  },
  MedibotInjectOperator: {
    abilities: ["Medibot"],
    cast: { A: "Walker" },
    values: { Target: "$A" },
    setUp: ["damage $A 40"],
    tasks: [op("MedibotInject")],
    check: emits("healed", { amount: 30 }, "A"),
  },
  UnbuckleOperator: freed("Unbuckle", "Buckled"),
  UnPullOperator: freed("UnPull", "Pulled"),
  EscapeOperator: freed("Escape", "InContainer"),
  ContainerOperator: { values: { InContainer: true }, tasks: [op("Container")], check: says() },
  SpawnOperator: {
    tasks: [op("Spawn", "proto: Dummy"), pause(0.2), sayLater("SayNearestEnemy")],
    check: (outcome) => expect(outcome.said()[0]).toMatch(/^Dummy/),
  },

  RunCompoundOperator: { tasks: [op("RunCompound", "task: Greet")], check: says("hello") },
  RunScheduleOperator: {
    abilities: ["Senses"],
    tasks: [op("RunSchedule", "archetype: Actor, schedule: Greet")],
    check: says("hello"),
  },
  PursueGoalOperator: {
    abilities: ["TeamMember"],
    tasks: [op("PursueGoal", "goal: Greet, role: Greeter")],
    check: says("hello"),
  },

  SetActivityOperator: {
    abilities: ["Activities, archetype: Actor"],
    values: { Goal: "@D" },
    tasks: [op("SetActivity", "activity: Walk"), goTo("Goal")],
    check(outcome) {
      takes(2.9)(outcome);
      expect(outcome.story.simulation.activityOf(outcome.story.id(outcome.name("N")))).toBe("Walk");
    },
  },
  PlayActivityOperator: {
    abilities: ["Activities, archetype: Actor"],
    tasks: [op("PlayActivity", "activity: Wave")],
    check: says("waved"),
  },
  SetScheduleOperator: {
    only: "Schedules",
    isCutShort: true,
    tasks: [op("SetSchedule", "to: Greet")],
    check: (outcome) => expect(outcome.said()[0]).toBe("hello"),
  },
  SetFailScheduleOperator: {
    only: "Schedules",
    isCutShort: true,
    tasks: [op("SetFailSchedule", "to: Greet"), say("Nothing")],
    check: (outcome) => expect(outcome.said()[0]).toBe("hello"),
  },
  SuggestStateOperator: {
    only: "Schedules",
    tasks: [op("SuggestState", "state: Alert")],
    check: shows({ schedules: { state: "Alert" } }),
  },
};
