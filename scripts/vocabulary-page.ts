import type { FieldDescription, TagDescription, TypeDescription, Vocabulary } from "@populace/content";

const OPENING = `# Vocabulary

<!-- Made from the definitions by \`npm run docs\`. Change their summaries and descriptions, not this page. -->

All that [behaviour files](behaviour.md) can name. Write a tag as \`!type:Name\`. In the tables, \`*\` marks a required field,
and \`=\` gives a default. Units are metres and seconds. Life states are in the order \`Alive\`, \`Critical\`, \`Dead\`.`;

/** By family: the heading of its table, that of the last column, and what holds for all its tags. */
const FAMILIES: Readonly<Record<string, readonly [heading: string, verb: string, note?: string]>> = {
  operator: ["Operators", "Does", "One that is *invalid* is refused in planning, so that another branch is tried."],
  precondition: [
    "Preconditions",
    "True when",
    "One that reads an absent key is false, `KeyNotExistsPrecondition` apart.",
  ],
  service: ["Services", "Does"],
  query: ["Queries", "Does"],
  consideration: ["Considerations", "Measures"],
  curve: ["Curves", "Gives", "A result is clamped to between 0 and 1, and is 0 where the curve is undefined."],
  measure: [
    "Measures",
    "Gives",
    "For [formulas](formulas.md). Each takes the keys shown, in that order. A distance or a time that does not exist is 1,000,000.",
  ],
  finder: ["Finders", "Offers", "These give [a planner action](subgoals.md#targets) its targets."],
};

const CLOSING = `## Adding your own

A tag that nothing defines can be given [a stand-in](checking.md#stand-ins) in YAML. A game can
[define real ones](library.md#definitions), or have [its host carry them out](sidecar.md#remote-operators).`;

const parameterName = (name: string): string => name[0].toUpperCase() + name.slice(1).replace(/Key$/, "");
const code = (text: unknown): string => `\`${text}\``;

function shown(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function signature({ name, required, default: fallback, value }: FieldDescription): string {
  const isEmpty = fallback === undefined || ["[]", "{}", ""].includes(shown(fallback));
  const others = value.type === "choice" ? value.choices.filter((choice) => choice !== fallback) : [];
  const choices = others.length > 0 ? ` (${isEmpty ? "" : "or "}${others.join(", ")})` : "";
  return `${code(name)}${required ? "*" : isEmpty ? "" : `=${shown(fallback)}`}${choices}`;
}

function notesOn(fields: readonly FieldDescription[]): string[] {
  return fields.flatMap(({ name, text }) => (text ? `${code(name)}: ${text}` : []));
}

function row(name: string, fields: readonly FieldDescription[], sentences: readonly string[]): string {
  const said = [sentences.join(" "), ...notesOn(fields)].join("<br>");
  return `| ${[code(name), fields.map(signature).join(", "), said].map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

function table(verb: string, rows: readonly string[]): string {
  return [`| Name | Fields | ${verb} |`, "|---|---|---|", ...rows].join("\n");
}

function familySection(family: string, tags: readonly TagDescription[]): string[] {
  const [heading, verb, note] = FAMILIES[family] ?? [family, "Does"];
  const has = ({ fields }: TagDescription, name: string): boolean => fields.some((field) => field.name === name);
  const shared = tags.length > 1 ? tags[0].fields.filter(({ name }) => tags.every((tag) => has(tag, name))) : [];
  const rows = tags.map(({ name, fields, legacyFields, text }) => {
    if (family === "measure")
      return `| ${code(name)} | ${fields.map((field) => parameterName(field.name)).join(", ")} | ${text} |`;
    const own = fields.filter((field) => !shared.some((other) => other.name === field.name));
    const legacy = legacyFields.length > 0 ? [`In the legacy dialect, ${legacyFields.map(signature).join(", ")}.`] : [];
    return row(name, own, [text, ...legacy]);
  });
  const remarks = [
    note ?? [],
    shared.map((field) => `Each also takes ${signature(field)}. ${field.text ?? ""}`.trim()),
  ].flat();
  return [`## ${heading}`, ...remarks, table(verb, rows)];
}

function typeRow({ name, aliases, text, fields }: TypeDescription, implies: readonly string[] = []): string {
  const also = (lead: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`${lead} ${names.map(code).join(" and ")}.`] : [];
  return row(name, fields, [text, ...also("Also spelt", aliases), ...also("Brings", implies)]);
}

/** The text of docs/vocabulary.md. */
export function vocabularyPage({ kinds, tags, components, events = [] }: Vocabulary): string {
  const families = new Set([...Object.keys(FAMILIES), ...tags.map(({ family }) => family)]);
  const blocks = [
    OPENING,
    ...[...families].flatMap((family) =>
      familySection(
        family,
        tags.filter((tag) => tag.family === family),
      ),
    ),
    "## Components",
    table(
      "Is",
      components.map((component) => typeRow(component, component.implies)),
    ),
    "## Prototypes",
    "Each has a `type` and an `id`. For `entity`, see [entities and inheritance](behaviour.md#entities-and-inheritance).",
    table(
      "Is",
      kinds.map((kind) => typeRow(kind)),
    ),
    "## Events",
    "What [traces, tests and clients](worlds.md#events) hear of. *It* is the entity that the event happened to.",
    table(
      "When",
      events.map(({ name, fields, text }) => `| ${code(name)} | ${fields.map(code).join(", ")} | ${text} |`),
    ),
    CLOSING,
  ];
  return `${blocks.join("\n\n")}\n`;
}
