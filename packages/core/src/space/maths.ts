// `Math.pow` differs between Node versions, and the trigonometric functions are free to. Simulation state therefore
// uses only + - * / and sqrt, which IEEE 754 fixes to the bit, and the series below.

export const TAU = 2 * Math.PI;
export const DEGREE = Math.PI / 180;
const QUARTER_TURN = Math.PI / 2;

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/**
 * As `Math.max` and `Math.min`, to within rounding, for finite numbers of like size. They have no branch, so they are
 * several times as fast in a loop where either of the two may win.
 */
export function higher(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) / 2;
}

export function lower(a: number, b: number): number {
  return (a + b - Math.abs(a - b)) / 2;
}

export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** The same direction, from -π to π. */
export function wrapAngle(angle: number): number {
  return angle - TAU * Math.round(angle / TAU);
}

/** Exact at multiples of a quarter turn, so that a grid turned by 90° keeps whole coordinates. */
export function sin(angle: number): number {
  return sineAfter(angle, 0);
}

export function cos(angle: number): number {
  return sineAfter(angle, 1);
}

function sineAfter(angle: number, extraQuarters: number): number {
  const quarters = Math.round(angle / QUARTER_TURN);
  const rest = angle - quarters * QUARTER_TURN;
  const quadrant = (quarters + extraQuarters) & 3;
  const odd = quadrant & 1;
  let sum = 1;
  for (let n = 17 - odd; n > 1; n -= 2) sum = 1 - (sum * rest * rest) / (n * (n - 1));
  const value = odd ? sum : sum * rest;
  return quadrant & 2 ? 0 - value : value;
}

/** Within 2e-5 rad, by the polynomial of Abramowitz and Stegun, 4.4.47. */
export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const down = Math.abs(y);
  // The first quadrant, turned by 45°, needs no choice between two ratios.
  const ratio = (down - across) / (down + across || 1);
  const square = ratio * ratio;
  const turned =
    ratio * (0.999866 + square * (-0.3302995 + square * (0.180141 + square * (-0.085133 + square * 0.0208351))));
  const angle = down === 0 ? 0 : turned + Math.PI / 4;
  const fromAhead = angle + +(x < 0) * (Math.PI - 2 * angle);
  return fromAhead * (1 - 2 * +(y < 0));
}

/** `base` to the `exponent`, to about seven digits. NaN for a negative base and a fractional exponent. */
export function power(base: number, exponent: number): number {
  if (exponent < 0) return 1 / power(base, -exponent);
  let result = 1;
  let whole = Math.floor(exponent);
  let fraction = exponent - whole;
  for (let square = base; whole > 0; whole = Math.floor(whole / 2), square *= square) {
    if (whole % 2 === 1) result *= square;
  }
  for (let root = base, bit = 0; fraction > 0 && bit < 28; bit++) {
    root = Math.sqrt(root);
    fraction *= 2;
    if (fraction >= 1) {
      result *= root;
      fraction -= 1;
    }
  }
  return result;
}
