import { didYouMean } from "./suggest.js";

/** A call that cannot be carried out. Its message says what to do. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

/** Refuses what is no object, or has a field that nothing would read. `names` are parted by spaces. */
export function only<T>(given: T, names: string, what: string): T {
  const known = names.split(" ");
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw new UsageError(`${what} takes an object, with any of ${known.join(", ")}`);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown === undefined) return given;
  throw new UsageError(`${what} has no "${unknown}"; ${didYouMean(unknown, known) ?? `it has ${known.join(", ")}`}`);
}

export function listOfText<T>(given: T, what: string): T {
  if (given === undefined || (Array.isArray(given) && given.every((each) => typeof each === "string"))) return given;
  throw new UsageError(`${what} must be a list of text, as in ["a", "b"]`);
}

export function finite(value: unknown, what: string): number {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new UsageError(
    `${what} must be a finite number, not ${typeof value === "string" ? `"${value}"` : String(value)}`,
  );
}
