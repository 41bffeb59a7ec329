import {
  describeCluster,
  describeWorld,
  type FieldDescription,
  headingsOf,
  prototypesSchema,
  TILE_CHARACTERS,
  type ValueDescription,
} from "@populace/content";
import { type Simulation, vocabulary } from "@populace/toolkit";

/** All that prototype, world and cluster files can say, and the built-in ids that they can name. */
export function yamlLines({ content, features }: Simulation): string[] {
  const { kinds, tags, components } = vocabulary();
  const named = (head: string, fields: readonly FieldDescription[]): string[] => [head, ...fieldLines(head, fields)];
  const types = Object.entries({ kind: kinds, component: components }).flatMap(([sort, all]) =>
    all.flatMap(({ name, aliases, fields }) => [
      ...named(`${sort} ${name}`, fields),
      ...aliases.map((alias) => `${sort} ${alias} is ${name}`),
    ]),
  );
  return [
    ...[
      ...types,
      ...entityFields().map((field) => `kind entity.${field}`),
      ...tags.flatMap(({ family, name, fields, legacyFields }) => [
        ...named(`${family} ${name}`, fields),
        ...fieldLines(`${family} ${name} (legacy)`, legacyFields),
      ]),
      ...fieldLines("world", describeWorld()),
      ...fieldLines("cluster", describeCluster()),
    ].map((line) => `yaml ${line}`),
    ...Array.from(TILE_CHARACTERS, (character) => `tile ${JSON.stringify(character)}`),
    ...features.flatMap(({ keys = [] }) => keys.map(([name, kind]) => `key ${name}: ${kind}`)),
    ...content.sources.builtIn.flatMap((file) => headingsOf(file).map(({ type, id }) => `built-in ${type} ${id}`)),
  ];
}

/** No feature defines this kind, so only the editors' schema describes it. */
function entityFields(): string[] {
  type Case = Record<"if" | "then", { properties: { type?: { enum?: string[] } } }>;
  const { allOf } = prototypesSchema(vocabulary()).items as { allOf: Case[] };
  return Object.keys(allOf.find((each) => each.if.properties.type?.enum?.includes("entity"))?.then.properties ?? {});
}

function fieldLines(path: string, fields: readonly FieldDescription[]): string[] {
  return fields.flatMap(({ name, value, required, default: fallback }) => {
    const at = `${path}.${name}${required ? "" : "?"}`;
    return [...spell(at, value), ...(fallback === undefined ? [] : [`${at} = ${JSON.stringify(fallback)}`])];
  });
}

function spell(path: string, value: ValueDescription): string[] {
  switch (value.type) {
    case "choice":
    case "flags":
      return value.choices.map((choice) => `${path}: ${JSON.stringify(choice)}`);
    case "key":
      return [`${path}: key`];
    case "id":
      return value.kinds.map((kind) => `${path}: id of ${kind}`);
    case "literal":
      return [`${path}: literal`, ...value.tags.map((tag) => `literal !type:${tag}`)];
    case "tag":
      return [`${path}: ${value.family}`];
    case "list":
      return spell(`${path}[]`, value.of);
    case "table":
      return spell(`${path}.*`, value.of);
    case "tuple":
      return value.items.flatMap((item, index) => spell(`${path}[${index}]`, item));
    case "mapping":
      return value.fields.length > 0 ? fieldLines(path, value.fields) : [`${path}: mapping`];
    case "variants":
      return value.options.flatMap((option) => spell(option.tag ? `${path}(${option.tag})` : path, option.value));
    default:
      return [`${path}: ${value.type}`];
  }
}
