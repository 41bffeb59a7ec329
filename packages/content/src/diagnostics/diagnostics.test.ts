import { expect, test } from "vitest";
import { load } from "../game.fixture.js";
import { ContentError, Diagnostics, formatDiagnostic } from "../index.js";

const at = (file, line) => ({ file, line, column: 1 });

test("an error shows its place, its line with carets, and a hint", () => {
  const { diagnostics } = load(`- type: htnCompound
  id: Idle
  branches:
    - tasks:
        - id: Idel
`);
  expect(diagnostics.list().map(formatDiagnostic)).toEqual([
    `user.yml:5:15 error: no compound or primitive is called "Idel"
    5 |         - id: Idel
      |               ^^^^
  did you mean "Idle"?`,
  ]);
});

test("like warnings merge at their first place, whatever the order, and one place counts once", () => {
  const diagnostics = new Diagnostics();
  for (const place of [at("b", 1), at("a", 10), at("a", 9), at("a", 9)]) diagnostics.warn(place, "odd");
  expect(diagnostics.hasErrors).toBe(false);
  expect(diagnostics.list().map(formatDiagnostic)).toEqual(["a:9:1 warning: odd (3 times)"]);
});

test("like errors stay apart, sorted by file and line", () => {
  const diagnostics = new Diagnostics();
  for (const place of [at("b", 1), at("a", 10), at("a", 9)]) diagnostics.error(place, "wrong");
  expect(new ContentError(diagnostics.list()).message).toBe(
    "a:9:1 error: wrong\na:10:1 error: wrong\nb:1:1 error: wrong",
  );
});

test("control characters from a file never reach the terminal", () => {
  const nasty = "\u001b[2J\u0007\u009b\u202e\r";
  const text = formatDiagnostic({
    severity: "error",
    at: { file: nasty, line: 1, column: 9, sourceLine: `${nasty}x` },
    message: nasty,
    hint: nasty,
  });
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  const [, source, carets] = text.split("\n");
  expect(carets.indexOf("^")).toBe(source.indexOf("x"));
});

test("carets allow for wide characters", () => {
  const place = { file: "a", line: 1, column: 5, length: 2, sourceLine: "名前: 警備" };
  expect(formatDiagnostic({ severity: "error", at: place, message: "m" }).split("\n")[2]).toBe("      |       ^^^^");
});

test("a long line is shown only around the fault", () => {
  const place = { file: "a", line: 1, column: 2001, sourceLine: `${".".repeat(2000)}?${".".repeat(2000)}` };
  const [, source, carets] = formatDiagnostic({ severity: "error", at: place, message: "m" }).split("\n");
  expect(source.length).toBeLessThan(200);
  expect(carets.indexOf("^")).toBe(source.indexOf("?"));
});
