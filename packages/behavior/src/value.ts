import type { KeyKind, Literal } from "@populace/content";
import { Arguments, CommandError, type Handle, serialOf, type World } from "@populace/core";
import { type Path, waypointsOf } from "@populace/navigation";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Read as coordinates, it is wherever the entity is now. */
export interface EntityValue {
  readonly entity: Handle;
}

/** What a blackboard holds. Text that is read as an entity, or as coordinates, names the entity. */
export type Value = number | boolean | string | Point | EntityValue | Path;

export function fromLiteral(literal: Literal, kind: KeyKind): Value {
  if (typeof literal === "object") return { x: literal[0], y: literal[1] };
  return typeof literal === "number" && (kind === "entity" || kind === "coordinates") ? `#${literal}` : literal;
}

/** A value as typed at a console: a number, true or false, a point such as `3,4`, or text. */
export function parseLiteral(text: string): Literal {
  if (Arguments.isNumber(text)) return Number(text);
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const parts = text
    .replace(/^[[(]\s*|\s*[\])]$/g, "")
    .split(/[\s,]+/)
    .filter(Boolean);
  return parts.length === 2 && parts.every(Arguments.isNumber) ? [Number(parts[0]), Number(parts[1])] : text;
}

/** What is wrong with a value for a key of this kind, if anything. */
export function mismatch(name: string, kind: KeyKind, literal: Literal): string | undefined {
  const wanted = kind === "number" ? "a number" : "true or false";
  const wrong = (kind === "number" || kind === "boolean") && typeof literal !== kind;
  return wrong ? `${name} takes ${wanted}, not ${JSON.stringify(literal)}` : undefined;
}

/** Like `fromLiteral`, but an entity that is named must exist now, and is held by its handle. */
export function fromConsole(world: World, name: string, kind: KeyKind, text: string): Value {
  const literal = parseLiteral(text);
  const problem = mismatch(name, kind, literal);
  if (problem) throw new CommandError(problem);
  if (typeof literal === "object" || (kind !== "entity" && kind !== "coordinates")) return fromLiteral(literal, kind);
  const entity = world.find(text);
  if (!entity)
    throw CommandError.unknown(
      "entity",
      text,
      world.names.filter((known) => known !== undefined),
    );
  return { entity: world.handle(entity) };
}

/** A value as plain JSON, with entities by their public ids. */
export function describeValue(value: Value): unknown {
  if (typeof value !== "object") return value;
  if ("entity" in value) return { entity: serialOf(value.entity) };
  return "points" in value ? { path: waypointsOf(value) } : [value.x, value.y];
}
