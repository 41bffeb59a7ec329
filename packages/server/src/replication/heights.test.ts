import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { slide, tileAt } from "@populace/client";
import { Transforms } from "@populace/core";
import { loadBaker } from "@populace/maps/baker";
import { Collider, Meshes } from "@populace/navigation";
import { describe, expect, test } from "vitest";
import { dice } from "../../../simulation/src/simulate.fixture.js";
import { FRAME_MS, lagged } from "../lagged.fixture.js";
import { served, simulate } from "../served.fixture.js";

await loadBaker();

const LEVEL = fileURLToPath(new URL("../../../../prototypes/demo/outpost.obj", import.meta.url));
const outpost = (spawn, more = {}) => JSON.stringify({ meshes: [{ id: "outpost", file: LEVEL }], spawn, ...more });
const ANN = { proto: "Walker", name: "ann", at: [16, 9.3, 0] };
const HOUSE = JSON.stringify({
  grids: [
    { id: "hall", tiles: "......" },
    { id: "loft", origin: [0, 0, 3], tiles: "..#~" },
  ],
  portals: [{ id: "stairs", from: [5.5, 0.5], to: [0.5, 0.5, 3] }],
  spawn: [
    { proto: "Walker", name: "ann", at: [4.5, 0.5] },
    { proto: "Dummy", name: "above", at: [1.5, 0.5, 3] },
    { proto: "PlayerStart", at: [1.5, 0.5, 0] },
  ],
});

const truthOf = ({ world }, name) => world.use(Transforms).placeOf(world.find(name));
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

test("a flat world's messages hold no height, in either encoding", async () => {
  const { socket } = await served();
  for (const encoding of ["binary", "json"]) {
    const { send, received, messages, frames } = await socket();
    send({ type: "hello", encoding });
    for (const line of ["pathfinding polys routes portals", "step 30"]) send({ type: "command", id: line, line });
    await received({ id: "step 30" });
    expect(new Set(frames.map((frame) => typeof frame === "string"))).toEqual(new Set([encoding === "json"]));
    expect(messages.some(({ moves, moved }) => moves ?? moved)).toBe(true);
    expect(JSON.stringify(messages)).not.toMatch(/"(z|vz|heights|meshes)"/);
  }
});

describe("on storeys", () => {
  test("the map has each grid's height, and a portal's ends theirs", async () => {
    const { mirror } = await (await served(HOUSE)).connect();
    expect(mirror.map.grids.map(({ origin, z }) => [origin, z])).toEqual([
      [[0, 0], undefined],
      [[0, 0], 3],
    ]);
    expect(mirror.map.portals).toEqual([{ id: "stairs", from: [5.5, 0.5], to: [0.5, 0.5, 3], docked: true }]);
    expect([mirror.find("ann").z, mirror.find("above").z]).toEqual([0, 3]);
    expect([0, 1.4, 1.6, 4.9, 5.1].map((z) => tileAt(mirror.map, { x: 1, y: 0, z })?.grid.id)).toEqual([
      "hall",
      "hall",
      "loft",
      "loft",
      undefined,
    ]);
    const slid = (z) => slide(mirror, { x: 0.5, y: 0.5, z, radius: 0.25 }, 3, 0);
    expect([slid(0), slid(3)]).toEqual([
      { x: expect.closeTo(3.5), y: 0.5, z: 0 },
      { x: expect.closeTo(1.75), y: 0.5, z: 3 },
    ]);
  });

  test("a player is not told of who stands on the floor above", async () => {
    const { mirror } = await (await served(HOUSE)).connect({ role: "player", name: "pat" });
    expect([mirror.find("ann")?.z, mirror.find("above")]).toEqual([0, undefined]);
  });

  test("an overlay's shapes lie on their own storeys", async () => {
    const client = await (await served(HOUSE)).connect();
    for (const line of ["pathfinding polys portals routes", "goto ann 1.2 0.5 3", "step 2"]) await client.command(line);
    const heightsOf = (view) => client.overlays.get(view).shapes.map(({ heights }) => heights);
    expect(heightsOf("polys")).toEqual([...Array(6).fill(undefined), ...Array(3).fill([3])]);
    expect(heightsOf("portals")).toEqual([[0, 3], undefined]);
    expect(heightsOf("routes")).toEqual([undefined, [0, 3], [3]]);
  });
});

describe("on a mesh", () => {
  test.each(["binary", "json"])(
    "a %s mirror follows a walker up the stairs, and back through a rewind",
    async (encoding) => {
      const { simulation, connect } = await served(outpost([ANN]));
      const client = await connect({ encoding, maxFrame: 2048 });
      await client.command("goto ann 7.5 13 3.2");
      const heights = new Set();
      for (let step = 0; step < 40; step++) {
        await client.command("step 4");
        expect(gap(client.mirror.find("ann"), truthOf(simulation, "ann"))).toBeLessThan(1 / 32);
        heights.add(client.mirror.find("ann").z);
      }
      expect([heights.size > 8, client.mirror.find("ann").z]).toEqual([true, expect.closeTo(3.2, 1)]);
      await client.command("seek 1");
      expect([client.mirror.find("ann").z, client.mirror.map.meshes.length]).toEqual([0, 1]);
    },
  );

  test("`geometry` gives the level of the file, and a floor as large as the polygons, to a player too", async () => {
    const client = await (await served(outpost([{ proto: "PlayerStart", at: [2, 2] }]))).connect({ role: "player" });
    const [mesh] = client.mirror.map.meshes;
    const pointsOf = (vertices, indices) => indices.map((index) => vertices.slice(3 * index, 3 * index + 3));
    const { data: level } = await client.command("geometry outpost");
    const lines = readFileSync(LEVEL, "utf8")
      .split("\n")
      .map((line) => line.split(" "));
    const inFile = lines
      .filter(([word]) => word === "v")
      .map(([, x, z, y]) => [x, y, z].map((metres) => Math.round(1000 * metres)).join());
    expect([level.digest, level.pages, mesh.bounds]).toEqual([mesh.digest, 1, [0, 0, 0, 44, 28, 5.9]]);
    expect(level.triangles.length / 3).toBe(2 * lines.filter(([word]) => word === "f").length);
    expect(new Set(pointsOf(level.vertices, level.triangles).map(String))).toEqual(new Set(inFile));

    const areaOf = (points) =>
      points.reduce((sum, [x, y], at) => sum + points.at(at - 1)[0] * y - x * points.at(at - 1)[1], 0) / 2e6;
    const { data: floor } = await client.command("geometry outpost floor");
    const corners = pointsOf(floor.vertices, floor.triangles);
    const ofFloor = corners.reduce((sum, _, at) => sum + (at % 3 ? 0 : Math.abs(areaOf(corners.slice(at, at + 3)))), 0);
    const areas = mesh.polygons.map((indices) => areaOf(pointsOf(mesh.vertices, indices)));
    expect(Math.min(...areas)).toBeGreaterThan(0);
    expect(ofFloor).toBeCloseTo(
      areas.reduce((sum, area) => sum + area),
      0,
    );
    expect((await client.command("geometry outpost level 1")).text).toBe(
      'the level of "outpost" has the pages 0 to 0, and no 1',
    );
    expect((await client.command("geometry outpst")).text).toMatch(/no mesh is called "outpst".*outpost/);
  });

  test("a player's map does not show a fixture that it has not seen, and `polys` does", async () => {
    const { simulation, connect } = await served(outpost([{ proto: "PlayerStart", at: [2, 2] }]));
    const [admin, player] = [await connect(), await connect({ role: "player" })];
    const { wholes } = simulation.world.use(Meshes).all()[0].data;
    const { map } = player.mirror;
    await admin.command("pathfinding polys");
    const shapes = () => admin.overlays.get("polys").shapes;
    expect([map.meshes[0].polygons.length, shapes().length]).toEqual([wholes.length, new Set(wholes).size]);
    expect(await admin.command("spawn Table 19 14 3.2 table")).toMatchObject({ ok: true });
    await player.command("list");
    expect(shapes().filter(({ tone }) => tone === "costly")).toMatchObject([{ heights: [expect.closeTo(3.2)] }]);
    expect([player.mirror.map === map, player.mirror.find("table")]).toEqual([true, undefined]);
  });

  test("a region reaches an admin at once, and a player as it comes into sight", async () => {
    const { simulation, connect } = await served(outpost([{ proto: "PlayerStart", at: [2, 2] }]));
    const [admin, player] = [await connect(), await connect({ role: "player", name: "pat" })];
    const squareMetres = async ({ mirror }) => {
      await player.command("list");
      const areas = (mirror.map.patches ?? []).map(({ corners: c }) =>
        c.reduce((sum, x, at) => sum + (at % 3 ? 0 : c.at(at - 3) * c[at + 1] - x * c.at(at - 2)), 0),
      );
      return Math.round(areas.reduce((sum, area) => sum + area, 0) / 2e6);
    };
    for (const line of ["region near Mud 1 3 3 2", "region indoors Water 17 12 2 4 3.2"]) await admin.command(line);
    expect([await squareMetres(admin), await squareMetres(player)]).toEqual([14, 6]);
    expect(admin.mirror.map).toEqual(simulation.map());
    await admin.command("unregion near");
    expect([await squareMetres(admin), await squareMetres(player)]).toEqual([8, 0]);
  });

  test("every view draws on the floors, and watching changes nothing", async () => {
    const spawn = [
      { proto: "Grunt", at: [23.5, 14, 3.2], blackboard: { Squad: "a", SquadLeader: true } },
      { proto: "Grunt", at: [20, 14, 3.2], blackboard: { Squad: "a" } },
      { proto: "Soldier", at: [8, 17, 3.2] },
      { proto: "Xeno", at: [30, 14] },
      ANN,
    ];
    const links = [{ id: "drop", from: [23.3, 16.1, 3.2], to: [23.3, 18, 0], oneWay: true }];
    const [watched, unwatched] = [await simulate(outpost(spawn, { links })), await simulate(outpost(spawn, { links }))];
    const upstairs = new Set();
    for (const each of [watched, unwatched]) each.execute("goto ann 23 14 3.2");
    for (let tick = 0; tick < 150; tick++) {
      for (const each of [watched, unwatched]) each.step();
      for (const { name } of tick % 15 === 14 ? watched.execute("npc").data.views : []) {
        const heights = watched.draw(name, 0).shapes.flatMap(({ heights = [] }) => heights);
        expect(
          heights.filter((z) => !(z > -0.1 && z < 3.4)),
          name,
        ).toEqual([]);
        if (heights.some((z) => z > 3)) upstairs.add(name);
      }
    }
    const expected = "polys neighbors portals routes costs steering cones rooms squads cover schedules".split(" ");
    expect([...upstairs]).toEqual(expect.arrayContaining(expected));
    expect(watched.hash()).toBe(unwatched.hash());
  });

  test("a route lies on the stairs that it climbs", async () => {
    const client = await (await served(outpost([{ ...ANN, at: [30, 21] }]))).connect();
    for (const line of ["pathfinding routes", "goto ann 10 21 3.2", "step 2"]) await client.command(line);
    const [{ points, heights }] = client.overlays.get("routes").shapes;
    // The stairs rise by 3.2 m, from x = 17 to x = 11.4.
    const stairs = (x) => Math.min(3.2, Math.max(0, ((17 - x) * 3.2) / 5.6));
    expect(heights.length).toBeGreaterThan(5);
    for (const [at, z] of heights.entries()) expect(Math.abs(z - stairs(points[2 * at]))).toBeLessThan(0.5);
  });

  test("`slide` ends where the server's own step does", async () => {
    const table = { proto: "Table", at: [19, 14, 3.2], facing: 30 };
    const { simulation, connect } = await served(outpost([ANN, table]));
    const { mirror } = await connect();
    const { world } = simulation;
    const [mesh] = world.use(Meshes).all();
    const { next } = dice(1);
    const errors = [];
    for (const start of [
      [16, 9.3, 0],
      [11, 9.3, 2],
      [17.5, 14, 3.2],
      [19, 14, 0],
      [23, 14, 3.2],
    ]) {
      const [x, y, z] = start;
      world.use(Collider).teleport(world.find("ann"), mesh.project({ x, y, z }));
      for (let step = 0, angle = 0; step < 400; step++) {
        if (step % 20 === 0) angle = 2 * Math.PI * next();
        const [from, dx, dy] = [truthOf(simulation, "ann"), 0.15 * Math.cos(angle), 0.15 * Math.sin(angle)];
        world.use(Collider).slide(world.find("ann"), dx, dy);
        errors.push(gap(slide(mirror, { ...from, radius: 0.35 }, dx, dy), truthOf(simulation, "ann")));
      }
    }
    errors.sort((a, b) => a - b);
    expect([errors[Math.floor(0.9 * errors.length)] < 0.02, errors.at(-1) < 0.3], String(errors.slice(-3))).toEqual([
      true,
      true,
    ]);
  });

  test("at 150 ms of latency a player's body climbs the stairs smoothly, and stops at the wall", async () => {
    const { client, play, truth } = await lagged(outpost([{ proto: "PlayerStart", at: [18, 9.3, 0] }]));
    await play(300);
    client.drive(-1, 0);
    const path = (await play(3500)).map(({ body }) => body);
    expect(path[2].x).toBeLessThan(17.98);
    for (const [at, body] of path.slice(1).entries()) {
      expect((Math.abs(body.z - path[at].z) * 1000) / FRAME_MS).toBeLessThan(7);
      expect(Math.abs(body.z - Math.min(3.2, Math.max(0, ((14 - body.x) * 3.2) / 5.6)))).toBeLessThan(0.6);
      expect(body.x).toBeGreaterThan(6.6);
    }
    expect([gap(path.at(-1), truth()) < 0.05, truth().z]).toEqual([true, expect.closeTo(3.2, 1)]);
  });
});
