import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@populace/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { box, objOf, sheet } from "../../../maps/src/meshes/levels.fixture.js";
import { Meshes } from "../../../navigation/dist/index.js";
import { openRecording, openWorld, serveWorld } from "../index.js";

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
const worldOf = (grid, name = "ann") => `prototypes: [cast.yml]
grids: [{ ${grid} }]
spawn: [{ proto: Walker, name: ${name}, at: [1.5, 0.5] }]`;
const tiledMap = (tileset) => `<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="${tileset}"/>
  <layer name="floor" width="4" height="1"><data encoding="csv">1,1,2,3</data></layer></map>`;
const tilesetWithWall = (id) => `<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="3" columns="3">
  <tile id="${id}"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`;

function project(files) {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  const stops = [];
  onTestFinished(async () => {
    for (const stop of stops) await stop();
    rmSync(folder, { recursive: true });
  });
  const at = (name) => join(folder, name);
  const write = (name, text) => writeFileSync(at(name), text);
  for (const [name, text] of Object.entries({ "cast.yml": "[]", ...files })) write(name, text);

  async function start(settings) {
    const { simulation } = await openWorld(at("world.yml"), { workers: 0 });
    const entries = [];
    const log = (entry) => entries.push(entry);
    const server = await serveWorld(simulation, {
      port: 0,
      paused: true,
      watch: true,
      saves: at("s"),
      log,
      ...settings,
    });
    stops.push(server.close);
    const row = () => simulation.map().grids[0].rows[0];
    return {
      ...server,
      simulation,
      row,
      shows: (tiles) => eventually(() => expect(row()).toBe(tiles)),
      said: (event) => entries.flatMap((entry) => (entry.event === event ? entry.message : [])).join("\n"),
      async run(line) {
        const reply = simulation.execute(line);
        expect(await (reply.later ?? reply)).toMatchObject({ ok: true });
      },
    };
  }
  return { at, write, start };
}

test("an edited map reaches an admin and a player, and the run replays the same", async () => {
  const { at, write, start } = project({ "world.yml": worldOf('tiles: "......\\n...t.."') });
  const server = await start({ record: at("run.rec"), paused: false });
  const clients = await Promise.all(["admin", "player"].map((role) => Client.connect(server.url, { role })));
  for (const client of clients) onTestFinished(() => client.close());
  for (const [tiles, tableAt] of [
    [".#....\\n..t...", 2.5],
    [".#......\\n....t...", 4.5],
  ]) {
    write("world.yml", worldOf(`tiles: "${tiles}"`));
    await eventually(() => {
      for (const { mirror } of clients) {
        expect(mirror.map.grids).toMatchObject([
          { width: tiles.indexOf("\\"), rows: [expect.stringMatching(/^.#/), expect.any(String)] },
        ]);
        expect([...mirror.entities.values()].filter(({ proto }) => proto === "Table")).toMatchObject([{ x: tableAt }]);
      }
    });
  }
  expect(server.said("mapReloaded")).toMatch(/world.yml:3:\d+ warning: \(1.5, 0.5\) is in a wall/);
  await server.run("pause");
  await server.run("step 10");
  await server.close();
  const { simulation, replay } = await openRecording(at("run.rec"), { workers: 0 });
  while (!replay.isOver) replay.step();
  expect([replay.difference, simulation.hash()]).toEqual([undefined, server.simulation.hash()]);
});

test("an edited level is baked again under those who stand on it, and the run replays the same", async () => {
  const spawn = "spawn: [{ proto: Walker, name: ann, at: [7, 2] }, { proto: Door, name: door, at: [2, 2] }]";
  const { at, write, start } = project({
    "world.yml": `meshes: [{ file: a.obj }]\n${spawn}`,
    "a.obj": objOf(sheet([0, 0, 0], [8, 4])),
  });
  const server = await start({ record: at("run.rec") });
  const placeOf = (name) => server.simulation.summary().find((entity) => entity.name === name);
  write("a.obj", objOf(box([0, 0, 0], [5, 4, 1]), sheet([6, 6, 0], [3, 3]), sheet([0, 5, 1], [3, 3])));
  await eventually(() => expect(placeOf("ann")).toMatchObject({ x: expect.closeTo(4.5, 0), z: 1 }));
  expect(placeOf("door")).toMatchObject({ x: 2, y: 2, z: 1 });
  write("world.yml", `meshes: [{ file: a.obj, links: { jump: 2 } }]\n${spawn}`);
  await eventually(() => expect(JSON.stringify(server.simulation.map())).toContain("mesh1:jump1"));
  const regions = () =>
    server.simulation.world
      .use(Meshes)
      .all()[0]
      .regions.map(({ id }) => id);
  for (const [id, radius] of [
    ["bog", 0.35],
    ["bog", 0.3],
    ["marsh", 0.3],
  ]) {
    const reloads = server.said("mapReloaded");
    write(
      "world.yml",
      `meshes: [{ file: a.obj, radius: ${radius}, regions: [{ id: ${id}, ground: Mud, in: [0, 0, 2, 2] }] }]\n${spawn}`,
    );
    await eventually(() => expect(server.said("mapReloaded")).not.toBe(reloads));
    expect(regions()).toEqual([id]);
  }
  write("a.obj", "v 0 0");
  await eventually(() => expect(server.said("reloadFailed")).toMatch(/a.obj:1:1.*the old one stays/s));
  write("world.yml", `grids: [{ tiles: "....\\n....\\n...." }]\n${spawn}`);
  await eventually(() => expect([placeOf("ann").z, placeOf("door").z]).toEqual([0, 0]));
  await server.run("step 10");
  await server.close();
  const { simulation, replay } = await openRecording(at("run.rec"), { workers: 0 });
  while (!replay.isOver) replay.step();
  expect([replay.difference, simulation.hash()]).toEqual([undefined, server.simulation.hash()]);
});

test("a tileset is watched, even one that the map names later", async () => {
  const { write, start } = project({
    "world.yml": worldOf("file: level.tmx"),
    "level.tmx": tiledMap("a.tsx"),
    "a.tsx": tilesetWithWall(1),
  });
  const server = await start();
  write("a.tsx", tilesetWithWall(2));
  await server.shows("...#");
  write("level.tmx", tiledMap("b.tsx"));
  await eventually(() => expect(server.said("reloadFailed")).toMatch(/level.tmx:2:.*b\.tsx/));
  write("b.tsx", tilesetWithWall(1));
  await server.shows("..#.");
});

test("a broken map is refused with its place, until it or the prototypes are mended", async () => {
  const { write, start } = project({ "world.yml": worldOf('tiles: "...."') });
  const server = await start();
  write("world.yml", worldOf('tiles: "..#s", legend: { s: Statue }'));
  await eventually(() =>
    expect(server.said("reloadFailed")).toMatch(/world.yml:2:\d+ error: .*Statue.*old one stays/s),
  );
  expect(server.row()).toBe("....");
  write("cast.yml", "- { type: entity, id: Statue, parent: Table }");
  await server.shows("..#.");
  expect(server.said("worldChanged")).toBe("");
});

test("a rewind undoes an edit, and the next save makes both", async () => {
  const { write, start } = project({ "world.yml": worldOf('tiles: "...."') });
  const server = await start();
  await server.run("step 30");
  write("world.yml", worldOf('tiles: "..#."'));
  await server.shows("..#.");
  await server.run("step 3");
  await server.run("rewind 0.5");
  expect(server.row()).toBe("....");
  write("world.yml", worldOf('tiles: "..##"'));
  await server.shows("..##");
});

test("a restart warns of an edited map, and with `watch` takes it in and keeps the run's own changes", async () => {
  const { write, start } = project({ "world.yml": worldOf('tiles: "....."') });
  const first = await start({ autosave: 0 });
  await first.run("tile 0.5 0.5 #");
  write("world.yml", worldOf('tiles: "....#"'));
  await first.shows("#...#");
  await first.close();

  const restart = async (watch) => {
    const server = await start({ autosave: 0, watch });
    await server.close();
    return [server.row(), server.said("worldChanged")];
  };
  expect(await restart(false)).toEqual(["#...#", ""]);
  write("world.yml", worldOf('tiles: "...#."'));
  expect(await restart(false)).toEqual(["#...#", expect.stringContaining("old map; --watch")]);
  expect(await restart(true)).toEqual(["#..#.", ""]);
  write("world.yml", worldOf('tiles: "...#."', "bob"));
  expect(await restart(true)).toEqual(["#..#.", expect.stringContaining("old spawns and script")]);
});
