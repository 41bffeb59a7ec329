import type { Npc } from "../running/npc.js";

export type Evaluate = (npc: Npc) => number;

interface Builtin {
  /** The fewest arguments, and the most. */
  readonly takes: readonly [number, number];
  build(...args: Evaluate[]): Evaluate;
}

const unary = (build: (a: Evaluate) => Evaluate): Builtin => ({ takes: [1, 1], build });
const binary = (build: (a: Evaluate, b: Evaluate) => Evaluate): Builtin => ({ takes: [2, 2], build });
const folding = (build: (a: Evaluate, b: Evaluate) => Evaluate): Builtin => ({
  takes: [2, 20],
  build: (...args) => args.reduce((a, b) => build(a, b)),
});

/** All that a formula can do. Each is the same on every machine, and none can loop or touch the world. */
export const FUNCTIONS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries({
    "+": binary((a, b) => (npc) => a(npc) + b(npc)),
    "-": binary((a, b) => (npc) => a(npc) - b(npc)),
    "*": binary((a, b) => (npc) => {
      // Short-circuits, so that the right side is not measured.
      const left = a(npc);
      return left === 0 ? 0 : left * b(npc);
    }),
    "/": binary((a, b) => (npc) => {
      const [dividend, divisor] = [a(npc), b(npc)];
      return divisor === 0 ? 0 : dividend / divisor;
    }),
    "<": binary((a, b) => (npc) => +(a(npc) < b(npc))),
    "<=": binary((a, b) => (npc) => +(a(npc) <= b(npc))),
    ">": binary((a, b) => (npc) => +(a(npc) > b(npc))),
    ">=": binary((a, b) => (npc) => +(a(npc) >= b(npc))),
    "==": binary((a, b) => (npc) => +(a(npc) === b(npc))),
    "!=": binary((a, b) => (npc) => +(a(npc) !== b(npc))),
    and: binary((a, b) => (npc) => +(a(npc) !== 0 && b(npc) !== 0)),
    or: binary((a, b) => (npc) => +(a(npc) !== 0 || b(npc) !== 0)),
    not: unary((a) => (npc) => +(a(npc) === 0)),
    negate: unary((a) => (npc) => 0 - a(npc)),
    abs: unary((a) => (npc) => Math.abs(a(npc))),
    sqrt: unary((a) => (npc) => Math.sqrt(Math.max(0, a(npc)))),
    min: folding((a, b) => (npc) => Math.min(a(npc), b(npc))),
    max: folding((a, b) => (npc) => Math.max(a(npc), b(npc))),
    clamp: { takes: [3, 3], build: (a, low, high) => (npc) => Math.min(Math.max(a(npc), low(npc)), high(npc)) },
    if: { takes: [3, 3], build: (test, yes, no) => (npc) => (test(npc) !== 0 ? yes(npc) : no(npc)) },
  } satisfies Record<string, Builtin>),
);
