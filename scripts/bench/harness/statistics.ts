/** By nearest rank, so it is always one of the samples. */
export function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * samples.length) - 1)];
}

export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function sum(samples: readonly number[]): number {
  return samples.reduce((total, sample) => total + sample, 0);
}

export function mean(samples: readonly number[]): number {
  return sum(samples) / samples.length;
}

export function geometricMean(samples: readonly number[]): number {
  return Math.exp(mean(samples.map(Math.log)));
}
