import { expect, test } from "vitest";
import { entity } from "../authoring.fixture.js";
import { dice, room, simulate } from "../simulate.fixture.js";

const FACTIONS = `
- { type: npcFaction, id: Us, dislike: [Pest], hostile: [Passive], nemesis: [Arch], fear: [Xeno] }
- { type: npcFaction, id: Pest }
- { type: npcFaction, id: Arch }
`;
const member = (id, faction) => entity(id, "Dummy", `NpcFactionMember, factions: [${faction}]`);
const cast = (senses = "", squad = "") =>
  FACTIONS +
  entity("Eye", "Walker", `Senses, ${senses}`, "NpcFactionMember, factions: [Us]") +
  entity("Mate", "Eye", `SquadMember, ${squad}`) +
  entity("Human", "Dummy", "Observer") +
  member("Pest", "Pest") +
  member("Arch", "Arch") +
  member("Terror", "Xeno");
const watch = (picture, who, senses, squad) =>
  simulate(picture, { yaml: cast(senses, squad), cast: { E: "Eye", ...who } }).after(0.3);
const enemies = (story, name = "E") =>
  story.events("newEnemy", name).map(({ target }) => story.world.label(story.id(`#${target}`)));
const feels = (story, name = "E") => story.inspect(name).conditions;

test("it sees just what is within its cone and its range", () => {
  const { next } = dice(6);
  for (let round = 0; round < 40; round++) {
    const [cone, range, facing] = [180 * next(), 12 * next(), 360 * next()];
    const [dx, dy] = [18 * next() - 9, 18 * next() - 9];
    const spawn = [
      { proto: "Eye", name: "E", at: [11, 11], facing },
      { proto: "Dummy", at: [11 + dx, 11 + dy] },
    ];
    const story = simulate(room(20, 20), {
      yaml: cast(`viewCone: ${cone}, viewRange: ${range}`),
      world: { spawn },
    }).after(0.2);
    const off = (Math.acos(Math.cos(Math.atan2(dy, dx) - (facing * Math.PI) / 180)) * 180) / Math.PI;
    expect(feels(story).includes("SeeEnemy"), `round ${round}`).toBe(off <= cone && Math.hypot(dx, dy) <= range);
  }
});

test("walls hide, but glass and other creatures do not", () => {
  const seen = (picture, more) => enemies(watch(picture, { D: "Dummy", ...more }));
  expect([seen("E.#.D"), seen("E.w.D"), seen("E.W.D", { W: "Walker" })]).toEqual([[], ["D"], ["D"]]);
});

test("the strongest feeling wins, then the nearest; what it fears is noticed and let be", () => {
  const story = watch("E.T.P.D.F.A", { T: "Terror", P: "Pest", D: "Dummy", F: "Dummy", A: "Arch" });
  expect(feels(story)).toEqual(expect.arrayContaining(["SeeDislike", "SeeHate", "SeeNemesis", "SeeFear"]));
  for (const name of "ADFP") story.run(`damage ${name} 1000`).after(0.3);
  expect(enemies(story)).toEqual([..."ADFP"]);
});

test("prisoners, and those that are no target, are overlooked", () => {
  const flagged = (flag) => ({ proto: "Dummy", blackboard: { [flag]: true } });
  expect(enemies(watch("E.P.N.D", { P: flagged("Prisoner"), N: flagged("NoTarget"), D: "Dummy" }))).toEqual(["D"]);
  expect(enemies(watch("E.D", { E: { proto: "Eye", blackboard: { Prisoner: true } }, D: "Dummy" }))).toEqual([]);
});

test("one that waits till it is seen ignores a player's back", () => {
  const E = { proto: "Eye", blackboard: { WaitTillSeen: true } };
  const seen = (facing) => enemies(watch("E...H", { E, H: { proto: "Human", facing } }));
  expect([seen(0), seen(180)]).toEqual([[], ["H"]]);
});

test("an enemy out of sight is kept where it was last seen, until it is forgotten", () => {
  const story = watch("E....D/....../......", { D: { proto: "Dummy", speed: 4 } }, "forgetEnemyAfter: 3");
  for (const y of [0, 1, 2]) story.run(`tile 3 ${y} #`);
  story.after(0.2).run("goto D 5.5 2.5").after(2);
  expect(story.inspect("E")).toMatchObject({ conditions: ["Occluded"], blackboard: { LastKnownPosition: [5.5, 0.5] } });
  expect(feels(story.after(1.2))).toEqual([]);
});

test("sounds carry by sensitivity, danger outranks the nearer, and scents are opt-in", () => {
  const story = watch(`E${".".repeat(20)}`, {}, "sensitivity: 2, hears: [Combat, Danger]");
  expect(feels(story.run("sound Combat 10 0.5 4 9").run("sound Meat 1 0.5 9 9").after(0.2))).toEqual([]);
  expect(feels(story.run("sound Combat 8 0.5 4 9").after(0.2))).toEqual(["HearSound"]);
  story.run("sound Danger 15 0.5 8 9").after(0.2);
  expect(story.inspect("E")).toMatchObject({
    conditions: ["HearSound", "HearDanger"],
    blackboard: { BestSound: [15, 0.5] },
  });
});

test("with a wake radius it senses nothing until a player is near", () => {
  const story = watch("E.D.......", { D: "Dummy" }, "wakeRadius: 5");
  expect(enemies(story.run("spawn Human 9.5 0.5").after(0.3))).toEqual([]);
  expect(enemies(story.run("spawn Human 4.5 0.5").after(0.3))).toEqual(["D"]);
});

test("a squad is the nearest five in a clear line, or those of one name anywhere", () => {
  const mates = Object.fromEntries([..."ABCDFGH"].map((name) => [name, "Mate"]));
  const story = watch("H#ABCDFG/E#######", mates);
  expect([..."AGH"].map((name) => story.inspect(name).squad?.members)).toEqual([[..."ABCDF"], undefined, undefined]);
  const named = (SquadLeader) => ({ proto: "Mate", blackboard: { Squad: "red", SquadLeader } });
  expect(watch("A#B#E", { A: named(false), B: named(true) }).inspect("A").squad.members).toEqual(["B", "A"]);
});

test("a squad shares its enemy under any brain, and may outlive its leader", () => {
  const mates = { A: "Mate", B: { proto: "Mate", facing: 180 }, C: { proto: "Mate", facing: 180 } };
  const story = watch("CBA..D/######/E.....", { ...mates, D: "Dummy" }, "", "promote: true");
  expect(enemies(story, "C")).toEqual(["D"]);
  expect(story.run("damage A 1000").after(0.1).inspect("C").squad.members).toEqual(["B", "C"]);
});
