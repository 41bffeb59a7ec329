import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineOperator } from "@populace/behavior";
import { blackboardKey } from "@populace/content";
import { ContentError, check, openWorld, planOnce } from "@populace/toolkit";
import { addEntity, removeEntity } from "bitecs";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { act, compound, entity } from "../../simulation/src/authoring.fixture.js";
import { randomRooms } from "../../simulation/src/navigation/cheapest-way.fixture.js";
import { dice } from "../../simulation/src/simulate.fixture.js";

const folder = mkdtempSync(join(tmpdir(), "populace-"));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function open(file, options) {
  const { simulation } = await openWorld(file, { workers: 0, ...options });
  onTestFinished(() => simulation.close());
  return simulation;
}

test("the demo is as alive in its third minute as in its first", async () => {
  const { simulation, warnings } = await openWorld(undefined, { workers: 0 });
  const minutes = [new Set(), new Set(), new Set()];
  simulation.world.events.listen((event) => {
    const deed = event.type === "task" ? event.task : event.type;
    const seen = minutes[Math.floor((event.tick - 1) / 1800)];
    seen.add(deed).add(`${event.name} ${event.traversal ?? deed}`);
    if (
      event.type === "damaged" &&
      simulation.world.prototypes[simulation.world.find(String(event.by))] === "StationXeno"
    )
      seen.add("bite");
  });
  for (let tick = 0; tick < 3 * 1800; tick++) simulation.step();
  expect(warnings).toEqual([]);
  for (const seen of minutes) {
    const deeds = [
      "RotateToTargetOperator",
      "shot",
      "pried",
      "destroyed",
      "bite",
      "died",
      "spawned",
      "captain arrived",
      "aide 0",
    ];
    expect(deeds.filter((deed) => !seen.has(deed))).toEqual([]);
    expect(["error", "planFailed", "respawnFailed"].filter((fault) => seen.has(fault))).toEqual([]);
  }
  expect(minutes.filter((seen) => seen.has("crossedPortal")).length).toBeGreaterThan(1);
});

describe("a run's hash", () => {
  const roll = dice(3);
  const SIDE = 96;
  const tile = (x, y) => (x < 2 || y < 2 ? "." : roll.pick([..."..................##+Lwt"]));
  const tiles = Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (_, x) => tile(x, y)).join(""));
  const everywhere = [0, 0, SIDE, SIDE];
  const file = write(
    "busy.yml",
    JSON.stringify({
      grids: [{ tiles: tiles.join("\n") }, { origin: [200, 0], rotation: 30, tiles: "....\n...." }],
      portals: [{ id: "dock", from: [0.5, 0.5], to: [200.2, 0.7] }],
      spawn: Object.entries({ Wanderer: 150, Crew: 40, Xeno: 20, Turret: 10 }).map(([proto, count]) => ({
        proto,
        count,
        in: everywhere,
      })),
      script: Array.from({ length: 120 }, (_, line) => ({
        time: line / 30,
        run: [
          `tile ${2 + roll.below(90)} ${2 + roll.below(90)} ${roll.pick([..."#.+w"])}`,
          `despawn ${line + 1}`,
          "spawn Xeno 1 9",
        ][line % 6 < 4 ? 0 : (line % 6) - 3],
      })),
    }),
  );

  function hashes(simulation, eachSecond) {
    return Array.from({ length: 5 }, () => {
      eachSecond?.();
      for (let tick = 0; tick < 30; tick++) simulation.step();
      return simulation.hash();
    });
  }
  let plain: string[];
  const unwatched = async () => (plain ??= hashes(await open(file)));

  test.each([1, 3])("is the same on %i workers as on none", async (workers) => {
    const simulation = await open(file, { workers });
    expect(hashes(simulation)).toEqual(await unwatched());
  });

  test("is the same for a crowd so large that the workers steer it", async () => {
    const spawn = [{ proto: "Wanderer", count: 3000, in: [0, 0, 140, 140] }];
    const crowd = write("crowd.yml", JSON.stringify({ grids: [{ tiles: `${".".repeat(140)}\n`.repeat(140) }], spawn }));
    const expected = hashes(await open(crowd));
    for (const workers of [1, 3]) {
      const simulation = await open(crowd, { workers });
      expect(hashes(simulation)).toEqual(expected);
      expect(simulation.stats().jobs.onWorkers).toBeGreaterThan(0);
    }
  });

  test("is the same for far paths among furniture that changes, on workers or with their searches drawn", async () => {
    const tiles = randomRooms(dice(1), 120, 120, { doors: "+++.L", litter: "t", chance: 0.03 });
    const spawn = Array.from({ length: 40 }, (_, index) => ({
      proto: "Walker",
      name: `n${index}`,
      in: [0, 0, 120, 120],
      blackboard: { NavPry: index % 2 === 0 },
    }));
    const level = write(
      "level.yml",
      JSON.stringify({ grids: [{ tiles: tiles.map((row) => row.join("")).join("\n") }], spawn }),
    );
    const play = async (workers, isWatched) => {
      const [simulation, random] = [await open(level, { workers }), dice(2)];
      const spot = () => `${random.below(120) + 0.5} ${random.below(120) + 0.5}`;
      return hashes(simulation, () => {
        for (let edit = 0; edit < 20; edit++) simulation.execute(`tile ${spot()} ${random.pick([..."#t+"])}`);
        for (const { name } of spawn) simulation.execute(`goto ${name} ${spot()}`);
        for (let tick = 0; tick < 3; tick++) simulation.step();
        if (isWatched) expect(simulation.draw("costs", 0).shapes.length).toBeGreaterThan(40);
      });
    };
    const expected = await play(0, false);
    expect([await play(2, false), await play(0, true)]).toEqual([expected, expected]);
  });

  test("is unchanged by views, queries and listeners", async () => {
    const simulation = await open(file);
    const heard = [];
    simulation.world.events.listen((event) => heard.push(event));
    const watch = () => {
      for (const line of ["help", "list", "stats", "showhtn", "inspect 160", "npc routes"])
        expect(simulation.execute(line).ok).toBe(true);
      for (const view of Object.keys(simulation.execute("npc").data.toggles)) simulation.draw(view, 0, [0, 0, 24, 24]);
      simulation.map();
    };
    expect(hashes(simulation, watch)).toEqual(await unwatched());
    expect(heard.some(({ type }) => type === "died")).toBe(true);
  });

  test("does not depend on bitECS's ids", async () => {
    const shuffle = {
      name: "shuffle",
      setUp({ ecs }) {
        const ids = Array.from({ length: 3000 }, () => addEntity(ecs));
        while (ids.length > 0) removeEntity(ecs, ids.splice(roll.below(ids.length), 1)[0]);
      },
    };
    const simulation = await open(file, { features: [shuffle] });
    expect(simulation.world.find("1")).not.toBe(1);
    expect(hashes(simulation)).toEqual(await unwatched());
  });

  test("differs by seed, as do the places", async () => {
    const [one, other] = [await open(file, { seed: 1 }), await open(file, { seed: 2 })];
    expect(one.hash()).not.toBe(other.hash());
    expect(one.summary()).not.toEqual(other.summary());
  });
});

test("a game's own operator is used by its YAML", async () => {
  const double = defineOperator({
    name: "DoubleOperator",
    summary: "Doubles a number.",
    fields: { key: blackboardKey("number") },
    plan({ key }, { blackboard }) {
      blackboard.set(key, 2 * blackboard.number(key));
      return true;
    },
  });
  const prototypes = [
    write("own.yml", compound("Root", [act("Double", "key: IdleRange")]) + entity("Npc", "", "HTN, rootTask: Root")),
  ];
  const world = write("own-world.yml", "grids: [{ tiles: . }]\nspawn: [{ proto: Npc, at: [0.5, 0.5] }]");
  const simulation = await open(world, { prototypes, features: [{ name: "game", tags: [double] }] });
  simulation.step();
  expect(simulation.execute("inspect 1").data.blackboard.IdleRange).toBe(14);
});

test("a compound is planned alone, with values as typed", () => {
  expect(planOnce("FollowOrRoam").traversal).toEqual([2, 0, 0]);
  expect(planOnce("FollowOrRoam", { set: [["FollowTarget", "1,1"]] }).traversal).toEqual([0]);
  expect(planOnce("CloseIn")).toMatchObject({ plan: null, traversal: null });
  expect(() => planOnce("Raom")).toThrow('did you mean "Roam"');
});

test("a world that cannot be opened is refused, and `check` says the same", async () => {
  const wrong = write("wrong.yml", "grids: [{ tiles: . }]\nspawn: [{ proto: Nobody, at: [0.5, 0.5] }]");
  await expect(openWorld(join(folder, "absent.yml"))).rejects.toThrow(ContentError);
  await expect(openWorld(wrong, { workers: 1 })).rejects.toMatchObject({ diagnostics: check([wrong]).diagnostics });
  await expect(openWorld(undefined, { workers: -1 })).rejects.toThrow(RangeError);
  expect(check([wrong]).diagnostics).toMatchObject([{ severity: "error", at: { line: 2 } }]);
});
