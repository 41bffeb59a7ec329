import { type Stats, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { CommandError } from "@populace/core";

/** The system's own words for a failure, such as "permission denied", without the call and the path. */
export function plainCause(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Runs an action, sync or async. If it fails, throws a `CommandError` that reads "`failure`: the cause". */
export function orFail<T>(failure: string, action: () => T): T {
  const fail = (error: unknown): never => {
    throw new CommandError(`${failure}: ${plainCause(error)}`);
  };
  try {
    const result = action();
    return result instanceof Promise ? (result.catch(fail) as T) : result;
  } catch (error) {
    return fail(error);
  }
}

/** Undefined for a path that does not exist, or cannot be reached. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
