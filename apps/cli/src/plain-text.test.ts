import fc from "fast-check";
import { expect, test } from "vitest";
import { widthOf, wrap } from "./plain-text.js";

test("a wrapped row of a table stays under its last column", () => {
  expect(wrap("step [TICKS]  Pauses, and runs one tick or more.", 34)).toEqual([
    "step [TICKS]  Pauses, and runs one",
    "              tick or more.",
  ]);
});

test("wrapping keeps every character, and every row fits", () => {
  const line = fc.string({ unit: fc.constantFrom("a", "bcd", " ", "  ", "語", "👾"), maxLength: 80 });
  fc.assert(
    fc.property(line, fc.integer({ min: 4, max: 60 }), (text, width) => {
      const rows = wrap(text, width);
      expect(rows.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
      expect(Math.max(...rows.map(widthOf))).toBeLessThanOrEqual(width);
    }),
  );
});
