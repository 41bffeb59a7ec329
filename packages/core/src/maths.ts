// `Math.pow` differs between Node versions, and the trigonometric functions are free to. Simulation state therefore
// uses only + - * / and sqrt, which IEEE 754 fixes to the bit, and the series below.

export const TAU = 2 * Math.PI;
export const DEGREE = Math.PI / 180;
const QUARTER_TURN = Math.PI / 2;

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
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

/** Within 1e-5 rad. */
export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const down = Math.abs(y);
  if (across === 0 && down === 0) return 0;
  const ratio = down > across ? across / down : down / across;
  // Halving the angle brings the ratio under 0.42, where six terms of the series are enough.
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const square = half * half;
  let angle = 2 * half * (1 - square * (1 / 3 - square * (1 / 5 - square * (1 / 7 - square * (1 / 9 - square / 11)))));
  if (down > across) angle = QUARTER_TURN - angle;
  if (x < 0) angle = Math.PI - angle;
  return y < 0 ? -angle : angle;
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
