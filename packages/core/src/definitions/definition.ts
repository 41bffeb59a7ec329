import type { StoreClasses, StoresOf } from "../ecs/stores.js";
import { only, UsageError } from "../text/usage-error.js";

/** One field of a definition, as `field` makes it. It is a zod schema, and any other such schema will do. */
export interface Field<T = unknown> {
  readonly _zod: { readonly output: T };
}

export type Fields = Readonly<Record<string, Field>>;
export type None = Record<never, never>;
export type ValuesOf<F extends Fields> = { readonly [Name in keyof F]: F[Name]["_zod"]["output"] };

/** The first argument of a definition's functions: its fields' values, and the stores that it `uses`. */
export type Given<F extends Fields, U extends StoreClasses> = ValuesOf<F> & StoresOf<U>;

/** What a `define` function returns. */
export interface Definition {
  /** Such as "operator" or "command". */
  readonly family: string;
  readonly name: string;
}

/** What every `define` function takes. */
export interface Declared<F extends Fields, U extends StoreClasses> {
  readonly name: string;
  /** For `help`, editors and the reference. */
  readonly summary?: string;
  readonly fields?: F;
  /** The stores that its functions need, as in `{ health: Health }`. They are given beside the fields. */
  readonly uses?: U;
}

/** The names that a family's definitions may have beside those of `Declared`, parted by spaces. */
export interface Parts {
  readonly required?: string;
  readonly functions?: string;
  readonly others?: string;
}

/** Each with its place in the order that they were made in. */
const defined = new WeakMap<object, number>();
let count = 0;

export function isDefinition(value: unknown): value is Definition {
  return defined.has(value as object);
}

/** Systems, listeners and rules run in this order. A module lists its exports alphabetically, which would tie it to their names. */
export function inOrderOfDefinition(definitions: Iterable<Definition>): Definition[] {
  return [...definitions].sort((a, b) => (defined.get(a) ?? 0) - (defined.get(b) ?? 0));
}

/** Checks what a `define` function was given, since a game in JavaScript has no compiler to do so, and then makes it. */
export function define<D extends Definition>(
  noun: string,
  given: Declared<Fields, StoreClasses>,
  { required, functions, others }: Parts,
  make: () => D,
): D {
  const { name, fields = {}, uses = {} } = given ?? {};
  const refuse = (message: string): never => {
    throw new UsageError(`the ${noun} ${name ?? "without a name"} ${message}`);
  };
  if (typeof name !== "string" || name === "") refuse("needs a name");
  const parts = given as unknown as Record<string, unknown>;
  if (required && typeof parts[required] !== "function") refuse(`needs a function called ${required}`);
  const names = [required, functions, "name summary fields uses", others].filter(Boolean).join(" ");
  only(given, names, `the ${noun} ${name}`);
  for (const part of functions?.split(" ") ?? [])
    if (parts[part] !== undefined && typeof parts[part] !== "function") refuse(`needs its ${part} to be a function`);
  for (const [part, value] of Object.entries(parts))
    if (typeof value === "function" && /Async|Generator/.test(value.constructor.name)) refuse(cannotWait(part));
  for (const [label, each] of Object.entries(fields))
    if (!each?._zod) refuse(`has a field ${label} that is none of field.number(), field.text() and the like`);
  for (const [label, each] of Object.entries(uses))
    if (typeof each !== "function" || label in fields)
      refuse(`uses ${label}, which must be a store, such as Health, and have no field's name`);
  const definition = make();
  defined.set(definition, count++);
  return definition;
}

function cannotWait(part: string): string {
  return `has an async ${part}, but a tick cannot wait: begin slow work in an operator's start, and return "running" from its update until that is over`;
}

/** Throws if a definition's function has returned a promise. */
export function refusePromise(result: unknown, part: string): void {
  const promise = result as Partial<Promise<unknown>> | undefined;
  if (typeof promise?.then !== "function") return;
  // It is reported here, and must not also end the process if it rejects.
  promise.then(undefined, () => undefined);
  throw new UsageError(`it ${cannotWait(part)}`);
}

/** Throws for a result of the wrong type. */
export function refuseResult(result: unknown, part: string, expected: string): never {
  refusePromise(result, part);
  throw new UsageError(`${part} must return ${expected}, not ${String(result)}`);
}
