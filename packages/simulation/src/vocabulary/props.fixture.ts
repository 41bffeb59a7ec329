import { compound, entity, schedule, tag, when } from "../authoring.fixture.js";
import { op, primitive, say } from "./trials.fixture.js";

const XENO = "NpcFactionMember, factions: [Xeno]";
const PACK = "Inventory, items: [Jewel]";
const NEAREST = tag("TargetDistanceCon", `curve: ${tag("PresetCurve", "preset: NearerIsBetter")}`);

const GREETING = [op("Speak", "speech: hello"), op("Pause", "seconds: 0.2")];
const speak = (line) => primitive(op("Speak", `speech: ${line}`));
const sayIf = (id, condition, yes, no) => compound(id, { when: [condition], tasks: [speak(yes)] }, [speak(no)]);
const sayFormula = (id, formula) =>
  compound(id, [op("Compute", `key: Sum, value: ${formula}`), say("Sum")].map(primitive));

/** What the trials have about them. One whose id ends in `Mate` is put on its trial's team. */
export const PROPS = [
  entity("Mate", "Walker", XENO, "TeamMember"),
  entity("LeaderMate", "Mate", "TeamMember, leader: true"),
  entity("NeedyMate", "Mate", "Hands, holding: [Carbine]", "Inventory"),
  entity("ClaimingMate", "Mate", "Subgoals, role: Claimant"),
  entity("SquadMate", "Walker", XENO, "SquadMember"),
  entity("Gunman", "Dummy", "Gun, damage: 10, fireRate: 2", "Bounty, amount: 7"),
  entity(
    "Reloader",
    "Dummy",
    "Hands, holding: [EmptyCarbine]",
    "Inventory, items: [CarbineRounds]",
    "HTN, rootTask: Refill",
  ),
  entity("Listener", "Walker", "Senses"),
  entity("Frail", "Dummy", "Health, critical: 50"),
  entity("Aloft", "Dummy", "Airborne, speed: 0.1"),
  entity("Cloaked", "Dummy", "Stealth, lastVisibility: 0.2"),
  entity("Dazed", "Dummy", "Stunned"),
  entity("Kindling", "Dummy", "Flammable"),
  entity("Chilled", "Dummy", "Temperature, currentTemperature: 200"),
  entity("Officer", "Dummy", "Access, tags: [Command]"),
  entity("Bearer", "Dummy", PACK),
  entity("EmptyCarbine", "Carbine", "BallisticAmmoProvider, count: 0"),
  entity("Axe", "Knife", "Wieldable"),
  entity("Torch", "Knife", "ItemToggle"),
  entity("Damp", "Spill", "Puddle, driesAfter: 60"),
  entity("Hoard", "Chest", PACK, "Purse, money: 9"),
  entity("Strongbox", "Chest", "Coffer, lock: brass"),
  entity("Perch", "", "HintSpot, activity: Wave"),
  `- { type: utilityQuery, id: NearestEnemy, query: [${tag("NearbyHostilesQuery")}], considerations: [${NEAREST}] }\n`,
  compound("Refill", [primitive(op("Refill", "seconds: 60"))]),
  compound("Greet", [primitive(op("Speak", "speech: hello"))]),
  sayIf("SayProvoked", when("Sensed", "all: [Provoked]"), "provoked", "calm"),
  sayIf("SayNoFire", when("Sensed", "all: [NoFire]"), "held", "fired"),
  sayIf("SayEluded", when("SquadEluded"), "eluded", "found"),
  sayFormula("SayCrouching", "crouching"),
  sayFormula("SayLoot", "lootIn(Owner)"),
  compound("SayNearestEnemy", [op("Utility", "proto: NearestEnemy"), say("Target")].map(primitive)),
  compound("Track", [
    tag(
      "HTNPrimitiveTask",
      `operator: ${op("Pause", "seconds: 1")}, services: [${tag("UtilityService", "proto: NearestEnemy, key: Target")}]`,
    ),
  ]),
  schedule("Greet", GREETING),
  `- { type: plannerAction, id: Greet, gain: 5, tasks: [${GREETING}] }
- { type: plannerGoal, id: Greet, candidates: [Greet] }
- { type: plannerRole, id: Greeter, goals: [] }
- { type: plannerAction, id: Hog, on: Goal, remote: true, claims: true, gain: 5, timeout: 99, tasks: [${op("Pause")}] }
- { type: plannerGoal, id: Hog, when: "true", candidates: [Hog] }
- { type: plannerRole, id: Claimant, goals: [Hog] }
`,
].join("");
