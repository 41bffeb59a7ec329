import { groundKindOf } from "@populace/client";
import { expect, test } from "vitest";
import { lagged } from "../lagged.fixture.js";
import { served } from "../served.fixture.js";

const legend = { m: "Mud", o: "Water", x: "Lava" };
const world = (tiles, start) =>
  JSON.stringify({ grids: [{ id: "fen", legend, tiles }], spawn: [{ proto: "PlayerStart", at: start }] });
/** The first letter of each tile's kind of ground. */
const picture = ({ map: { grids, grounds } }) =>
  grids[0].rows.map((row, y) =>
    [...row].map((tile, x) => grounds[groundKindOf(grids[0], x, y) - 1]?.id[0] ?? tile).join(""),
  );

test.each(["binary", "json"])(
  "a %s client is told each tile's ground, and a player only the changes that it sees",
  async (encoding) => {
    const { simulation, connect } = await served(world("..mo#..x.\n....#....", [0.5, 0.5]));
    const [admin, player] = [await connect({ encoding }), await connect({ encoding, role: "player", name: "pat" })];
    expect(admin.mirror.map.grids[0].rows).toEqual(["....#....", "....#...."]);
    expect(admin.mirror.map.grounds).toContainEqual({ id: "Water", speed: 0.5, damage: 0, needs: "swim" });
    expect(picture(player.mirror)).toEqual(["..MW#..L.", "....#...."]);
    for (const line of ["tile 3 1 x", "tile 3 0 .", "tile 7 0 .", "tile 6 1 m"]) await admin.command(line);
    await player.command("list");
    expect([picture(admin.mirror), picture(player.mirror)]).toEqual([
      ["..M.#....", "...L#.M.."],
      ["..M.#..L.", "...L#...."],
    ]);
    for (const line of ["tile 4 0 .", "tile 4 1 ."]) await admin.command(line);
    await player.command("list");
    expect([admin.mirror.map, player.mirror.map]).toEqual([simulation.map(), simulation.map()]);
  },
);

test("at 150 ms of latency a player's body slows in mud, stops at water, and flies over that and the void", async () => {
  const { client, play, truth, admin } = await lagged(world("....mmmmmm..oo~~...", [0.5, 0.5]));
  await play(300);
  client.drive(1, 0);
  const path = (await play(5000)).map(({ body }) => body);
  const inMud = path.filter(({ x }) => x > 5 && x < 9.5);
  expect(inMud.length).toBeGreaterThan(100);
  for (const { vx } of inMud) expect(vx).toBeCloseTo(4.5 / 2, 0);
  expect([Math.max(...path.map(({ x }) => x)), truth().x]).toEqual([
    expect.closeTo(11.65, 1),
    expect.closeTo(11.65, 1),
  ]);
  admin("set pat NavFly true");
  const flight = (await play(2500)).map(({ body }) => body).filter(({ x }) => x > 13.5 && x < 17);
  for (const { vx } of flight) expect(vx).toBeCloseTo(4.5, 0);
  expect([flight.length > 30, client.frame().body.x]).toEqual([true, expect.closeTo(18.65, 1)]);
});
