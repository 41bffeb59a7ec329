import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { check, openWorld, planOnce } from "@populace/toolkit";
import { expect, onTestFinished, test } from "vitest";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { act, call, compound } from "../../simulation/src/authoring.fixture.js";

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

/** Writes the files, and gives the function that finds one by its name. */
function project(files) {
  const folder = mkdtempSync(join(tmpdir(), "populace-check-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return (name = "") => join(folder, name);
}

const lines = (diagnostics) => diagnostics.map(({ severity, message }) => `${severity}: ${message}\n`).join("");
const checked = (...paths) => lines(check(paths).diagnostics);
const world = (more = "") => `prototypes: [npcs]\ngrids: [{ tiles: "..." }]\n${more}`;
const nap = compound("Root", [act("Wait", "key: Nap")]);
const UNSET = 'warning: nothing sets the key "Nap"\n';

test("the prototypes that a world lists are reviewed once, however they are come by", () => {
  const path = project({ "npcs/a.yml": nap, "one.yml": world(), "two.yml": world() });
  for (const paths of [[path()], [path("one.yml")], [path("npcs")], [path("one.yml"), path("two.yml")]]) {
    expect(check(paths).diagnostics.map(({ message, count }) => [message, count])).toEqual([
      ['nothing sets the key "Nap"', undefined],
    ]);
  }
});

test.each([
  "spawn: [{ proto: Walker, at: [0.5, 0.5], blackboard: { Nap: 2 } }]",
  "script: [{ time: 1, run: 'set \"Ann Lee\" Nap 2' }]",
])("a key is set by any world's %s", (setter) => {
  const path = project({ "npcs/a.yml": nap, "one.yml": world(), "two.yml": world(setter) });
  expect([checked(path()), checked(path("two.yml")), checked(path("one.yml"))]).toEqual(["", "", UNSET]);
});

test("a file is reviewed with the others that its world lists", () => {
  const path = project({
    "npcs/a.yml": nap,
    "npcs/b.yml": compound("Tire", [act("SetFloat", "targetKey: Nap")]),
    "one.yml": world(),
  });
  expect([checked(path("npcs/a.yml")), checked(path("npcs/a.yml"), path("one.yml"))]).toEqual([UNSET, ""]);
});

test("only check reviews, and only what loads", async () => {
  const loop = compound("Root", [call("Root")]);
  const path = project({ "npcs/a.yml": loop, "one.yml": world(), "broken.yml": loop + compound("B", [call("Lost")]) });
  expect(checked(path("one.yml"))).toBe("error: recursion without an exit: Root > Root\n");
  expect((await openWorld(path("one.yml"), { workers: 0 })).warnings).toEqual([]);
  expect(checked(path("broken.yml"))).toBe('error: no compound is called "Lost"\n');
});

test("the built-in prototypes and the demo are clean, and so is a copy of them", () => {
  expect(checked(join(ROOT, "prototypes/built-in"), join(ROOT, "prototypes/demo"))).toBe("");
  const copy = ["fighting", "idling", "mobs", "targeting"].map((name) =>
    readFileSync(join(ROOT, `prototypes/built-in/${name}.yml`), "utf8"),
  );
  expect(checked(project({ "copy.yml": copy.join("\n") })())).toBe("");
});

test("the checking page's examples give what it says", () => {
  const page = manualPage("checking");
  const [sentry, findings, settings, hack, standIns] = Array.from(
    page.matchAll(/^```\w*\n(.*?)^```/gms),
    (match) => match[1],
  );
  const path = project({ "sentry.yml": sentry, "settings.yml": settings, "hack.yml": hack });
  expect(checked(path("sentry.yml"))).toBe(findings);
  expect(checked(path("sentry.yml"), path("settings.yml"))).toBe(findings.replace(/.*Alarm.*\n/, ""));
  expect(checked(path("hack.yml"))).toBe(standIns);
  const { plan, warnings } = planOnce("Hack", { prototypes: [path("hack.yml")] });
  expect(lines(warnings)).toBe(standIns);
  expect(plan).toEqual([
    { operator: "HackConsoleOperator", fields: { skill: 3 } },
    { operator: "SayKeyOperator", fields: { key: "Hacked" } },
  ]);
});
