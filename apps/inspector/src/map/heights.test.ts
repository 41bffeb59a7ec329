import { join } from "node:path";
import { Client } from "@populace/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { chromiumNote, eventually, hasChromium, inspecting } from "../page.fixture.js";
import { mapOf } from "./map.fixture.js";

const HOUSE = `
grids:
  - { id: hall, legend: { m: Mud }, tiles: "......m...\\n..........\\n.........." }
  - { id: loft, origin: [0, 0, 3], tiles: "....\\n....\\n...." }
portals:
  - { id: stairs, from: [8.5, 1.5], to: [3.5, 2.5, 3] }
spawn:
  - { proto: Walker, name: ann, at: [1.5, 1.5, 0] }
  - { proto: Walker, name: bob, at: [1.5, 1.5, 3] }
`;

const OUTPOST = JSON.stringify({
  meshes: [{ id: "outpost", file: join(import.meta.dirname, "../../../../prototypes/demo/outpost.obj") }],
  spawn: [
    { proto: "Wanderer", name: "ann", at: [18, 14, 0] },
    { proto: "Walker", name: "bob", at: [30, 14] },
  ],
});

async function watching(world) {
  const { page, server } = await inspecting({ "world.yml": world }, ["--paused"]);
  const admin = await Client.connect(server.url);
  onTestFinished(() => admin.close());
  const run = async (...lines) => {
    for (const line of lines) expect(await admin.command(line), line).toMatchObject({ ok: true });
  };
  const button = (name, more) => page.getByRole("button", { name, exact: true, ...more });
  const isSelected = (name) => page.getByRole("option", { name: new RegExp(`^${name}`), selected: true }).waitFor();
  const dummies = () => [...admin.mirror.entities.values()].filter(({ proto }) => proto === "Dummy");
  const hasFetchedThree = () =>
    page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.includes("level-view")));
  return { page, run, button, isSelected, dummies, hasFetchedThree, mirror: admin.mirror, map: mapOf(page) };
}

const near = (x, y, z) => ({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0), z: expect.closeTo(z, 1) });

describe.skipIf(!hasChromium)(`heights${chromiumNote}`, () => {
  test("a plan shows one storey, acts on it, and goes where the selected entity does", async () => {
    const { page, run, button, isSelected, dummies, hasFetchedThree, mirror, map } = await watching(HOUSE);
    await map.locate();
    await page.getByRole("list", { name: "Kinds of ground" }).getByText("Mud").waitFor();
    await map.expectChange("ground", [7.5, 0.5], () => run("tile 7.5 0.5 0 m"));
    await map.click(1.5, 1.5);
    await isSelected("ann");
    await map.expectChange("ground", [6.5, 0.5], () => page.keyboard.press("PageUp"));
    await button("Storey at z 3", { pressed: true }).waitFor();
    await map.click(1.5, 1.5);
    await isSelected("bob");

    await button("Paint").click();
    await map.click(0.5, 0.5);
    await eventually(() => expect(mirror.map.grids.map(({ rows }) => rows[0][0])).toEqual([".", "#"]));
    await button("Spawn").click();
    await page.getByLabel("Prototype to spawn").fill("Dummy");
    await map.click(3.5, 0.5);
    await eventually(() => expect(dummies()).toMatchObject([near(3.5, 0.5, 3)]));

    await button("Select").click();
    await map.click(1.5, 1.5);
    await isSelected("bob");
    await run("goto bob 6.5 0.5", "step 90");
    await button("Storey at z 0", { pressed: true }).waitFor();
    await page.mouse.move(0, 0);
    await eventually(async () => expect((await map.ink("entities", [3.5, 0.5], 0.6)).count).toBe(0));
    expect(await hasFetchedThree()).toBe(false);
  });

  async function inThreeDimensions() {
    const watched = await watching(OUTPOST);
    await watched.page.locator("canvas[data-layer=level]").waitFor();
    const { x, y, width, height } = await watched.map.surface.boundingBox();
    return { ...watched, middle: [x + width / 2, y + height / 2] };
  }

  test("a mesh is shown in 3D, with its entities and overlays, from wherever the camera orbits to", async () => {
    const { page, run, button, hasFetchedThree, middle } = await inThreeDimensions();
    expect(await hasFetchedThree()).toBe(true);
    // Names and marks are on a canvas of their own, which is left out.
    await page.addStyleTag({ content: "canvas[data-layer=entities] { opacity: 0 }" });
    const picture = () =>
      page.screenshot({ clip: { x: middle[0] - 150, y: middle[1] - 100, width: 300, height: 200 } });
    let last = await picture();
    async function settle() {
      for (let next = await picture(); !next.equals(last); next = await picture()) last = next;
    }
    for (const deed of [
      () => run("despawn bob"),
      () => button("polys").dispatchEvent("click"),
      async () => {
        await page.mouse.move(...middle);
        await page.mouse.down({ button: "right" });
        await page.mouse.move(middle[0] + 80, middle[1] - 40);
      },
    ]) {
      await settle();
      await deed();
      await eventually(async () => expect(last.equals(await picture()), String(deed)).toBe(false));
    }
  });

  test("in 3D a cut opens the building, and a click picks an entity or a floor", async () => {
    const { page, run, button, isSelected, dummies, map, middle } = await inThreeDimensions();
    // Showing one who is downstairs cuts away the floor above, and puts its feet in the middle.
    await page.getByRole("option", { name: /^ann/ }).click();
    await page.getByText("Cut at 2.1").waitFor();
    await map.surface.press("Escape");
    await page.mouse.click(middle[0], middle[1] - 8);
    await isSelected("ann");
    await page.getByRole("complementary", { name: "Selected entity" }).getByText("Roam").first().waitFor();

    await run("despawn ann");
    await button("Spawn").click();
    await page.getByLabel("Prototype to spawn").fill("Dummy");
    await page.mouse.click(...middle);
    await eventually(() => expect(dummies()).toMatchObject([near(18, 14, 0)]));
    // Looking straight down, the middle shows the floor above that one.
    for (const key of ["x", "x", "x", "PageUp"]) await page.keyboard.press(key);
    await page.getByText("Cut at 5.3").waitFor();
    await page.mouse.click(...middle);
    await eventually(() => expect(dummies()).toMatchObject([near(18, 14, 0), near(18, 14, 3.2)]));
  });

  test("without WebGL it says so, and shows the mesh's floors as a plan", async () => {
    const { page, button, dummies, hasFetchedThree, map } = await watching(OUTPOST);
    await page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, ...more) {
        return kind === "2d" ? getContext.call(this, kind, ...more) : null;
      };
    });
    await page.reload();
    await page.getByRole("alert").getByText("this browser has no WebGL 2").waitFor();
    await map.locate();
    expect((await map.ink("ground", [30, 14], 0.5)).count).toBeGreaterThan(0);
    expect((await map.ink("ground", [6.15, 12], 0.3)).count).toBe(0);
    await button("Storey at z 3.2").click();
    await button("Spawn").click();
    await page.getByLabel("Prototype to spawn").fill("Dummy");
    await map.click(10, 15);
    await eventually(() => expect(dummies()).toMatchObject([near(10, 15, 3.2)]));
    expect(await hasFetchedThree()).toBe(false);
  });
});
