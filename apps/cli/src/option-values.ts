import { Arguments } from "@populace/core";
import { InvalidArgumentError } from "commander";

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Arguments.isNumber(text) ? Number(text) : Number.NaN;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    const range = most < Number.MAX_SAFE_INTEGER ? ` from ${least} to ${most}` : "";
    throw new InvalidArgumentError(`It must be a whole number${range}.`);
  };
}

export function seconds(text: string): number {
  if (Arguments.isNumber(text) && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError("It must be a number of seconds, 0 or more.");
}

export function assignment(text: string): [key: string, value: string] {
  const equals = text.indexOf("=");
  if (equals > 0) return [text.slice(0, equals), text.slice(equals + 1)];
  throw new InvalidArgumentError("It must be KEY=VALUE, such as IdleTime=2.");
}

export function origin(text: string): string {
  if (URL.canParse(text) && new URL(text).origin !== "null") return new URL(text).origin;
  throw new InvalidArgumentError("It must be a web origin, such as http://localhost:5173.");
}

export function repeated<T>(parse: (text: string) => T): (text: string, earlier: T[] | undefined) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}
