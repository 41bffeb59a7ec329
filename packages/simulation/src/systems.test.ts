import { Npc } from "@populace/behavior";
import { Digest, defineSystem, isDefinition, Query, Saving, Vitals } from "@populace/core";
import { Collider, Fixtures, Navigation, Surfaces } from "@populace/navigation";
import { builtInFeatures } from "@populace/simulation";
import { expect, test } from "vitest";
import { mayhem } from "./history/mayhem.fixture.js";
import { simulate } from "./simulate.fixture.js";

const listed = (part) => builtInFeatures.flatMap((feature) => feature[part] ?? []);

/** By each store's class: a digest of what it saves. */
function digests(world) {
  // The test world refuses lookups in a tick, and saving makes some.
  world.isTicking = false;
  const entries = world.stores.all.map((store) => {
    const digest = new Digest();
    const saving = new Saving(world);
    const stored = store.save?.(saving);
    while (saving.step());
    digest.data(stored);
    return [store.constructor, String(digest)];
  });
  world.isTicking = true;
  return new Map(entries);
}

/** Runs a busy world, and lists each store that a system changed without saying that it writes it. */
function undeclaredWrites(seed, ticks, features) {
  const { simulation, command, chance } = mayhem(seed, { features });
  const { systems } = simulation.profile;
  const found = new Set();
  // Whatever calls definitions writes the stores that they use.
  const used = listed("tags").flatMap(({ uses = {} }) => Object.values(uses));
  for (const [index, system] of [...systems].entries()) {
    const declared = simulation.world.stores.writtenBy(Object.values(system.writes ?? {}));
    const allowed = declared.has(Npc) ? simulation.world.stores.writtenBy([...declared, ...used]) : declared;
    // Navigation saves the list of chunks that wait to be rebuilt, to which a change of a fixture adds.
    if (allowed.has(Fixtures)) allowed.add(Navigation);
    // And the collider saves the surfaces' list of new solids, to which a door that shuts adds.
    if (allowed.has(Surfaces)) allowed.add(Collider);
    const update = (stores, world) => {
      // Digests are dear, so the systems take turns.
      if (world.tick % systems.length !== index) return system.update(stores, world);
      const [before, entities] = [digests(world), `${world.spawned} ${world.population}`];
      system.update(stores, world);
      // An entity that comes or goes does so in every store.
      if (entities !== `${world.spawned} ${world.population}`) return;
      for (const [type, digest] of digests(world))
        if (digest !== before.get(type) && !allowed.has(type)) found.add(`${system.name} changed ${type.name}`);
    };
    systems[index] = { ...system, update };
  }
  for (let tick = 0; tick < ticks; tick++) {
    while (chance() < 0.15) simulation.execute(command());
    simulation.step();
  }
  return [...found];
}

test.each([1, 4])("a system changes only the stores that it says it writes, in world %i", (seed) => {
  expect(undeclaredWrites(seed, Number(process.env.POPULACE_TICKS ?? 200))).toEqual([]);
});

test("a system that changes a store which it says it reads fails that test", () => {
  const update = ({ vitals }) => void vitals.maxHealth[vitals.members()[0]]++;
  const systems = [defineSystem({ name: "sly", phase: "rules", reads: { vitals: Vitals }, update })];
  expect(undeclaredWrites(1, 60, [{ name: "sly", systems }])).toContain("sly changed Vitals");
});

test("a test world refuses to look a store up inside a tick", () => {
  const systems = [defineSystem({ name: "nosy", phase: "rules", update: (_, world) => world.use(Vitals) })];
  const story = simulate(".", { features: [{ name: "nosy", systems }] });
  expect(() => story.after(0.1)).toThrow("Vitals cannot be looked up inside a tick");
  expect(story.world.use(Vitals).count).toBe(0);
});

test("each store belongs to exactly one feature", () => {
  const { world } = mayhem(1).after(1);
  const owned = listed("stores");
  const made = world.stores.all.filter((store) => !(store instanceof Query)).map(({ constructor: type }) => type);
  const names = (types) => types.map(({ name }) => name);
  expect(names(made.filter((type) => !owned.includes(type)))).toEqual([]);
  expect(names(owned.filter((type, index) => owned.indexOf(type) !== index))).toEqual([]);
});

test("every built-in tag, command and event is made by a define function", () => {
  const { commands } = simulate(".").simulation.commandLine;
  const all = [...listed("tags").filter(({ family }) => family !== "curve"), ...listed("events"), ...commands];
  expect(all.filter((each) => !isDefinition(each)).map(({ name }) => name)).toEqual([]);
  expect(all.length).toBeGreaterThan(350);
});

test("no system says that it reads a store which it may write through another", () => {
  const { world, simulation } = simulate(".");
  const misleading = simulation.profile.systems.flatMap(({ name, reads = {}, writes = {} }) => {
    const written = world.stores.writtenBy(Object.values(writes));
    return Object.keys(reads).flatMap((store) => (written.has(reads[store]) ? `${name} ${store}` : []));
  });
  expect(misleading).toEqual([]);
});
