import { didYouMean, suggest } from "@populace/core";
import { z } from "zod";
import { type Catalogue, type Declaration, warnOfUnread } from "./catalogue.js";
import type { Diagnostics, Location } from "./diagnostics.js";
import type { ComponentDefinition } from "./feature.js";
import { ENTITY, lineageOf, withHeirs } from "./inheritance.js";
import { INVALID, type Reading, refuse } from "./reading.js";
import { isRequired } from "./schema-anatomy.js";
import { read, readObject } from "./schema-reader.js";
import type { Steps } from "./steps.js";
import { choiceHint, nearMiss, quote } from "./wording.js";
import { textIn } from "./yaml-draft.js";
import {
  booleanOf,
  type Field,
  isEmpty,
  locate,
  mappingAt,
  report,
  reportFlaws,
  type Span,
  textOf,
  type YamlNode,
} from "./yaml-node.js";
import { secondTypes } from "./yaml-salvage.js";

export interface EntityPrototype {
  readonly id: string;
  readonly at: Location;
  readonly abstract: boolean;
  /** Canonical names, with the implied and the unknown ones. */
  readonly componentNames: ReadonlySet<string>;
  /** In the order in which features list their components, not the YAML's. */
  readonly components: readonly { readonly definition: ComponentDefinition; readonly fields: never }[];
}

/** One component as an entity and its ancestors write it, merged but not yet validated. */
interface Merged {
  /** Where a field that none of them gives is asked for. */
  readonly span: Span;
  readonly fields: Map<string, Field>;
}

const OWN_FIELDS = ["parent", "abstract", "components"];
const ABSTRACT = z.boolean().optional();
const COMPONENT_LIST = z.array(z.unknown());
const COMPONENT_ENTRY = z.looseObject({ type: z.string().min(1) });

export function isAbstract({ body }: Declaration): boolean {
  const node = body.fields.get("abstract")?.value;
  return node !== undefined && booleanOf(node) === true;
}

/** Resolves entities' inheritance and validates their components. */
export class EntityReader {
  private readonly bySpelling = new Map<string, ComponentDefinition>();
  private readonly definitions: readonly ComponentDefinition[];
  /** By unknown name. Hundreds of mobs list the same ones. */
  private readonly guesses = new Map<string, { readonly hint: string | undefined; readonly nearOurs: boolean }>();

  private readonly listedNames = new Set<string>();

  constructor(
    private readonly catalogue: Catalogue,
    definitions: readonly ComponentDefinition[],
  ) {
    // A later feature's component takes the place of an earlier one of its name.
    this.definitions = [...new Map(definitions.map((definition) => [definition.name, definition])).values()];
    for (const definition of this.definitions) {
      for (const spelling of [definition.name, ...(definition.aliases ?? [])])
        this.bySpelling.set(spelling, definition);
    }
  }

  /**
   * The entities that have a brain, their own or inherited. The rest are mostly another game's furniture, so only a
   * slip that may have cost one its brain is remarked on.
   */
  *withBrains(diagnostics: Diagnostics): Steps<Declaration[]> {
    const all = this.catalogue.all(ENTITY.type);
    const brains = [...this.bySpelling].filter(([, { brain }]) => brain).map(([spelling]) => spelling);
    const owners: Declaration[] = [];
    for (const entity of all) {
      yield;
      for (const [name, { key }] of entity.body.fields) {
        const meant = OWN_FIELDS.includes(name) ? undefined : nearMiss(name, OWN_FIELDS);
        if (meant)
          diagnostics.warn(locate(key), `unknown field ${quote(name)} in an entity`, `did you mean "${meant}"?`);
      }
      const list = entity.body.fields.get("components")?.value;
      // A lone mapping in place of the list is looked into too, so that it is reported rather than passed over.
      for (const entry of list?.kind === "list" ? list.items : [list]) {
        const node = typeOf(entry);
        const name = textOf(node);
        if (node === undefined || name === undefined) continue;
        this.listedNames.add(name);
        if (brains.includes(name) || secondTypes(entry, brains).length > 0) owners.push(entity);
        else if (!this.bySpelling.has(name) && nearMiss(name, brains)) this.warnUnknown(name, node, diagnostics);
      }
    }
    const found = withHeirs(owners, all);
    yield;
    for (const entity of all) if (!found.has(entity)) this.judgeUnread(entity, brains, diagnostics);
    return all.filter((entity) => found.has(entity));
  }

  /** Those that are defined, and after `withBrains` those that any entity lists. */
  componentNames(): string[] {
    return [...new Set([...this.bySpelling.keys(), ...this.listedNames])];
  }

  /** A component with a fault, or one of an abstract entity that lacks a field, is left out of `components`. */
  read(entity: Declaration, reading: Reading): EntityPrototype {
    const lineage = lineageOf(entity, this.catalogue, reading.diagnostics);
    const merged = new Map<string, Merged>();
    let whole = lineage.whole;
    for (const member of lineage.members) whole = this.merge(member, entity, merged, reading) && whole;
    // One body has one brain: the first that is listed, and so a child's before its parent's.
    for (const name of [...merged.keys()].filter((each) => this.bySpelling.get(each)?.brain).slice(1))
      merged.delete(name);
    for (const [name, { span }] of merged) {
      for (const implied of this.bySpelling.get(name)?.implies ?? []) {
        const canonical = this.bySpelling.get(implied)?.name ?? implied;
        if (!merged.has(canonical)) merged.set(canonical, { span, fields: new Map() });
      }
    }
    const abstract = isAbstract(entity);
    const options = { partial: abstract || !whole };
    const components = this.definitions.flatMap((definition) => {
      const written = merged.get(definition.name);
      if (written === undefined) return [];
      const node = mappingAt(written.span, withoutStrangers(definition, written.fields, reading.diagnostics));
      const fields = readObject(definition.fields, node, reading, `the ${definition.name} component`, options);
      return fields === INVALID ? [] : [{ definition, fields: fields as never }];
    });
    return { id: entity.id, at: entity.at, abstract, componentNames: new Set(merged.keys()), components };
  }

  /** A syntax error is let pass only in what is plainly another game's furniture. Using that is still an error. */
  private judgeUnread({ unread, body }: Declaration, brains: readonly string[], diagnostics: Diagnostics): void {
    if (unread === undefined) return;
    const list = body.fields.get("components")?.value;
    const names = list?.kind === "list" ? list.items.flatMap((entry) => textOf(typeOf(entry)) ?? []) : [];
    const text = textIn(unread.span);
    const isForeign = names.some((name) => !this.guess(name).nearOurs) && !brains.some((name) => text.includes(name));
    for (const flaw of unread.flaws) (isForeign ? warnOfUnread : report)(flaw, diagnostics);
  }

  /** Adds what a member of the lineage gives and no stronger one has. False if some of it could not be read. */
  private merge(member: Declaration, entity: Declaration, merged: Map<string, Merged>, reading: Reading): boolean {
    for (const flaw of member.unread?.flaws ?? []) report(flaw, reading.diagnostics);
    if (member.unread !== undefined) return false;
    reportFlaws(member.body, reading.diagnostics, (field) => field === "abstract");
    const abstract = member.body.fields.get("abstract")?.value;
    let whole = abstract === undefined || read(ABSTRACT, abstract, reading, '"abstract"') !== INVALID;
    const list = member.body.fields.get("components")?.value;
    if (list === undefined || isEmpty(list)) return whole;
    if (list.kind !== "list") return read(COMPONENT_LIST, list, reading, '"components"') !== INVALID;
    const listed = new Map<string, YamlNode>();
    for (const entry of list.items) {
      const node = typeOf(entry);
      const spelling = textOf(node);
      if (entry.kind !== "mapping" || node === undefined || spelling === undefined) {
        if (entry.kind === "mapping") read(COMPONENT_ENTRY, entry, reading, "a component");
        else refuse(entry, reading, "a component", `expected "type: ${textOf(entry) ?? "Name"}"`);
        whole = false;
        continue;
      }
      const definition = this.bySpelling.get(spelling);
      const name = definition?.name ?? spelling;
      const first = listed.get(name);
      if (definition !== undefined)
        reportFlaws(entry, reading.diagnostics, (field) => field === "type" || Object.hasOwn(definition.fields, field));
      else for (const flaw of secondTypes(entry, this.bySpelling.keys())) report(flaw, reading.diagnostics);
      if (definition === undefined) this.warnUnknown(name, node, reading.diagnostics);
      else if (first !== undefined) {
        const hint = `it is first listed on line ${locate(first).line}: put all its fields there`;
        reading.diagnostics.error(locate(node), `the ${name} component is listed twice`, hint);
      } else listed.set(name, node);
      // An abstract ancestor may leave a field to its heirs, so its lack is the heir's.
      const component = merged.get(name) ?? { span: isAbstract(member) ? entity.body : node, fields: new Map() };
      merged.set(name, component);
      for (const [field, written] of definition === undefined ? [] : entry.fields) {
        if (field !== "type" && !component.fields.has(field)) component.fields.set(field, written);
      }
    }
    return whole;
  }

  private warnUnknown(name: string, node: YamlNode, diagnostics: Diagnostics): void {
    const { hint, nearOurs } = this.guess(name);
    diagnostics.warnOf({ sort: "components", name, nearOurs }, locate(node), `unknown component ${quote(name)}`, hint);
  }

  private guess(name: string): { readonly hint: string | undefined; readonly nearOurs: boolean } {
    let guess = this.guesses.get(name);
    if (guess === undefined) {
      // A game's `Fixtures` is a component of its own, and no slip for our `Fixture`.
      const ours = [...this.bySpelling.keys()].filter((own) => `${own}s` !== name);
      guess = { hint: didYouMean(name, ours), nearOurs: nearMiss(name, ours) !== undefined };
      this.guesses.set(name, guess);
    }
    return guess;
  }
}

/** Warns of the fields that a game's component of the same name has and ours lacks, and gives the rest. */
function withoutStrangers(
  { name: component, fields: shape }: ComponentDefinition,
  written: ReadonlyMap<string, Field>,
  diagnostics: Diagnostics,
): ReadonlyMap<string, Field> {
  const ours = Object.keys(shape);
  const lacking = ours.filter((name) => !written.has(name) && isRequired(shape[name]));
  const kept = new Map(written);
  for (const [name, { key }] of written) {
    // A slip for a required field is reported as that field's lack.
    if (ours.includes(name) || suggest(name, lacking).length > 0) continue;
    const stranger = { sort: "fields of components", name: `${component}.${name}`, nearOurs: !!nearMiss(name, ours) };
    const message = `unknown field ${quote(name)} in the ${component} component`;
    diagnostics.warnOf(stranger, locate(key), message, choiceHint(name, ours) ?? "it takes no fields");
    kept.delete(name);
  }
  return kept;
}

function typeOf(entry: YamlNode | undefined): YamlNode | undefined {
  return entry?.kind === "mapping" ? entry.fields.get("type")?.value : undefined;
}
