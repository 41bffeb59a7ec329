import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { MIGRATIONS } from "@populace/simulation";
import { openRecording, openWorld, SaveFolder, saveWorld } from "@populace/toolkit";
import { unpack } from "msgpackr";
import { expect, onTestFinished, test } from "vitest";
import { act, brain, call, compound, entity } from "../../../simulation/src/authoring.fixture.js";
import { dice, simulate } from "../../../simulation/src/simulate.fixture.js";
import { decodeSave, encodeSave } from "./save-format.js";

const RECORDING = fileURLToPath(new URL("../../samples/0.1.0/world.rec", import.meta.url));

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const open = async (file, options) => (await openWorld(file, { workers: 0, ...options })).simulation;
const run = (simulation, ticks) => {
  for (let tick = 0; tick < ticks; tick++) simulation.step();
  return simulation;
};
const smallSave = () =>
  encodeSave(
    simulate("X..D", { cast: { X: "Xeno", D: "Dummy" } })
      .after(1)
      .simulation.snapshot(),
  );

test.each([
  ["Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte order mark", (text) => `\ufeff${text}`],
  ["a blank last line", (text) => `${text}\n`],
  ["no last line end", (text) => text.trimEnd()],
])("a recording with %s reads like a clean one", async (_, resave) => {
  const file = join(scratch(), "resaved.rec");
  writeFileSync(file, resave(readFileSync(RECORDING, "utf8")));
  const [clean, resaved] = await Promise.all([RECORDING, file].map((path) => openRecording(path, { workers: 0 })));
  expect(resaved.recording.entries).toEqual(clean.recording.entries);
});

test("a save is named data, in a form that any language can read", async () => {
  const bytes = await smallSave();
  const { state, sources } = unpack(gunzipSync(bytes.subarray(bytes.indexOf("\n") + 1)));
  expect(state.entities.name).toEqual(["X", "D"]);
  expect(Buffer.from(state.sections.vitals.maxHealth.$float64).readDoubleLE(8)).toBe(100);
  expect(state.sections.brains.kinds.htn.root).toEqual(["HuntOrRoam"]);
  expect(sources.builtIn.map(({ path }) => path)).toContain("built-in/mobs.yml");
});

test("long lists and large numbers come back as they went in", async () => {
  const { sources } = simulate(".").simulation.snapshot();
  for (const length of [0, 15, 16, 65, 2000, 2001, 4015, 4016]) {
    const state = {
      seed: -(2 ** 53) + 1,
      list: Array.from({ length }, (_, n) => (n % 2 ? { n, far: Infinity } : 2 ** 40 + n)),
    };
    expect(decodeSave("a", await encodeSave({ state, sources })).state).toEqual(state);
  }
});

test("any cut or changed byte is refused with a cause, or harms nothing", async () => {
  const bytes = await smallSave();
  const whole = decodeSave("a.save", bytes);
  const { below } = dice(1);
  let harmless = 0;
  for (let round = 0; round < 200; round++) {
    const at = round < 40 ? round : below(bytes.length);
    const changed = Buffer.from(bytes);
    changed[at] ^= 1 << below(8);
    expect(() => decodeSave("a.save", bytes.subarray(0, at))).toThrow(/^a.save:1:1 error: .*damaged/);
    // The date in gzip's header is free to change, and so are a few bits that inflate to the same bytes.
    let opened = whole;
    try {
      opened = decodeSave("a.save", changed);
      harmless++;
    } catch (error) {
      expect(error.message).toMatch(/^a.save:1:1 error: /);
    }
    expect(opened, `byte ${at}`).toEqual(whole);
  }
  expect(harmless).toBeLessThan(15);
});

test("an older save goes through each later migration, and a newer one is refused", async () => {
  const mark = (name) => (save) => ({ ...save, marks: [...(save.marks ?? []), name] });
  const migrations = [...MIGRATIONS, mark("next"), mark("last")];
  const snapshot = decodeSave("a", await smallSave());
  expect(decodeSave("a", await smallSave(), migrations).marks).toEqual(["next", "last"]);
  const second = await encodeSave(snapshot, migrations.slice(0, -1));
  expect(decodeSave("a", second, migrations).marks).toEqual(["last"]);
  const newest = MIGRATIONS.length + 1;
  expect(() => decodeSave("a", second)).toThrow(`version ${newest + 1}, which is newer than this program's ${newest}`);
});

test("state that no feature here reads is refused, and not dropped", async () => {
  const file = join(scratch(), "a.save");
  const snapshot = decodeSave("a", await smallSave());
  const { sections } = snapshot.state;
  for (const [more, cause] of [
    [{ weather: {} }, /holds "weather"/],
    [{ vitals: { ...sections.vitals, mana: [1, 2] } }, /section "vitals".*field "mana"/],
  ]) {
    writeFileSync(
      file,
      await encodeSave({ ...snapshot, state: { ...snapshot.state, sections: { ...sections, ...more } } }),
    );
    await expect(open(file)).rejects.toThrow(cause);
  }
});

test("opened with newer prototypes, only NPCs whose tasks changed replan", async () => {
  const folder = scratch();
  const waiting = (id, seconds) =>
    compound(id, [act("SetFloat", `targetKey: T, amount: ${seconds}`), act("Wait", "key: T")]);
  const yaml = waiting("Root", 50) + waiting("Other", 50) + entity("Second", "Walker", "HTN, rootTask: Other");
  const [save, edits] = [join(folder, "a.save"), join(folder, "new.yml")];
  await saveWorld(brain("N.M", yaml, { cast: { M: "Second" } }).after(10).simulation, save);
  writeFileSync(edits, waiting("Other", 90));
  const simulation = run(await open(save, { prototypes: [edits] }), 30);
  const left = (name) => simulation.execute(`inspect ${name}`).data.blackboard.T;
  expect([left("N"), left("M")]).toEqual([expect.closeTo(39, 1), expect.closeTo(89, 1)]);

  // It takes them along when it is saved again.
  await saveWorld(simulation, save);
  expect(run(await open(save), 3000).hash()).toBe(run(simulation, 3000).hash());
  writeFileSync(edits, compound("Other", [call("Nowhere")]));
  await expect(open(save, { prototypes: [edits] })).rejects.toThrow(
    /new.yml:1:\d+ error: no compound is called "Nowhere"/,
  );
});

test("no name leads out of the save folder", async () => {
  const folder = scratch();
  const saves = new SaveFolder(simulate(".").simulation, join(folder, "saves"));
  for (const name of ["../a", "/tmp/a", "a/b", "a\\b", "..", ".a", "C:a", "nul", "a\n", "a\0", ""]) {
    expect(() => saves.save(name), name).toThrow(/cannot name a save/);
  }
  await Promise.all(["день 1", "a.save"].map((name) => saves.save(name)));
  expect(readdirSync(folder, { recursive: true }).sort()).toEqual([
    "saves",
    join("saves", "a.save"),
    join("saves", "день 1.save"),
  ]);
});
