import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@populace/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { start, startServer } from "../../../cli/src/populace.fixture.js";
import { chromiumNote, eventually, hasChromium, httpOf, inspecting, openPage } from "../page.fixture.js";

const saying = (speech) => `    # It says ${speech}.
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:SpeakOperator { speech: ${speech} } }
        - !type:HTNCompoundTask { task: Pause }
`;
const dog = (...speeches) => `# Rex's wits.
- type: htnCompound
  id: Bark
  branches:
${speeches.map(saying).join("")}
- { type: entity,   id: Dog, parent: Walker, components: [{ type: HTN, rootTask: Bark }] }
`;
const onWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
const PLANS = `- type: schedule
  id: Doze
  interrupts: [Damage]
  tasks:
    - !type:FaceOperator &look
    - !type:PauseOperator { seconds: 2 } # Not long.
    - *look

- type: plannerGoal
  id: Rest
  candidates: [Nap]

- type: plannerAction
  id: Nap
  gain: 3
  tasks: [!type:PauseOperator { seconds: 1 }]
`;
const SIT = `- type: htnCompound
  id: Sit
  branches:
    - tasks:
        - !type:HTNCompoundTask { task: Roam }
      preconditions:
        - !type:KeyExistsPrecondition { key: Target }
`;

async function editing(args) {
  const world = "prototypes: [npcs]\ngrids: [{ tiles: ..... }]\nspawn: [{ proto: Dog, name: rex, at: [0.5, 0.5] }]";
  const files = { "world.yml": world, "npcs/dog.yml": onWindows(dog("Woof", "Growl")), "npcs/plans.yml": PLANS };
  const { page, server, cwd } = await inspecting(files, args);
  await page.getByRole("tab", { name: "Editor" }).click();
  const editor = page.locator(".editor");
  return {
    page,
    server,
    cwd,
    editor,
    box: (name) => editor.getByRole("treeitem", { name }),
    button: (name) => editor.getByRole("button", { name, exact: true }),
    shows: (text) => editor.getByText(text).first().waitFor(),
    onDisk: (name) => readFileSync(join(cwd, "npcs", name), "utf8"),
    hasText: (text) =>
      eventually(async () => expect((await editor.locator(".cm-line").allTextContents()).join("\n")).toBe(text)),
    async enter(label, text) {
      await editor.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press("Enter");
    },
  };
}

describe.skipIf(!hasChromium)(`the editor${chromiumNote}`, () => {
  test("reorders a branch, which changes what the NPC does and only those lines of its file", async () => {
    const { page, server, cwd, editor, box, button, shows, onDisk, hasText, enter } = await editing(["--edit"]);
    const client = await Client.connect(server.url, { reconnect: false });
    onTestFinished(() => client.close());
    const speeches = new Set();
    client.on("event", (event) => event.type === "said" && speeches.add(event.text));
    await box("htnCompound, Bark").click();
    for (const key of ["ArrowRight", "ArrowDown", "Alt+ArrowUp"]) await page.keyboard.press(key);
    await hasText(dog("Growl", "Woof"));
    await shows("Not applied");
    expect(speeches).not.toContain("Growl");
    await page.keyboard.press("Control+Enter");
    await shows("▶ Running");
    await eventually(() => expect(speeches).toContain("Growl"));
    expect(onDisk("dog.yml")).toBe(onWindows(dog("Woof", "Growl")));
    await page.keyboard.press("Control+s");
    await shows("✓ Saved");
    expect(onDisk("dog.yml")).toBe(onWindows(dog("Growl", "Woof")));

    // An error that is typed shows in the list, the graph and the form. One history undoes the typing and the move.
    await editor.locator(".cm-line", { hasText: "task: Pause" }).first().click();
    for (const key of ["End", "ArrowLeft", "ArrowLeft", "d"]) await page.keyboard.press(key);
    await editor.getByRole("button", { name: /dog.yml:8 .*"Paused".*did you mean "Pause"/ }).waitFor();
    expect(await box(/task 2, Paused, no /).getAttribute("aria-selected")).toBe("true");
    await editor.getByLabel("Fields").getByText("did you mean").waitFor();
    await button("Apply").click();
    await page.getByText("Not applied: there are errors").waitFor();
    await button("Save").click();
    await shows("Not saved: the files on disk would have 1 error");
    expect(onDisk("dog.yml")).not.toContain("Paused");
    await button("Cancel").click();
    await button("Undo").click();
    await shows("No problems");
    await button("Undo").click();
    await hasText(dog("Woof", "Growl"));

    // The disk changes under unsaved work.
    const theirs = dog("Growl", "Woof").replace("Rex's", "His");
    writeFileSync(join(cwd, "npcs/dog.yml"), theirs);
    await button("Save").click();
    await shows("This file has changed on disk");
    expect(onDisk("dog.yml")).toBe(theirs);
    await button("Keep both changes").click();
    await button("Save").click();
    await eventually(() => expect(onDisk("dog.yml")).toBe(dog("Woof", "Growl").replace("Rex's", "His")));

    // A place that the NPC's panel names is shown.
    await page.getByRole("tab", { name: "Map" }).click();
    await page.getByRole("complementary").getByText("rex").first().click();
    await page
      .getByRole("button", { name: /^Show .*idling.yml/ })
      .first()
      .click();
    await box("htnCompound, Pause").waitFor();

    // A built-in file can be tried, and gone back on, but not saved.
    await enter("Search prototypes", "Pause");
    await box(/^task 1, Random/).click();
    await enter("Insert task after", "SpeakOperator");
    await enter("line", "Yawn");
    await shows("● Built in, and changed");
    await button("Apply").click();
    await eventually(() => expect(speeches).toContain("Yawn"));
    expect(await button("Save").isDisabled()).toBe(true);
    await button("Revert").click();
    await shows("Not applied");

    // A tall graph opens whole.
    await enter("Search prototypes", "GuardDuty");
    await box("htnCompound, GuardDuty").waitFor();
    await eventually(async () =>
      expect(await editor.locator(".editor-canvas").evaluate((pane) => pane.scrollHeight - pane.clientHeight)).toBe(0),
    );

    // A built-in prototype is kept as a copy, here in a new file.
    await enter("Search prototypes", "Spin");
    await box("htnCompound, Spin").waitFor();
    await enter("File for the copy", "npcs/spin.yml");
    await shows("● Unsaved");
    await button("Apply").click();
    await shows("▶ Running");
    await button("Save").click();
    await eventually(() => expect(onDisk("spin.yml")).toMatch(/^- type: htnCompound\n {2}id: Spin\n/));

    // A new prototype is built up from nothing.
    await editor.getByText("New prototype").click();
    await editor.getByLabel("Kind").selectOption("htnCompound");
    await enter("New id", "Sit");
    await box("htnCompound, Sit").waitFor();
    await button("Add branch").click();
    await enter("Add task", "Roam");
    await box("branch 0").click();
    await enter("Add precondition", "KeyExists");
    await page.keyboard.press("Control+s");
    await eventually(() => expect(onDisk("spin.yml").split("\n\n")[1]).toBe(SIT));

    await editor.getByLabel("YAML text").press("Control+End");
    await page.keyboard.insertText("- { type: htnCompound, id: nonsense }");
    await page.keyboard.press("Control+s");
    await button("Save anyway").click();
    await eventually(() => expect(onDisk("spin.yml")).toContain("nonsense"));
  });

  test("edits a schedule and a planner action by their forms, and keeps the work while the server is away", async () => {
    const { page, server, cwd, editor, box, button, shows, onDisk, hasText, enter } = await editing([]);
    await shows("start the server with --edit");
    await enter("Search prototypes", "Doze");
    await box("schedule, Doze").click();
    await enter("Add to interrupts", "NewEnemy");
    await box("task 1, Face").click();
    await page.keyboard.press("Delete");
    await page.getByText("the alias *look with no &look above it").waitFor();
    await page.keyboard.press("ArrowDown");
    await enter("seconds", "5");
    for (const key of ["Escape", "a"]) await page.keyboard.press(key);
    await page.keyboard.type("AwaitPlayer\n");
    await box("task 3, AwaitPlayer").waitFor();

    await enter("Search prototypes", "Rest");
    await box("task 1, Pause, seconds: 1").waitFor();
    await box("candidate 1, Nap").dblclick();
    await enter("gain", "max(1, Greed)");
    await box("task 1, Pause").click();
    await enter("Type of task", "FaceOperator");
    await box("task 1, Face").waitFor();
    await page.keyboard.press("Control+z");
    const edited = PLANS.replace("[Damage]", "[Damage, NewEnemy]")
      .replace("2 } # Not long.", "5 } # Not long.\n    - !type:AwaitPlayerOperator {}")
      .replace("gain: 3", "gain: max(1, Greed)");
    await hasText(edited);

    server.child.kill("SIGKILL");
    await page.getByText("The server has gone away").waitFor();
    const comment = `# ${'"🐕\\ '.repeat(1500)}.`;
    await editor.getByLabel("YAML text").press("Control+End");
    await page.keyboard.insertText(comment);
    start(["serve", "world.yml", "--workers", "0", "--edit", "--port", new URL(server.url).port], { cwd });
    await page.getByText("Connected as admin").waitFor();
    await page.reload();
    await page.getByRole("tab", { name: "Editor" }).click();
    await editor.getByRole("button", { name: "plans.yml ● unsaved" }).click();
    await shows("No problems");
    await button("Save").click();
    await eventually(() => expect(onDisk("plans.yml")).toBe(edited + comment));
  });

  test("tells a viewer that the files are for an admin", async () => {
    const { url } = await startServer(["--workers", "0", "--viewer-token", "v-token", "--edit"]);
    const page = await openPage(`${httpOf(url)}/#token=v-token`);
    await page.getByRole("tab", { name: "Editor" }).click();
    await page.getByText(/Only an admin may read .* connected as a viewer/).waitFor();
    expect(await page.locator(".editor").count()).toBe(0);
  });
});
