/** Wording, secrets, drawings and replies' figures may change. Only their fields and types are held to. */
const FREE_VALUES: ReadonlySet<string> = new Set(["text", "message", "session", "seat", "shapes", "data"]);

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

/**
 * Says what a later release has taken from, or changed in, the data of an earlier one, or gives undefined. Maps may
 * have gained fields, and lists of maps, but for a host's problems, may have gained entries.
 */
export function shortfall(then: unknown, now: unknown, path = "", isFree = false): string | undefined {
  const differs = (): string => `${path} was ${JSON.stringify(then)}, and is ${JSON.stringify(now)?.slice(0, 200)}`;
  if (isList(then)) {
    if (!isList(now)) return differs();
    const [old, present] = [Array.from(then), Array.from(now)];
    if (path.endsWith(".problems") && present.length > old.length) return differs();
    if (isFree || old.every((item) => item?.constructor === Object)) return missingEntry(old, present, path, isFree);
    return old.length === present.length ? firstShortfall(then, now, path, isFree) : differs();
  }
  if (then !== null && typeof then === "object")
    return now !== null && typeof now === "object" ? firstShortfall(then, now, path, isFree) : differs();
  if (isFree) return typeof then === typeof now || (then === null && now !== undefined) ? undefined : differs();
  return then === now || Object.is(then, now) ? undefined : differs();
}

function firstShortfall(then: object, now: object, path: string, isFree: boolean): string | undefined {
  for (const [key, value] of Object.entries(then)) {
    const found = shortfall(value, Reflect.get(now, key), `${path}.${key}`, isFree || FREE_VALUES.has(key));
    if (found) return found;
  }
  return undefined;
}

/** The order counts, unless the values are free. */
function missingEntry(then: unknown[], now: unknown[], path: string, isFree: boolean): string | undefined {
  let from = 0;
  for (const [index, entry] of then.entries()) {
    const against = (other: unknown): string | undefined => shortfall(entry, other, `${path}[${index}]`, isFree);
    const found = now.findIndex((other, at) => at >= from && against(other) === undefined);
    if (found < 0) return against(now[isFree ? index : from]);
    if (!isFree) from = found + 1;
  }
  return undefined;
}
