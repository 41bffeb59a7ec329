/** What is wrong with a level as a whole. Whoever knows the level's file or entry reports it there. */
export class MeshError extends Error {
  constructor(
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** A length or an area as a message gives it. */
export function rounded(value: number): number {
  return Number(value.toPrecision(value >= 1000 ? 6 : 3));
}
