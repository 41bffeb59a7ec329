import { CloseCode, DIRECTIONS_HEADER } from "@populace/protocol";
import { protocolSchema } from "@populace/server";
import { EVENT_FIELDS, REASONS } from "../../packages/simulation/dist/scenario/event-types.js";

/** As much of JSON Schema as the protocol's uses. */
interface Schema {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema | boolean;
  readonly prefixItems?: readonly Schema[];
}

const nameOf = ($ref: string): string => $ref.slice($ref.lastIndexOf("/") + 1);

/** The messages with their fields and error codes, the close codes, and the events. */
export function wireLines(): string[] {
  const { ClientMessage, ServerMessage, ...parts } = (protocolSchema() as { $defs: Record<string, Schema> }).$defs;
  const has = ({ anyOf, oneOf = anyOf }: Schema, name: string): boolean =>
    oneOf?.some(({ $ref = "" }) => nameOf($ref) === name) ?? false;
  const sender = (name: string): string =>
    has(ClientMessage, name) ? "client" : has(ServerMessage, name) ? "server" : "part";
  return [
    ...Object.entries(parts).flatMap(([name, schema]) => spell(`wire ${sender(name)} ${name}`, schema)),
    ...Object.entries(CloseCode).map(([name, code]) => `wire close ${code}: ${name}`),
    `wire header ${DIRECTIONS_HEADER}`,
    ...[...EVENT_FIELDS].flatMap(([type, fields]) => [
      `event ${type}`,
      ...fields.map((field) => `event ${type}.${field}`),
    ]),
    ...REASONS.map((reason) => `reason ${reason}`),
  ];
}

function spell(path: string, schema: Schema): string[] {
  const { $ref, type = "any", properties, required = [], additionalProperties: rest, items, prefixItems } = schema;
  const options = schema.anyOf ?? schema.oneOf;
  const values = "const" in schema ? [schema.const] : schema.enum;
  if ($ref) return [`${path}: ${nameOf($ref)}`];
  if (options) return options.flatMap((option) => spell(path, option));
  if (values) return values.map((value) => `${path}: ${JSON.stringify(value)}`);
  if (prefixItems) return prefixItems.flatMap((item, index) => spell(`${path}[${index}]`, item));
  if (typeof items === "object") return spell(`${path}[]`, items);
  if (type !== "object") return [type].flat().map((each) => `${path}: ${each}`);
  return [
    ...Object.entries(properties ?? {}).flatMap(([name, field]) =>
      spell(`${path}.${name}${required.includes(name) ? "" : "?"}`, field),
    ),
    ...(typeof rest === "object" ? spell(`${path}.*`, rest) : []),
  ];
}
