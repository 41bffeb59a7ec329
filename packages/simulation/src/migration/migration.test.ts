import { Exits, lineOf } from "@populace/simulation";
import { Experience } from "@populace/subgoals";
import { expect, test } from "vitest";
import { act, compound, entity } from "../authoring.fixture.js";
import { mayhem } from "../history/mayhem.fixture.js";
import { room, simulate } from "../simulate.fixture.js";

const PORTAL = { id: "stairs", from: [4.5, 0.5], world: "cellar", to: [90.5, 90.5] };
const hall = (cast, yaml = "") => simulate("A...BC", { cast, yaml, world: { portals: [PORTAL] } });
const waiting = ({ world }) =>
  world
    .use(Exits)
    .waiting()
    .map(({ id, exit }) => [id, exit.world]);
const leave = (story, who) => JSON.stringify(story.run(`emigrate ${who} cellar`).reply.data.migrant);
const arrive = (story, migrant, at = [1.5, 1.5]) =>
  story.simulation.execute(lineOf(["immigrate", ...at.map(String), migrant, "hall"]));

test("one that walks onto a portal to another world waits there, unless it is undocked", () => {
  const story = hall({ A: "Walker", C: "Walker" }).run("goto A @B");
  expect(waiting(story)).toEqual([]);
  expect(waiting(story.after(2))).toEqual([[1, "cellar"]]);
  expect(waiting(story.savedAndLoaded())).toEqual([[1, "cellar"]]);
  const { mapRevision } = story.simulation;
  expect(waiting(story.run("undock stairs"))).toEqual([]);
  expect(story.simulation.mapRevision).not.toBe(mapRevision);
  expect(story.simulation.map().portals).toEqual([{ ...PORTAL, to: PORTAL.from, docked: false }]);
});

test("an NPC finds the portal by itself", () => {
  const yaml =
    compound("Leave", [act("PickPortal", "world: cellar"), act("MoveTo", "rangeKey: PortalRange")]) +
    entity("Leaver", "Walker", "HTN, rootTask: Leave");
  expect(waiting(hall({ A: "Leaver" }, yaml).after(2))).toEqual([[1, "cellar"]]);
  expect(hall({ A: "Leaver" }, yaml).run("undock stairs").after(2).entity("A").x).toBe(0.5);
});

test("players and the dead stay", () => {
  const story = hall({ B: "Dummy" }).run("damage B 100").run("join Player ann").run("goto ann @B").after(3);
  expect(waiting(story)).toEqual([]);
  for (const name of ["B", "ann"]) expect(story.simulation.execute(`emigrate ${name}`).text).toContain("cannot leave");
});

test("one that comes in on a portal must step off it before it is taken again", () => {
  const story = hall({ A: "Walker" });
  const { id } = arrive(story, leave(story, "A"), PORTAL.from).data;
  expect(waiting(story.after(1))).toEqual([]);
  expect(waiting(story.savedAndLoaded())).toEqual([]);
  expect(waiting(story.run("goto A @C").after(1).run("goto A @B").after(1))).toEqual([[id, "cellar"]]);
});

test("a soldier arrives with its health, load, rounds, money, blackboard and experience", () => {
  const from = simulate(room(9, 5), { world: { spawn: [{ proto: "Soldier", name: "ann", at: [1.5, 1.5] }] } });
  from.run("spawn Xeno 8.5 4.5 foe").until(() => from.entity("foe").health === 0);
  from.run("give ann Jewel").run("damage ann 7").run("set ann Errand 3,4").run("set ann Title chief");
  from.run("set ann FollowTarget foe");
  from.world.use(Experience).learn(from.id("ann"), "Attack", false);
  const [before, rates, gun] = [
    from.inspect("ann"),
    from.world.use(Experience).all(from.id("ann")),
    from.run("ledger").reply.data,
  ];
  const wanted = from.entity("ann").health;
  const to = simulate(room(3, 3));
  expect(arrive(to, leave(from, "ann")).ok).toBe(true);

  const after = to.inspect("ann");
  const kinds = ({ inventory }) => inventory.map((label) => label.split(" ")[0]);
  expect(from.simulation.summary().map(({ name }) => name)).toEqual(["foe"]);
  expect([to.entity("ann").health, after.money, after.wealth]).toEqual([wanted, before.money, before.wealth]);
  expect(kinds(after)).toEqual(kinds(before));
  expect(kinds(after)).toContain("Jewel");
  expect(after.hands.holding).toEqual([expect.stringContaining("Carbine")]);
  expect(gun.rounds.usedUp).toBeGreaterThan(0);
  expect(to.run("ledger").reply.data.rounds.held).toBe(gun.rounds.held);
  expect(after.blackboard).toMatchObject({ Errand: [3, 4], Title: "chief", Greed: before.blackboard.Greed });
  expect(after.blackboard).not.toHaveProperty("FollowTarget");
  expect(rates.Attack).toBeLessThan(1);
  expect(to.world.use(Experience).all(to.id("ann"))).toEqual(rates);
  expect([from.events("emigrated", "ann").length, to.events("immigrated", "ann")[0].world]).toEqual([1, "hall"]);
});

test("a name that is taken gets a number", () => {
  const migrant = leave(hall({ A: "Walker" }), "A");
  const to = hall({ A: "Dummy" });
  expect([0, 1].map(() => arrive(to, migrant, [1.5, 0.5]).data.name)).toEqual(["A-2", "A-3"]);
});

test.each([
  [(text) => text.replace('"Soldier"', '"Soldeir"'), 'no entity prototype is called "Soldeir"'],
  [(text) => text.replace('"CarbineRounds"', '"Nothing"'), 'no entity prototype is called "Nothing"'],
  [(text) => text.replace('"CarbineRounds"', '"Walker"'), "Walker cannot be carried here"],
  [(text) => text.replace('"health":100', '"health":"full"'), "its health cannot be read"],
  [(text) => text.replace('"version":1', '"version":2'), "cannot be read at version"],
  [(text) => text.replace('"carrier":0', '"carrier":3'), "comes before its carrier"],
  [(text) => text.slice(1), "must be the JSON"],
  [(text) => text, "the world is full", 3],
])("a migrant that cannot come in changes nothing: %#", (spoil, cause, capacity = 100) => {
  const to = simulate(room(3, 3), { world: { capacity } });
  const hash = to.simulation.hash();
  expect(arrive(to, spoil(leave(hall({ A: "Soldier" }), "A"))).text).toContain(cause);
  expect(to.simulation.hash()).toBe(hash);
});

test.each([1, 2, 3])("whatever it is doing, an NPC that crosses twice is the same both times, seed %i", (seed) => {
  const from = mayhem(seed).after(4);
  const to = mayhem(seed + 10).after(1);
  const spot = to.simulation.summary().find(({ proto }) => proto === "Walker");
  const nameless = (text) =>
    JSON.stringify(JSON.parse(text), (key, value) => (key === "name" || key === "facing" ? undefined : value));
  let crossed = 0;
  for (const { id } of from.simulation.summary()) {
    if (!from.world.withId(id) || !from.world.use(Exits).mayLeave(from.world.withId(id))) continue;
    const migrant = leave(from, `#${id}`);
    const reply = arrive(to, migrant, [spot.x, spot.y]);
    expect(nameless(leave(to, `#${reply.data.id}`))).toBe(nameless(migrant));
    arrive(to, migrant, [spot.x, spot.y]);
    crossed++;
  }
  expect(crossed).toBeGreaterThan(20);
  for (const story of [from, to]) {
    const { money, rounds, goods } = story.after(2).run("ledger").reply.data;
    for (const { held, broughtIn, usedUp, lost } of [money, rounds, ...Object.values(goods)])
      expect(held).toBe(broughtIn - usedUp - lost);
    expect(story.events("error")).toEqual([]);
  }
});
