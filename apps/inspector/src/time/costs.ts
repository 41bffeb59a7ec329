/** The data of `costs`. */
export interface Costs {
  readonly budgetMs: number;
  readonly ticks: readonly number[];
  readonly worst: readonly number[];
  readonly systems: readonly { readonly name: string; readonly phase: string; readonly ms: readonly number[] }[];
}

export const BAND_COLOURS: readonly string[] = ["#56b4e9", "#e69f00", "#2fbf95", "#cc79a7", "#a99bf5", "#77839a"];

export const meanOf = (ms: readonly number[]): number => ms.reduce((sum, each) => sum + each, 0) / (ms.length || 1);

export function sumOf({ ticks }: Costs, systems: Costs["systems"]): number[] {
  return ticks.map((_, at) => systems.reduce((sum, { ms }) => sum + ms[at], 0));
}

export function costliestFirst({ systems }: Costs): Costs["systems"] {
  return systems.toSorted((a, b) => meanOf(b.ms) - meanOf(a.ms));
}

/** The upper edges of the chart's stacked bands: one for each of the costliest systems, and one for all the others. */
export function stackedBands(costs: Costs): number[][] {
  const systems = costliestFirst(costs);
  return BAND_COLOURS.map((_, index) =>
    sumOf(costs, index < BAND_COLOURS.length - 1 ? systems.slice(0, index + 1) : systems),
  );
}
