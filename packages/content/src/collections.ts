/** The value under a key, made on first use. It may be undefined. */
export function getOrInsert<K, V>(
  map: Pick<Map<K, V>, "has" | "get"> & { set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as V;
}

/** Binary search: how many of the indices below `length` pass a test that, once it fails, fails for all later ones. */
export function countWhile(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Keeps the last definition of each name, in the position of the first: a later feature overrides an earlier one. */
export function lastOfEach<T>(definitions: readonly T[], nameOf: (definition: T) => string): T[] {
  return [...new Map(definitions.map((definition) => [nameOf(definition), definition])).values()];
}
