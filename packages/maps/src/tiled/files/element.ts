import {
  catchFault,
  choiceHint,
  type Diagnostics,
  Fault,
  numberIn,
  quote,
  type Span,
  type TextSpan,
} from "@populace/content";

/** A part of a Tiled file, named and nested as in XML. JSON is put in this shape too, so that one reader serves both. */
export interface Element extends Span {
  readonly name: string;
  readonly children: readonly Element[];
  /** The text inside it or, in JSON, a list of tile ids. */
  readonly content: TextSpan | undefined;
  attribute(name: string): TextSpan | undefined;
}

/** Reports a fault that the action throws, and then returns undefined. */
export function attempt<T>(diagnostics: Diagnostics, as: "error" | "warn", action: () => T): T | undefined {
  const result = catchFault(action);
  return result instanceof Fault ? diagnostics.report([result], as) : result;
}

export function child(element: Element, name: string): Element | undefined {
  return element.children.find((other) => other.name === name);
}

export function children(element: Element | undefined, name: string): Element[] {
  return element?.children.filter((other) => other.name === name) ?? [];
}

export interface NumberRule {
  readonly expected: string;
  accepts(value: number): boolean;
}

export const PIXELS: NumberRule = { expected: "a number", accepts: (value) => Math.abs(value) <= 2 ** 31 };
export const WHOLE: NumberRule = { expected: "a whole number", accepts: Number.isSafeInteger };
export const COUNT: NumberRule = {
  expected: "a whole number, at least 1",
  accepts: (value) => Number.isInteger(value) && value >= 1,
};
export const ID: NumberRule = {
  expected: "a whole number from 0 to 4294967295",
  accepts: (value) => value === value >>> 0,
};

/** Without a fallback, the attribute is required. */
export function numberAt(element: Element, name: string, rule: NumberRule, fallback?: number): number {
  const value = element.attribute(name);
  if (value !== undefined) return numberFrom(value, name, rule);
  if (fallback !== undefined) return fallback;
  throw new Fault(element, `this ${element.name} has no "${name}"`, `expected ${rule.expected}`);
}

export function numberFrom(value: TextSpan, name: string, { accepts, expected }: NumberRule): number {
  const number = numberIn(value.text);
  if (number !== undefined && accepts(number)) return number;
  throw new Fault(value, `"${name}" cannot be ${number ?? quote(value.text)}`, `expected ${expected}`);
}

/** The value as a keyword: letter case and the space around it do not count. */
export function word(value: TextSpan | undefined): string {
  return value?.text.trim().toLowerCase() ?? "";
}

export function isTrue(value: TextSpan | undefined): boolean {
  return word(value) === "true" || word(value) === "1";
}

/** Tiled 1.9 writes `class`; the versions before and after it write `type`. */
export function classOf(element: Element): string {
  return element.attribute("class")?.text.trim() || (element.attribute("type")?.text.trim() ?? "");
}

/** An attribute that must be one of some keywords. The first is the default. */
export function choiceAt<T extends string>(element: Element | undefined, name: string, choices: readonly T[]): T {
  const value = element?.attribute(name);
  if (value === undefined || word(value) === "") return choices[0];
  const choice = choices.find((one) => one === word(value));
  if (choice !== undefined) return choice;
  throw new Fault(value, `"${name}" cannot be ${quote(value.text)}`, choiceHint(value.text, choices));
}
