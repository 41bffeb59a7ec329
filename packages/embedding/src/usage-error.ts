/** A call that cannot be carried out. Its message says what to do. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

export function finite(value: unknown, what: string): number {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new UsageError(
    `${what} must be a finite number, not ${typeof value === "string" ? `"${value}"` : String(value)}`,
  );
}
