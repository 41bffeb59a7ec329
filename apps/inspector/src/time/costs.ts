/** The data of `costs`. */
export interface Costs {
  readonly budgetMs: number;
  readonly ticks: readonly number[];
  readonly worst: readonly number[];
  readonly systems: readonly { readonly name: string; readonly phase: string; readonly ms: readonly number[] }[];
}

export interface Band {
  readonly name: string;
  readonly ms: readonly number[];
}

export const BAND_COLOURS: readonly string[] = ["#56b4e9", "#e69f00", "#2fbf95", "#cc79a7", "#a99bf5", "#77839a"];

export const meanOf = (ms: readonly number[]): number => ms.reduce((sum, each) => sum + each, 0) / (ms.length || 1);

export function sumOf({ ticks }: Costs, bands: readonly Band[]): number[] {
  return ticks.map((_, at) => bands.reduce((sum, { ms }) => sum + ms[at], 0));
}

export function costliestFirst({ systems }: Costs): Costs["systems"] {
  return systems.toSorted((a, b) => meanOf(b.ms) - meanOf(a.ms));
}

/** The costliest systems, and then all the others as one. */
export function bandsOf(costs: Costs): Band[] {
  const systems = costliestFirst(costs);
  const own = BAND_COLOURS.length - 1;
  return [...systems.slice(0, own), { name: "others", ms: sumOf(costs, systems.slice(own)) }];
}
