/** The length of the shortest walk in eight directions across open floor. */
export function octile(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  // The longer side, and √2 − 1 of the shorter, with no branch to mispredict.
  return Math.SQRT1_2 * (across + down) + (1 - Math.SQRT1_2) * Math.abs(across - down);
}
