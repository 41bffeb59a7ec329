import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderOf, populace, startServer } from "../../../cli/src/populace.fixture.js";
import { chromiumNote, eventually, hasChromium, httpOf, inspecting, openPage } from "../page.fixture.js";

const NPCS = `
- type: htnCompound
  id: Moods
  branches:
    - preconditions: [!type:KeyExistsPrecondition { key: Angry }]
      tasks:
        - !type:HTNPrimitiveTask { operator: !type:SpeakOperator { speech: Grr } }
        - !type:HTNCompoundTask { task: Pause }
    - tasks: [!type:HTNCompoundTask { task: Roam }]
- type: entity
  id: Moody
  parent: Wanderer
  components: [{ type: HTN, rootTask: Moods }]
`;

const WORLD = `
prototypes: [npcs.yml]
grids:
  - tiles: |
      ##################################
      #.....#.......#......#...........#
      #.....#.......#......#...........#
      #.....#.......#......#...........#
      ##################################
spawn:
  - { proto: Moody, name: "<b>moody", at: [2.5, 2.5] }
  - { proto: Grunt, name: grunt, at: [9.5, 2.5] }
  - { proto: Soldier, name: soldier, at: [17.5, 2.5] }
  - { proto: Dummy, at: [19.5, 2.5] }
  - { proto: Guard, name: guard, at: [23.5, 2.5], facing: 0 }
  - { proto: Xeno, name: beast, at: [32.5, 2.5] }
`;
const files = { "world.yml": WORLD, "npcs.yml": NPCS };

function controls(page) {
  const panel = page.getByRole("complementary", { name: "Selected entity" });
  return {
    panel,
    button: (name) => page.getByRole("button", { name, exact: true }),
    tab: (name) => page.getByRole("tab", { name }),
    atTick: (tick) => page.getByRole("timer").getByText(`tick ${tick}`, { exact: true }).waitFor(),
    shows: (part, pattern) =>
      eventually(async () => expect(await page.getByLabel(part, { exact: true }).innerText()).toMatch(pattern)),
    async select(name) {
      if (await panel.getByLabel("Deselect").count()) await panel.getByLabel("Deselect").click();
      await panel.getByLabel("Name or id to inspect").fill(name);
      await page.keyboard.press("Enter");
      await panel.getByRole("heading", { name, exact: true }).waitFor();
    },
  };
}

describe.skipIf(!hasChromium)(`an NPC and time${chromiumNote}`, () => {
  test("shows a game's components as they change", async () => {
    const game = `
      import { defineCommand, defineComponent, field } from "populace";
      export const Mana = defineComponent({ name: "Mana", fields: { left: field.number({ default: 50 }) } });
      export const drain = defineCommand({ name: "drain", run: (_, game) => game.set("mia", Mana, { left: 7 }) });`;
    const { page, server } = await inspecting(
      {
        "game.mjs": game,
        "npcs.yml": "- { type: entity, id: Mage, parent: Dummy, components: [{ type: Mana }] }",
        "world.yml": `{ prototypes: [npcs.yml], grids: [{ tiles: "..." }], spawn: [{ proto: Mage, name: mia, at: [1, 0.5] }] }`,
      },
      ["--plugin", "game.mjs"],
    );
    const { shows, select } = controls(page);
    await select("mia");
    await shows("Mana component", /left\s+50/);
    await server.lines("drain");
    await shows("Mana component", /left\s+7/);
  });

  test("explains each brain, edits a blackboard, breaks, scrubs and plays a recording", async () => {
    const { page, server, cwd } = await inspecting(files, ["--paused"]);
    const { panel, button, tab, atTick, shows, select } = controls(page);
    mkdirSync(join(cwd, "saves"));
    const recorded = populace(["run", "world.yml", "--seconds", "4", "--workers", "0", "--record", "saves/old.rec"], {
      cwd,
    });
    await page.getByRole("tab", { name: "Timeline" }).click();
    await page.keyboard.press(">");
    await atTick(30);

    await select("grunt");
    await shows("Schedules", /State\s+(Idle|Alert)[\s\S]*Interrupted by[\s\S]*rule "/);
    await shows("Schedule lane", /\w/);
    await select("soldier");
    await shows("Subgoals", /= profit/);
    await shows("Action lane", /\w/);
    await select("beast");
    await panel
      .getByLabel(/^Scores of/)
      .getByText("(chosen)")
      .first()
      .waitFor();
    await select("guard");
    await shows("Chain of brains", /GuardDuty[\s\S]*of Grunt/);
    await shows("Child 1: Schedules", /State\s+Combat/);

    await select("<b>moody");
    await shows("HTN", /rejected[\s\S]*KeyExists is false[\s\S]*running/);
    await tab("Breakpoints").click();
    await panel.getByLabel("Task to break at").fill("Speak");
    await button("Add breakpoint").click();
    await tab("Blackboard").click();
    await panel.getByLabel("New key").fill("Angry");
    await panel.getByLabel("New value").fill("1");
    await page.keyboard.press("Enter");
    await panel.getByLabel("Value of Angry").fill("2");
    await page.keyboard.press("Enter");
    await button("Resume").click();
    await panel.getByText("by breakpoint 1: SpeakOperator started for <b>moody").waitFor();
    await shows("HTN", /if KeyExists\(Angry\)\s+running/);
    expect((await server.lines("inspect <b>moody")).stdout).toContain("Angry: 2");
    await tab("Breakpoints").click();
    await button("Remove breakpoint 1").click();
    await tab("Blackboard").click();

    await shows("Plan lane", /Moods \[0/);
    await page.getByLabel("Scrub").fill("10");
    await atTick(10);
    await panel.getByLabel("Value of Angry").waitFor({ state: "detached" });
    await page.getByRole("button", { name: /^Moods \[0/ }).press("Enter");
    await panel.getByLabel("Value of Angry").waitFor();
    await page.getByLabel("Scrub").fill("10");
    await button("Carry on").click();
    await page.getByRole("button", { name: /^Moods \[0/ }).waitFor({ state: "detached" });
    await page.keyboard.press("]");
    await eventually(async () => expect(await page.getByLabel("Speed").inputValue()).toBe("2"));
    await button("Pause").click();

    expect((await recorded).stderr).toBe("");
    await page.getByLabel("Recording", { exact: true }).focus();
    await button("Open recording").click();
    await button("Recording: old.rec").waitFor();
    await atTick(0);
    await button("Play back").click();
    await atTick(120);
    await button("Step back").click();
    await atTick(119);
    await page.getByLabel("Scrub").fill("30");
    await select("guard");
    await shows("Child 1: Schedules", /State\s+Combat/);
    await shows("Plan lane", /GuardDuty/);
    await button("Eject").click();
    await button("Resume").waitFor();

    await page.getByRole("tab", { name: "Tick cost" }).click();
    await shows("Tick cost by system", /All\s+\d\.\d+[\s\S]*perceive/);
    await page.locator(".chart .u-over").hover();
    await shows("Tick cost by system", /^System, ms\s+\d:\d\d\.\d\s/);
    await page.mouse.move(0, 0);
    await shows("Tick cost by system", /^System, ms\s+now/);
    await page.getByRole("slider", { name: /^Tick cost/ }).press("ArrowLeft");
    await shows("Tick cost by system", /^System, ms\s+\d:\d\d\.\d\s/);

    await select("<b>moody");
    await panel
      .getByLabel(/^Show .*npcs.yml:5$/)
      .first()
      .click();
    await page.getByRole("tab", { name: "Editor", selected: true }).waitFor();
    await page.getByRole("tab", { name: "Map" }).click();
    await server.lines("despawn <b>moody");
    await panel.getByText("Select an NPC").waitFor();
  });

  test("shows a goal's best candidates, and all of them when asked", async () => {
    const demo = join(import.meta.dirname, "../../../../prototypes/demo/dungeon.yml");
    const server = await startServer([demo, "--paused", "--workers", "0"], { cwd: folderOf() });
    const page = await openPage(httpOf(server.url));
    const { panel, atTick, select } = controls(page);
    await server.lines("step 150");
    await atTick(150);
    await page.setViewportSize({ width: 1280, height: 720 });
    await select("rook");
    const all = page.getByRole("button", { name: /All \d+ candidates/ });
    const candidates = panel.locator(".weighing", { has: all }).first().locator("tbody");
    await eventually(async () => expect(await candidates.count()).toBe(3));
    const count = Number((await all.first().innerText()).match(/\d+/)[0]);
    await all.first().click();
    await eventually(async () => expect(await candidates.count()).toBe(count));
    const { y, height } = await panel.getByLabel("New key").boundingBox();
    expect(y + height, "the blackboard is in sight").toBeLessThan(720);
    const cutOff = (all) => all.filter((each) => each.scrollWidth > each.clientWidth).length;
    expect(await panel.locator(".figures").evaluateAll(cutOff)).toBe(0);
  });

  test("lets a viewer look, and change nothing", async () => {
    const args = ["world.yml", "--workers", "0", "--token", "a-token", "--viewer-token", "v-token"];
    const { url } = await startServer(args, { cwd: folderOf(files) });
    const page = await openPage(`${httpOf(url)}/#token=v-token`);
    const { button, tab, shows, select } = controls(page);
    await page.getByText("Connected as viewer").waitFor();
    await select("<b>moody");
    await page.getByRole("tab", { name: "Timeline" }).click();
    await shows("Plan lane", /Moods/);
    await shows("HTN", /running/);
    for (const control of [button("Pause"), button("Set"), page.getByLabel("Scrub"), page.getByLabel(/^Show /).first()])
      expect(await control.isDisabled()).toBe(true);
    await tab("Breakpoints").click();
    expect(await button("Add breakpoint").isDisabled()).toBe(true);
  });
});
