import fc from "fast-check";
import { expect, test } from "vitest";
import { atan2, cos, DEGREE, power, sin } from "../index.js";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const holds = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 500 });

test("sine and cosine agree with the platform's", () => {
  holds(between(-100, 100), (angle) => {
    expect(sin(angle)).toBeCloseTo(Math.sin(angle), 12);
    expect(cos(angle)).toBeCloseTo(Math.cos(angle), 12);
  });
});

test("quarter turns are exact", () => {
  const turned = [90, 180, 270, -90].map((degrees) => [cos(degrees * DEGREE), sin(degrees * DEGREE)]);
  expect(turned.flat()).toEqual([0, 1, -1, 0, 0, -1, 0, -1]);
});

test("atan2 gives back the angle of a direction", () => {
  holds(between(-3.14, 3.14), between(0.001, 1000), (angle, size) => {
    expect(atan2(Math.sin(angle) * size, Math.cos(angle) * size)).toBeCloseTo(angle, 4);
  });
});

test("power agrees with the platform's", () => {
  holds(between(0.001, 4), between(-4, 4), (base, exponent) => {
    expect(power(base, exponent) / base ** exponent).toBeCloseTo(1, 6);
  });
  expect([power(-2, 3), power(0, 0.4), power(-1, 0.5)]).toEqual([-8, 0, Number.NaN]);
});
