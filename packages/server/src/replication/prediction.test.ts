import { slide, worldToGrid } from "@populace/client";
import { Bodies, placeAt, Transforms } from "@populace/core";
import { Collider } from "@populace/navigation";
import { describe, expect, test } from "vitest";
import { dice } from "../../../simulation/src/simulate.fixture.js";
import { FRAME_MS, lagged } from "../lagged.fixture.js";

const SPEED = 4.5;
const RADIUS = 0.35;
const CAST = `
- { type: entity, id: Sprinter, parent: Player, components: [{ type: Body, speed: 12 }] }
- { type: entity, id: Post, components: [{ type: Body, speed: 0 }] }
`;

const field = (side) => Array.from({ length: side }, () => ".".repeat(side));
const world = (rows, start, more = {}, placement = {}) =>
  JSON.stringify({
    grids: [{ id: "ground", tiles: rows.join("\n"), ...placement }],
    ...more,
    spawn: [{ proto: "PlayerStart", at: start }, ...(more.spawn ?? [])],
  });
const FIELD = world(field(160), [80.5, 80.5]);

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const bodies = (frames) => frames.map(({ body }) => body);
const named = (frames, name) => frames.map(({ entities }) => entities.find((entity) => entity.name === name));
/** In m/s, from each frame to the next. */
const speeds = (path) => path.slice(1).map((at, index) => (gap(at, path[index]) * 1000) / FRAME_MS);

async function mashKeys({ client, play }, seed, presses) {
  const { below } = dice(seed);
  for (let press = 0; press < presses; press++) {
    client.drive(below(3) - 1, below(3) - 1);
    await play(40 + below(700));
  }
  client.drive(0, 0);
  await play(1200);
}

function expectSettled({ frames, truth }) {
  expect(gap(frames.at(-1).body, truth())).toBeLessThan(0.05);
}

describe("at 150 ms of latency, with jitter", () => {
  test("the body sets off in the next frame, long before the server knows", async () => {
    const { client, play, truth } = await lagged(FIELD);
    await play(500);
    client.drive(1, 0);
    expect((await play(2 * FRAME_MS)).at(-1).body).toMatchObject({ activity: "Walk", y: 80.5 });
    expect([client.frame().body.x > 80.52, truth().x]).toEqual([true, 80.5]);
    const path = bodies(await play(2000)).slice(30);
    for (const speed of speeds(path)) expect(Math.abs(speed - SPEED)).toBeLessThan(0.1 * SPEED);
    expect(path.at(-1).x - client.mirror.find("pat").x).toBeGreaterThan(0.1 * SPEED);
  });

  test.each([
    [1, "Player", SPEED, {}],
    [2, "Player", SPEED, { encoding: "json" }],
    [3, "Player", SPEED, { rate: 10 }],
    [4, "Sprinter", 12, {}],
  ])("on open floor it never snaps (seed %i, %s at %d m/s, %j)", async (seed, playerProto, top, hello) => {
    const rig = await lagged(FIELD, { seed, yaml: CAST, playerProto, hello });
    await rig.play(300);
    await mashKeys(rig, seed, 60);
    const path = bodies(rig.frames);
    expect(Math.max(...speeds(path))).toSatisfy((most) => most > top && most < 1.4 * top);
    // What it moves by besides its predicted velocity is correction.
    const corrections = path
      .slice(1)
      .map(({ x, y, vx, vy }, index) =>
        Math.hypot(((x - path[index].x) * 1000) / FRAME_MS - vx, ((y - path[index].y) * 1000) / FRAME_MS - vy),
      );
    expect(Math.max(...corrections)).toBeLessThan(0.45 * top);
    expect(corrections.sort((a, b) => a - b)[path.length >> 1]).toBeLessThan(0.05 * top);
    expectSettled(rig);
  });

  const MAZE = ["...#....#.", ".#...##...", ".#.#..#.#.", "...#.~....", "#.###~.##.", "....#.....", ".##...#.#."];

  test.each([
    [1, 0],
    [2, 0],
    [3, 30],
  ])("in a maze it is never in a wall, nor on the far side of one (seed %i, turned by %i°)", async (seed, rotation) => {
    const rig = await lagged(world(MAZE, [0.2, 0.7], {}, { rotation }), { seed, jitterMs: 50 });
    await rig.play(300);
    await mashKeys(rig, seed, 120);
    const path = bodies(rig.frames).map((at) => worldToGrid(rig.client.mirror.map.grids[0], at));
    const clearance = ({ x, y }) => {
      let least = Infinity;
      for (let row = -1; row <= MAZE.length; row++)
        for (let column = -1; column <= MAZE[0].length; column++) {
          const toTile = Math.hypot(Math.max(column - x, x - column - 1, 0), Math.max(row - y, y - row - 1, 0));
          if (MAZE[row]?.[column] !== ".") least = Math.min(least, toTile);
        }
      return least;
    };
    expect(Math.min(...path.map(clearance))).toSatisfy((least) => least > RADIUS - 1 / 24 && least < RADIUS);
    expect(Math.max(...speeds(path))).toBeLessThan(1.6 * SPEED);
    expect(new Set(path.map(({ x, y }) => `${x | 0} ${y | 0}`)).size).toBeGreaterThan(12);
    expectSettled(rig);
  });

  test("a locked door stops it, and one that opens lets it catch up smoothly", async () => {
    const rig = await lagged(world(["....+........"], [1.5, 0.5]));
    rig.admin("door 4.5 0.5 lock");
    await rig.play(300);
    rig.client.drive(1, 0);
    expect(Math.max(...bodies(await rig.play(1500)).map(({ x }) => x))).toBeCloseTo(4 - RADIUS, 1);
    rig.admin("door 4.5 0.5 unlock");
    expect(Math.max(...speeds(bodies(await rig.play(3000))))).toBeLessThan(1.6 * SPEED);
    expect(rig.truth().x).toBeGreaterThan(12);
    expectSettled(rig);
  });

  test("it climbs a row of tables, and stops at a body that blocks a corridor", async () => {
    const spawn = [{ proto: "Post", at: [9.5, 0.5] }];
    const rig = await lagged(world(["...ttt......"], [1.5, 0.5], { spawn }), { yaml: CAST });
    await rig.play(300);
    rig.client.drive(1, 0);
    const path = bodies(await rig.play(6000));
    expect(Math.max(...speeds(path))).toBeLessThan(1.6 * SPEED);
    expect(Math.max(...path.map(({ x }) => x))).toSatisfy((x) => x > 8.5 && x < 9);
  });

  test("it takes a portal in one frame, and walks on", async () => {
    const portals = [{ id: "well", from: [4.5, 0.5], to: [20.5, 0.5] }];
    const rig = await lagged(world([`${".".repeat(10)}#${".".repeat(29)}`], [1.5, 0.5], { portals }));
    await rig.play(300);
    rig.client.drive(1, 0);
    const path = bodies(await rig.play(2000));
    expect(path.filter(({ x }) => x > 6.5 && x < 20.4)).toEqual([]);
    expect(speeds(path).filter((speed) => speed > 1.4 * SPEED)).toHaveLength(1);
    expect(path.at(-1).x).toBeGreaterThan(24);
  });

  test("a body that is put behind a wall is drawn on one side or the other, whoever's it is", async () => {
    const spawn = [{ proto: "Walker", name: "ann", at: [1.5, 1.5] }];
    const rig = await lagged(world(["..#..", "..#.."], [1.5, 0.5], { spawn }), { playerSees: "all" });
    await rig.play(300);
    const { world: state } = rig.simulation;
    for (const name of ["pat", "ann"])
      state.use(Collider).teleport(state.find(name), placeAt(0, 3.5, rig.truth(name).y));
    const frames = await rig.play(500);
    for (const name of ["pat", "ann"]) {
      expect(new Set(named(frames, name).map(({ x }) => x))).toEqual(new Set([1.5, 3.5]));
      expect(new Set(named(frames, name).map(({ vx }) => vx))).toEqual(new Set([0]));
    }
  });

  test("a dead body stays down, and the new one walks with the key still held", async () => {
    const rig = await lagged(FIELD);
    await rig.play(300);
    rig.client.drive(1, 0);
    await rig.play(500);
    const first = rig.client.body;
    rig.admin("damage pat 1000");
    await rig.play(1200);
    rig.client.drive(0, 1);
    expect(Math.max(...speeds(bodies(await rig.play(800))))).toBeLessThan(0.05);
    expect(rig.client.frame().body.activity).toBe("Die");
    expectSettled(rig);
    const { body } = (await rig.play(2500)).at(-1);
    expect([body.id === first, body.x, body.y > 83, Math.round(body.vy * 10)]).toEqual([false, 80.5, true, 10 * SPEED]);
  });

  test.each([
    ["a lost connection", (rig) => rig.sockets[0].close(1006)],
    ["a rewind", (rig) => rig.admin("rewind 1")],
  ])("after %s it starts from the snapshot, with the key still held", async (_, interrupt) => {
    const rig = await lagged(FIELD);
    await rig.play(300);
    rig.client.drive(1, 0);
    await rig.play(2000);
    const snapshots = [];
    rig.client.on("snapshot", (snapshot) => snapshots.push(snapshot));
    interrupt(rig);
    await rig.play(1500);
    const before = rig.truth().x;
    for (const speed of speeds(bodies(await rig.play(1000)))) expect(speed).toBeCloseTo(SPEED, 0);
    expect([snapshots.length, rig.truth().x - before > 4]).toEqual([1, true]);
  });

  test("in another world it collides with that world's map", async () => {
    const rig = await lagged(FIELD);
    await rig.play(300);
    rig.client.drive(1, 0);
    await rig.play(500);
    const { server } = rig;
    server.setDirections(["ws://second"]);
    await rig.play(200);
    await rig.startServer(world(["....#...."], [0.5, 0.5]));
    void server.close(true);
    const path = bodies(await rig.play(2500)).filter(({ y }) => y < 1);
    expect(rig.client.address).toBe("ws://second");
    expect(Math.max(...path.map(({ x }) => x))).toBeCloseTo(4 - RADIUS, 1);
  });

  test("it stands while the clock is stopped, and keeps pace when that is slowed or its speed changes", async () => {
    const rig = await lagged(FIELD);
    const expectPace = async (pace) => {
      await rig.play(1000);
      const path = bodies(await rig.play(30 * FRAME_MS));
      const mean = (gap(path[0], path.at(-1)) * 1000) / (29 * FRAME_MS);
      expect(Math.abs(mean - pace)).toBeLessThan(0.05 + 0.07 * pace);
      // Positions come rounded to 1/32 m, and the body closes on each.
      for (const speed of speeds(path)) expect(Math.abs(speed - pace)).toBeLessThan(0.3 + 0.1 * pace);
    };
    await rig.play(300);
    rig.client.drive(1, 0);
    await expectPace(SPEED);
    rig.admin("pause");
    await expectPace(0);
    rig.client.drive(0, 1);
    await expectPace(0);
    expectSettled(rig);
    rig.admin("resume");
    await expectPace(SPEED);
    rig.admin("speed 0.5");
    await expectPace(SPEED / 2);
    rig.admin("speed 1");
    const { world: state } = rig.simulation;
    state.use(Bodies).speed[state.find("pat")] = 7;
    await expectPace(7);
    expect(Math.max(...speeds(bodies(rig.frames)))).toBeLessThan(1.4 * 7);
  });

  test("under `goto` it follows the server without overshooting, until a key takes over", async () => {
    const rig = await lagged(FIELD);
    await rig.play(300);
    void rig.client.command("goto 88.5 80.5");
    const path = bodies(await rig.play(3000));
    expect(Math.max(...path.map(({ x }) => x))).toBeLessThan(rig.truth().x + 0.1);
    void rig.client.command("goto 60.5 80.5");
    await rig.play(1000);
    await mashKeys(rig, 2, 3);
    expect(Math.max(...speeds(bodies(rig.frames)))).toBeLessThan(1.7 * SPEED);
    expectSettled(rig);
  });

  test("a stick that never rests sends about a command a tick, and the last one counts", async () => {
    const rig = await lagged(FIELD);
    const [lines, deltaTicks] = [[], []];
    await rig.play(300);
    rig.client.on("delta", ({ tick }) => deltaTicks.push(tick));
    rig.simulation.observers.add({ commanded: (line) => lines.push(line) });
    for (let frame = 0; frame < 125; frame++) {
      rig.client.drive(Math.cos(frame / 9), Math.sin(frame / 9));
      await rig.play(FRAME_MS);
    }
    for (let frame = 0; frame < 60; frame++) {
      rig.client.drive(0, 0);
      await rig.play(FRAME_MS);
    }
    expect(lines.length).toSatisfy((count) => count > 40 && count <= 64);
    expect(rig.client.mirror.motion).toMatchObject({ dx: 0, dy: 0 });
    expect(deltaTicks, "no drive costs a delta of its own").toEqual([...new Set(deltaTicks)]);
    expect(() => rig.client.drive(Number.NaN, 0)).toThrow("two finite numbers");
  });

  test.each([{}, { rate: 5 }])("another walker glides, and has its velocity and activity (%j)", async (hello) => {
    const spawn = [{ proto: "Walker", name: "ann", at: [60.5, 75.5] }];
    const rig = await lagged(world(field(160), [80.5, 80.5], { spawn }), { hello });
    expect(named(await rig.play(1500), "ann").at(-1)).toMatchObject({ activity: "Idle", vx: 0, task: null });
    rig.admin("goto ann 105.5 75.5");
    await rig.play(1000);
    const path = named(await rig.play(6000), "ann");
    for (const speed of speeds(path)) expect(Math.abs(speed - SPEED)).toBeLessThan(0.25 * SPEED);
    for (const { vx, activity } of path) expect([Math.abs(vx - SPEED) < 0.3, activity]).toEqual([true, "Walk"]);
    expect(rig.truth("ann").x - path.at(-1).x).toBeLessThan(0.5 * SPEED);
  });

  test("a shot flies from its shooter, who is seen to attack, and no further than its target", async () => {
    const spawn = [{ proto: "Dummy", name: "dan", at: [8.5, 0.5] }];
    const rig = await lagged(world([".".repeat(30)], [1.5, 0.5], { spawn }));
    await rig.play(300);
    rig.admin("attack pat dan");
    const frames = await rig.play(2000);
    const path = frames.flatMap(({ projectiles }) => projectiles.filter(({ id }) => id === 1));
    expect(path[0]).toMatchObject({ kind: "shot", by: rig.client.body, entity: null, facing: 0 });
    expect([path[0].x < 2.5, path.at(-1).x > 7, path.at(-1).x < 8.5]).toEqual([true, true, true]);
    for (const speed of speeds(path)) expect(speed / path[0].vx).toBeCloseTo(1, 1);
    expect(frames.find(({ projectiles }) => projectiles.length > 0).body.activity).toBe("Attack");
  });
});

test("`slide` ends where the server's collider does, among walls, void and fixtures", async () => {
  const rows = ["..#.t..", ".+..~..", "..w._#.", "......."];
  const { client, simulation, play } = await lagged(world(rows, [0.2, 0.7], {}, { rotation: 30 }), {
    playerSees: "all",
  });
  await play(100);
  const [pat, { x, y }] = [simulation.world.find("pat"), simulation.world.use(Transforms)];
  const { next } = dice(5);
  for (let step = 0; step < 2000; step++) {
    const [dx, dy] = [2 * next() - 1, 2 * next() - 1];
    const predicted = slide(client.mirror, { x: x[pat], y: y[pat], radius: RADIUS }, dx, dy);
    simulation.world.use(Collider).slide(pat, dx, dy);
    expect(gap(predicted, { x: x[pat], y: y[pat] })).toBeLessThan(1e-6);
  }
});
