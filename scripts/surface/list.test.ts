import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { currentSurface, listedSurface, lostFrom, SURFACE_FILE, updateSurface } from "./list.ts";

test("nothing has left the public surface, and all that is new to it is listed", async () => {
  const [listed, current] = [listedSurface(SURFACE_FILE), await currentSurface()];
  const known = new Set(listed);
  expect
    .soft(
      lostFrom(listed, current),
      "put these back; only a line that no release had may be deleted from docs/surface.txt",
    )
    .toEqual([]);
  expect(
    current.filter((line) => !known.has(line)),
    "these will be public for good: hide them, or run `npm run docs`",
  ).toEqual([]);
});

test("writing the list again keeps what was lost, and lets a command gain only optional parameters", () => {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "surface.txt");
  updateSurface(file, ["event died", "console heal ENTITY", "console drop ENTITY"]);
  const later = ["console drop ENTITY ITEM", "console heal ENTITY [AMOUNT]", "event perished"];
  const lost = ["console drop ENTITY", "event died"];
  expect([updateSurface(file, later), updateSurface(file, later)]).toEqual([lost, lost]);
  expect(listedSurface(file)).toEqual([...later, ...lost].sort());
});
