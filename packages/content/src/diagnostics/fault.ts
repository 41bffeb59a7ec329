import { LIMITS } from "../limits.js";
import type { Where } from "./locations.js";

/** A problem that has been found and not yet reported, since whether it matters is decided later. */
export interface Flaw {
  readonly at: Where;
  readonly message: string;
  readonly hint?: string;
  /** In a mapping: the field that it concerns, if there is one. */
  readonly field?: string;
}

/** A flaw that is thrown, to stop the reading of a file or of one part of it. */
export class Fault extends Error implements Flaw {
  constructor(
    readonly at: Where,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** A fault that stops the reading of a whole YAML file. */
export class LimitFault extends Fault {}

export function tooDeep(at: Where): LimitFault {
  return new LimitFault(at, "this is nested too deeply", `the limit is ${LIMITS.nesting} levels`);
}

/** Returns the fault that the action throws, in place of its result. */
export function catchFault<T>(action: () => T): T | Fault {
  try {
    return action();
  } catch (thrown) {
    if (thrown instanceof Fault) return thrown;
    throw thrown;
  }
}
