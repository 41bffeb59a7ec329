import { Diagnostics } from "@populace/content";
import { loadSnapshot, packSave, unpackSave } from "@populace/simulation";
import { describe, expect, test } from "vitest";
import { entity } from "../authoring.fixture.js";
import { room, simulate } from "../simulate.fixture.js";

const yaml = `
- { type: npcFaction, id: North, hostile: [South] }
- { type: npcFaction, id: South, hostile: [North] }
${entity("Northerner", "Soldier", "NpcFactionMember, factions: [North]", "Respawn, after: 1")}
${entity("Southerner", "Northerner", "NpcFactionMember, factions: [South]")}
${entity("Thug", "Walker", "Hands, holding: [Knife]", "Inventory, items: [Goblet]")}
${entity("Jailer", "Walker", "Hands, holding: [BrassKey]")}
${entity("Revenant", "Thug", "Respawn, after: 1, dropSeconds: 10")}`;

const countOf = (sim, proto) => sim.simulation.summary().filter((each) => each.proto === proto).length;
const story = (cast, capacity = 64) => simulate("RP.Q..", { yaml, cast, world: { capacity } });

test("soldiers who respawn in a small world stay armed and fighting, and a jewel that they loot stays", () => {
  const spawn = [
    { proto: "Northerner", at: [1.5, 2.5] },
    { proto: "Southerner", at: [8.5, 2.5], facing: 180 },
    { proto: "Jewel", at: [4.5, 1.5] },
  ];
  const sim = simulate(room(8, 3), { yaml, world: { capacity: 14, spawn } }).after(120);
  expect(sim.events("died").filter(({ tick }) => tick > 90 * 30).length).toBeGreaterThan(1);
  expect([sim.events("respawnFailed"), sim.problems, countOf(sim, "Jewel")]).toEqual([[], [], 1]);
  const { broughtIn, usedUp, lost, held } = sim.run("ledger").reply.data.rounds;
  expect([held, lost > 0]).toEqual([broughtIn - usedUp - lost, true]);
});

describe("what a respawning fighter drops", () => {
  const fallen = (cast) =>
    story({ R: "Revenant", ...cast })
      .run("damage R 100")
      .after(2);
  const knifeOf = (sim) => sim.events("dropped")[0].target;

  test("goes after its time on the floor, also across a save", () => {
    const sim = fallen().after(7);
    const copy = sim.savedAndLoaded();
    expect([countOf(sim, "Knife"), countOf(sim, "Goblet")]).toEqual([2, 2]);
    sim.after(3, () => copy.step());
    expect([countOf(sim, "Knife"), countOf(sim, "Goblet"), copy.hash()]).toEqual([1, 1, sim.simulation.hash()]);
  });

  test("stays while an NPC carries it, and has its time again when dropped", () => {
    const sim = fallen({ Q: "Jailer" });
    const knife = knifeOf(sim);
    expect(sim.run(`give Q ${knife}`).after(20).run(`drop Q ${knife}`).after(9).id(knife)).toBeTruthy();
    expect(sim.after(2).id(knife)).toBeFalsy();
  });

  test("stays for good once a player has had it, or a host has adopted it", () => {
    const sim = fallen({ P: "Player" });
    const [knife, goblet] = sim.events("dropped").map(({ target }) => target);
    expect(sim.simulation.update({ entities: [{ id: "cup", adopt: `#${goblet}` }] })).toEqual([]);
    sim.run(`take P #${knife}`).run("despawn P").after(20);
    expect([countOf(sim, "Knife"), countOf(sim, "Goblet")]).toEqual([2, 2]);
  });

  test("stays if the fighter is despawned alive, and so brings no more", () => {
    expect(countOf(story({ R: "Revenant" }).run("despawn R").after(20), "Knife")).toBe(1);
  });
});

describe("a full world", () => {
  test("takes wave after wave, and keeps what was placed, what a placed NPC had, and the last of a kind", () => {
    const sim = story({ R: "Thug", P: { proto: "Knife" } }, 10).run("despawn R");
    const placed = sim.simulation.summary().map(({ id }) => id);
    sim.run("spawn Jailer @Q boss").run("despawn boss");
    for (let wave = 0; wave < 10; wave++) {
      expect(sim.run("spawn Thug @Q thug").inspect("thug").inventory).toHaveLength(1);
      sim.after(0.1).run("despawn thug");
    }
    expect([placed.filter((id) => sim.id(id)).length, countOf(sim, "BrassKey"), sim.problems]).toEqual([3, 1, []]);
  });

  test("refuses one whose items do not fit, and clears nothing for it", () => {
    const sim = story({ R: "Revenant" }, 6).run("damage R 100").after(2).run("spawn Dummy @Q");
    const hash = sim.simulation.hash();
    expect(sim.simulation.execute("spawn Thug 3.5 0.5").text).toContain("the world is full");
    expect(sim.simulation.hash()).toBe(hash);
    expect(sim.run("give R Jewel").run("give R Jewel").world.population).toBe(6);
  });

  test("that 0.1.0 saved gives up its dropped items for a respawn, and keeps the placed ones", () => {
    const sim = story({ R: "Revenant", Q: "Knife" }, 8);
    for (let death = 0; death < 2; death++) sim.run("damage R 100").after(1.5);
    const { state, sources } = sim.simulation.snapshot();
    const { litter: _, ...sections } = state.sections;
    const same = (bytes) => bytes;
    const bytes = Buffer.from(packSave({ state: { ...state, sections }, sources }, same));
    bytes.write("populace save 1\n");
    const old = loadSnapshot({ now: () => 0 }, unpackSave("old", bytes, same), "old", {}, new Diagnostics());
    expect(old.world.population).toBe(8);
    old.execute("damage R 100");
    for (let tick = 0; tick < 60; tick++) old.step();
    expect(old.execute("inspect R").data).toMatchObject({ health: 100, inventory: [expect.stringMatching(/Goblet/)] });
    expect(old.execute("inspect Q").ok).toBe(true);
  });

  test("is not what a world starts as, however much its people carry", () => {
    const yaml = entity("Hoarder", "Dummy", `Inventory, capacity: 100, items: [${Array(100).fill("Trinket")}]`);
    const sim = simulate(room(8, 8), { yaml, world: { spawn: [{ proto: "Hoarder", count: 45, in: [1, 1, 8, 8] }] } });
    expect([sim.world.population, sim.problems]).toEqual([45 * 101, []]);
  });
});

test.each([
  ["the world is full", "spawn Dummy @Q filler", "despawn filler"],
  ["its name is taken", "spawn Dummy @Q R", "despawn R"],
  ["its place is a wall", "tile 0 0 #", "tile 0 0 ."],
])("a respawn that fails as %s says so once, and comes when it can", (_, spoil, mend) => {
  const sim = simulate("R..Q", {
    yaml: entity("Phoenix", "Dummy", "Respawn, after: 1"),
    cast: { R: "Phoenix" },
    world: { capacity: 1 },
  });
  sim.run("damage R 100").run("despawn R").run(spoil).after(5);
  expect([countOf(sim, "Phoenix"), sim.events("respawnFailed").length]).toEqual([0, 1]);
  expect(sim.savedAndLoaded().hash()).toBe(sim.simulation.hash());
  expect(sim.run(mend).after(1.1).entity("R")).toMatchObject({ proto: "Phoenix", health: 100 });
});
