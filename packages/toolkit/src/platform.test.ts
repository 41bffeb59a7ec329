import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openWorld } from "./open-world.js";

test("a world written on Windows finds a folder named on macOS, past its clutter and its loop", async () => {
  const root = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const folder = join(root, "my npcs", "cafe\u0301");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "COOK.YML"), "- { type: entity, id: Cook, parent: Walker }");
  writeFileSync(join(folder, "._COOK.YML"), Uint8Array.of(0, 5, 22, 7));
  symlinkSync("nowhere", join(folder, ".#COOK.YML"));
  symlinkSync(folder, join(folder, "again"));
  const world = "prototypes: .\\my npcs\\caf\u00e9\ngrids: [{ tiles: .. }]\nspawn: [{ proto: Cook, at: [0.5, 0.5] }]";
  writeFileSync(join(root, "world.yml"), world);
  const { simulation, warnings } = await openWorld(join(root, "world.yml"), { workers: 0 });
  expect([simulation.summary(), warnings]).toMatchObject([[{ proto: "Cook" }], []]);
});
