import { Client } from "@populace/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderOf, STATION, startServer } from "../../../cli/src/populace.fixture.js";
import { chromiumNote, eventually, hasChromium, httpOf, inspecting, openPage } from "../page.fixture.js";
import { mapOf } from "./map.fixture.js";

const SKIRMISH = `
grids:
  - id: yard
    tiles: |
      ########################
      #.......#..............#
      #.......+....#.........#
      #.......#....#...##....#
      #.......#..............#
      #########..............#
      #.....#.#....##........#
      #.....#.#..............#
      ########################
  - { id: pod, origin: [28, 0], rotation: 30, tiles: "...\\n..." }
portals:
  - { id: dock, from: [22.5, 1.5], to: [28.2, 0.7] }
spawn:
  - { proto: Walker, name: ann, at: [1.5, 1.5] }
  - { proto: Wanderer, at: [2.5, 3.5] }
  - { proto: Grunt, at: [10.5, 4.5] }
  - { proto: Grunt, at: [10.5, 6.5] }
  - { proto: Xeno, at: [21.5, 4.5], speed: 0.1 }
  - { proto: Soldier, name: sam, at: [1.5, 6.5] }
  - { proto: Trinket, at: [4.5, 6.5] }
`;

async function watching(world, args = []) {
  const { page, server } = await inspecting({ "world.yml": world }, args);
  const admin = await Client.connect(server.url);
  onTestFinished(() => admin.close());
  const run = async (...lines) => {
    for (const line of lines) expect(await admin.command(line), line).toMatchObject({ ok: true });
  };
  const button = (name) => page.getByRole("button", { name, exact: true });
  return { page, server, admin, run, button, map: mapOf(page) };
}

describe.skipIf(!hasChromium)(`the map${chromiumNote}`, () => {
  test("draws every debug view that the server lists, where it looks, and for one entity if asked", async () => {
    const { page, admin, run, button, map } = await watching(SKIRMISH, ["--paused"]);
    await run("goto ann 19.5 7.5", "step 20", "sound Danger 4 3 2 60");
    const { views } = (await admin.command("npc")).data;
    expect(views.length).toBeGreaterThanOrEqual(17);
    await map.locate();
    const picture = async () => [await map.ink("overlays"), await map.ink("entities")];
    const bare = await picture();
    for (const { name, summary } of views) {
      expect(await button(name).getAttribute("title")).toBe(summary);
      await button(name).dispatchEvent("click");
      await eventually(async () => expect(await picture(), name).not.toEqual(bare));
      await button(name).dispatchEvent("click");
      await eventually(async () => expect(await picture(), name).toEqual(bare));
    }

    await button("steering").click();
    await page.getByLabel("Search entities").fill("ann");
    await page.keyboard.press("Enter");
    await map.locate();
    const all = await map.ink("overlays");
    await button("steering for the selected entity alone").click();
    await eventually(async () => expect((await map.ink("overlays")).count).toBeLessThan(all.count));
    expect((await map.ink("overlays")).count).toBeGreaterThan(0);
    await page.getByLabel("Search entities").fill("trinket");
    await page.keyboard.press("Enter");
    await page.getByText("Nothing to draw here now: steering").waitFor();

    await button("polys").click();
    await page.getByRole("listitem").filter({ hasText: "blocked" }).waitFor();
    await map.surface.focus();
    for (let step = 0; step < 8; step++) await page.keyboard.press("Shift+ArrowLeft");
    await page.getByText("Nothing to draw here now: steering, polys").waitFor();
  });

  test("shows what happens, and each tool works by mouse and by keyboard", async () => {
    const { page, admin, run, button, map } = await watching(STATION, ["--paused"]);
    const { mirror } = admin;
    const fitted = await map.locate();
    expect((await map.ink("ground", [19.5, 3.5], 0.5)).count).toBeGreaterThan(0);
    expect((await map.ink("ground", [17, 4], 0.5)).count).toBe(0);
    await map.expectChange("entities", [6.5, 1.5], () => run("door 6.5 1.5 open"));
    await map.expectChange("entities", [2.5, 3], () => run("damage bob 30"));
    await map.expectChange("entities", [2.5, 3.5], () => run("damage bob 1000"));
    await map.expectChange("entities", [1.5, 0.5], () => run("say ann <b>hello</b>"));

    await map.click(1.5, 1.5);
    await page.getByRole("option", { name: /^ann/, selected: true }).waitFor();

    await button("Paint").click();
    await map.expectChange("ground", [4.5, 2.5], () => map.drag([3.5, 2.5], [5.5, 2.5]));
    await eventually(() => expect(mirror.map.grids[0].rows[2]).toBe("#..####....#"));
    await map.click(19.5, 2.5);
    await eventually(() => expect(mirror.map.grids[1].rows[0]).toBe("..#."));

    await button("Dock").click();
    await map.expectChange("ground", [10.5, 1.5], () => map.click(10.5, 1.5));
    await eventually(() => expect(mirror.map.portals[0].docked).toBe(false));
    await button("Dock “dock”").click();
    await eventually(() => expect(mirror.map.portals[0].docked).toBe(true));

    await button("Spawn").click();
    await page.getByLabel("Prototype to spawn").fill("Dummy");
    await map.click(8.5, 3.5);
    const dummies = () => [...mirror.entities.values()].filter(({ proto }) => proto === "Dummy");
    await eventually(() => expect(dummies()).toMatchObject([{ x: expect.closeTo(8.5, 0), y: expect.closeTo(3.5, 0) }]));
    await page.getByRole("option", { name: /^Dummy/, selected: true }).waitFor();
    for (const key of ["n", "ArrowRight", "ArrowRight", "Enter", "ArrowRight", "2", "Enter", "+"])
      await page.keyboard.press(key);
    await eventually(() => expect(dummies()[1]).toMatchObject({ x: 3.5, y: 1.5 }));
    await eventually(() => expect(mirror.map.grids[0].rows[1]).toBe("#...#......#"));
    expect((await map.locate()).scale).toBeGreaterThan(fitted.scale);
    for (const key of ["Escape", "0"]) await page.keyboard.press(key);
    expect(await map.locate()).toEqual(fitted);
    await map.drag([14, 4], [12, 4]);
    expect((await map.locate()).x).toBeCloseTo(fitted.x + 2, 0);
  });

  test("a name is not written over the body below", async () => {
    const hall = `grids: [{ tiles: "${Array(9).fill(".".repeat(40)).join("\\n")}" }]
spawn: [{ proto: Dummy, name: lower, at: [20.5, 5.5] }]`;
    const { page, run, map } = await watching(hall, ["--paused"]);
    await map.locate();
    const body = () => map.ink("entities", [20.5, 5.5], 0.3);
    const alone = await body();
    await map.expectChange("entities", [20.5, 4.3], () => run("spawn Dummy 20.5 4.3 upper"));
    await page.getByRole("option", { name: /^upper/ }).waitFor();
    expect([alone.count > 0, await body()]).toEqual([true, alone]);
  });

  test("a player walks, shoots, is hunted and leaves, and a rewind redraws the world", async () => {
    const hall = `grids: [{ tiles: "${Array(5).fill(".".repeat(16)).join("\\n")}" }]
spawn: [{ proto: PlayerStart, at: [2.5, 2.5] }, { proto: Dummy, name: dan, at: [8.5, 2.5] }]`;
    const { page, admin, run, button, map } = await watching(hall);
    const player = () => [...admin.mirror.entities.values()].find(({ proto }) => proto === "Player");
    await button("Play").click();
    await eventually(() => expect(player()).toBeDefined());
    await run("pause");
    await page.keyboard.down("d");
    await eventually(async () => {
      await run("step 2");
      expect(player().x).toBeGreaterThan(3.5);
    });
    await page.keyboard.up("d");
    await map.locate();
    await run("step 30");
    expect((await map.locate()).x).toBeCloseTo(player().x, 0);

    const midway = [(player().x + 8.5) / 2, 2.5];
    expect((await map.ink("entities", midway)).count).toBe(0);
    let hasShot = false;
    admin.on("event", ({ type }) => {
      hasShot ||= type === "shot";
    });
    await map.click(8.5, 2.5);
    await eventually(async () => {
      if (!hasShot) await run("step 1");
      expect((await map.ink("entities", midway)).count).toBeGreaterThan(0);
    });
    await page.keyboard.press("h");
    await run("spawn Xeno 5.5 4.5 hunter");
    await eventually(async () => {
      await run("step 10");
      expect(player().health).toBeLessThan(100);
    });
    expect(admin.mirror.find("dan").health).toBeLessThan(100);
    await page.keyboard.press("Escape");
    await eventually(() => expect(player()).toBeUndefined());

    await page.getByRole("option", { name: /^hunter/ }).click();
    await run("rewind 1000");
    await page.getByRole("option", { name: /^hunter/ }).waitFor({ state: "detached" });
    await button("Fit").click();
    await map.locate();
    expect((await map.ink("entities", [8.5, 2.5])).count).toBeGreaterThan(0);
  });

  test("a blast is drawn, and the map can still be moved when the server has gone", async () => {
    const hall = `grids: [{ tiles: "${Array(7).fill(".".repeat(20)).join("\\n")}" }]
spawn: [{ proto: Bomber, at: [2.5, 3.5] }, { proto: Xeno, at: [12.5, 3.5], speed: 0 }]`;
    const { admin, run, button, map, server, page } = await watching(hall, ["--paused"]);
    let blast = null;
    admin.on("event", (event) => {
      if (event.type === "exploded") blast = event;
    });
    await eventually(async () => {
      await run("step 10");
      expect(blast).not.toBeNull();
    });
    const { scale } = await map.locate();
    const inked = async () => (await map.ink("entities", [blast.x, blast.y], 2)).count / (2 * scale) ** 2;
    await eventually(async () => expect(await inked()).toBeGreaterThan(0.9));
    await run("step 30");
    await eventually(async () => expect(await inked()).toBeLessThan(0.5));

    server.child.kill("SIGKILL");
    await page.getByText("The server has gone away").waitFor();
    expect([await button("Paint").isDisabled(), await button("polys").isDisabled()]).toEqual([true, true]);
    await map.locate();
    await map.expectChange("ground", undefined, () => button("Zoom out").click());
  });

  test("a viewer has the overlays and a short document for a long list, but no tools", async () => {
    const field = `grids: [{ tiles: "${Array(60).fill(".".repeat(60)).join("\\n")}" }]
spawn: [{ proto: Dummy, count: 2000, in: [0, 0, 60, 60] }]`;
    const { url } = await startServer(["world.yml", "--paused", "--workers", "0", "--viewer-token", "v"], {
      cwd: folderOf({ "world.yml": field }),
    });
    const page = await openPage(`${httpOf(url)}/#token=v`);
    await page.getByRole("button", { name: "chunks" }).click();
    await eventually(async () => expect((await mapOf(page).ink("overlays")).count).toBeGreaterThan(0));
    for (const name of ["Paint", "Spawn", "Dock", "Play"])
      expect(await page.getByRole("toolbar", { name: "Map tools" }).getByRole("button", { name }).isDisabled()).toBe(
        true,
      );
    await page.getByRole("listbox", { name: "Entities found" }).press("End");
    await page.getByRole("option", { name: "Dummy #2000", selected: true }).waitFor();
    expect(await page.getByRole("option", { name: "Dummy" }).count()).toBeLessThan(60);
  });
});
