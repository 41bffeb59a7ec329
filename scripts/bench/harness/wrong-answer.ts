/** A contestant's result is wrong, so its timing means nothing. */
export class WrongAnswer extends Error {}

export function demand(holds: boolean, otherwise: string): asserts holds {
  if (!holds) throw new WrongAnswer(otherwise);
}
