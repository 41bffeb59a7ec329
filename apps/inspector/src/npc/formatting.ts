import type { Evidence } from "@populace/behavior";
import type { Fields } from "./why-data.js";

export function numberText(value: number | null): string {
  // JSON has no infinity.
  if (value === null) return "∞";
  return String(Number(Math.abs(value) >= 1 ? value.toFixed(2) : value.toPrecision(2)));
}

export function shortName(name: string): string {
  return name.replace(/(?<=.{3})(Operator|Precondition|Con)$/, "");
}

export function fieldsText(fields: Fields): string {
  return Object.entries(fields)
    .map(([name, value]) => `${name} = ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(", ");
}

/** The values and notes on which a condition's or an operator's result was based. */
export function groundsText({ values, notes }: Evidence): string {
  return [fieldsText(values), ...notes].filter(Boolean).join("; ");
}
