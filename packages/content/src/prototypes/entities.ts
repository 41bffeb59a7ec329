import { z } from "zod";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { nearMiss } from "../diagnostics/near-miss.js";
import { quote } from "../diagnostics/wording.js";
import { INVALID, type Reading, refuse } from "../schema/reading.js";
import { read, readObject } from "../schema/schema-reader.js";
import { predatesDefinition } from "../schema/stored-names.js";
import type { Steps } from "../steps.js";
import { textIn } from "../yaml/draft.js";
import {
  booleanOf,
  isEmpty,
  locate,
  type MappingNode,
  mappingAt,
  report,
  reportFlaws,
  type Span,
  textOf,
  type YamlNode,
} from "../yaml/node.js";
import { secondTypes } from "../yaml/salvage.js";
import { type Catalogue, type Declaration, ENTITY_OWN_FIELDS, warnOfUnread } from "./catalogue.js";
import type { ComponentDefinition, EntityPrototype } from "./component.js";
import { inheritFields, type Listing } from "./component-fields.js";
import { ENTITY, lineageOf, withHeirs } from "./inheritance.js";
import { UnknownComponents } from "./unknown-components.js";

/** The components that an entity and its ancestors list, not yet validated. */
interface Listed {
  /** By name, each with the place where a field that none of them gives is asked for. */
  readonly spans: Map<string, Span>;
  readonly listings: Listing[];
}

/** Which entities are validated before they are used. */
export interface Survey {
  /** Those that have a brain, their own or inherited. */
  readonly withBrains: Declaration[];
  /** The rest, less another game's furniture. Only their typos are reported before they are used. */
  readonly others: Declaration[];
}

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
  private readonly unknown: UnknownComponents;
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
    this.unknown = new UnknownComponents(this.bySpelling);
  }

  /** Looks over all entities, which must be done before any is read. `others` are the prototypes of other types. */
  *survey(others: readonly Declaration[], diagnostics: Diagnostics): Steps<Survey> {
    for (const { body } of others) this.unknown.addAskedFor(body);
    const all = this.catalogue.all(ENTITY.type);
    const brains = [...this.bySpelling].filter(([, { brain }]) => brain).map(([spelling]) => spelling);
    for (const entity of all) {
      yield;
      for (const [name, { key }] of entity.body.fields) {
        const meant = ENTITY_OWN_FIELDS.includes(name) ? undefined : nearMiss(name, ENTITY_OWN_FIELDS);
        if (meant)
          diagnostics.typo(name, locate(key), `unknown field ${quote(name)} in an entity`, `did you mean "${meant}"?`);
      }
      for (const { name, entry } of componentsOf(entity)) {
        this.listedNames.add(name);
        this.unknown.add(name, entry);
      }
    }
    const owners: Declaration[] = [];
    const foreign: Declaration[] = [];
    for (const entity of all) {
      yield;
      const components = componentsOf(entity);
      for (const { name, node, entry } of components) {
        if (brains.includes(name) || secondTypes(entry, brains).length > 0) owners.push(entity);
        // Even in furniture, since it may have cost a mob its brain.
        else if (brains.includes(this.unknown.meantBy(name) ?? "")) this.unknown.report(name, node, diagnostics);
      }
      if (this.unknown.areMany && components.some(({ name }) => this.unknown.isForeign(name))) foreign.push(entity);
    }
    const [found, furniture] = [withHeirs(owners, all), withHeirs(foreign, all)];
    yield;
    const rest = all.filter((entity) => !found.has(entity));
    for (const entity of rest) this.judgeUnread(entity, brains, diagnostics);
    return {
      withBrains: all.filter((entity) => found.has(entity)),
      others: rest.filter(
        (entity) => !furniture.has(entity) && (!this.unknown.areMany || componentsOf(entity).length > 0),
      ),
    };
  }

  /** Those that are defined, and after `survey` those that any entity lists. */
  componentNames(): string[] {
    return [...new Set([...this.bySpelling.keys(), ...this.listedNames])];
  }

  /** A component with a fault, or one of an abstract entity that lacks a field, is left out of `components`. */
  read(entity: Declaration, reading: Reading): EntityPrototype {
    const lineage = lineageOf(entity, this.catalogue, reading.diagnostics);
    const listed: Listed = { spans: new Map(), listings: [] };
    const { spans } = listed;
    let whole = lineage.whole;
    for (const [rank, member] of lineage.members.entries())
      whole = this.list(member, rank, entity, listed, reading) && whole;
    // One body has one brain: the first that is listed, and so a child's before its parent's.
    for (const name of [...spans.keys()].filter((each) => this.bySpelling.get(each)?.brain).slice(1))
      spans.delete(name);
    for (const [name, span] of spans) {
      for (const implied of this.bySpelling.get(name)?.implies ?? []) {
        const canonical = this.bySpelling.get(implied)?.name ?? implied;
        if (!spans.has(canonical)) spans.set(canonical, span);
      }
    }
    const inherited = inheritFields(listed.listings.filter(({ definition }) => spans.has(definition.name)));
    const abstract = isAbstract(entity);
    const options = { partial: abstract || !whole };
    const components = this.definitions.flatMap((definition) => {
      const span = spans.get(definition.name);
      if (span === undefined) return [];
      const written = inherited.get(definition.name) ?? new Map();
      const node = mappingAt(span, this.unknown.knownFields(definition, written, reading.diagnostics));
      if (!options.partial && predatesDefinition(definition.fields, node, reading)) return [];
      const fields = readObject(definition.fields, node, reading, `the ${definition.name} component`, options);
      return fields === INVALID ? [] : [{ definition, fields: fields as never }];
    });
    return { id: entity.id, at: entity.at, abstract, componentNames: new Set(spans.keys()), components };
  }

  /** A syntax error is let pass only in what is plainly another game's furniture. Using that is still an error. */
  private judgeUnread(entity: Declaration, brains: readonly string[], diagnostics: Diagnostics): void {
    const { unread } = entity;
    if (unread === undefined) return;
    const text = textIn(unread.span);
    const isForeign =
      unread.span.source.storedBy !== undefined ||
      (componentsOf(entity).some(({ name }) => this.unknown.isForeign(name)) &&
        !brains.some((name) => text.includes(name)));
    for (const flaw of unread.flaws) (isForeign ? warnOfUnread : report)(flaw, diagnostics);
  }

  /** Adds the components that a member of the lineage lists. False if some of it could not be read. */
  private list(member: Declaration, rank: number, entity: Declaration, all: Listed, reading: Reading): boolean {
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
      if (definition === undefined) this.unknown.report(name, node, reading.diagnostics);
      else if (first !== undefined) {
        const hint = `it is first listed on line ${locate(first).line}: put all its fields there`;
        reading.diagnostics.error(locate(node), `the ${name} component is listed twice`, hint);
      } else listed.set(name, node);
      // An abstract ancestor may leave a field to its heirs, so its lack is the heir's.
      if (!all.spans.has(name)) all.spans.set(name, isAbstract(member) ? entity.body : node);
      if (definition !== undefined) all.listings.push({ definition, entry, rank });
    }
    return whole;
  }
}

/** Those of its own that have a name. A lone mapping in place of the list counts, so that it is not passed over. */
function componentsOf({ body }: Declaration): { name: string; node: YamlNode; entry: MappingNode }[] {
  const list = body.fields.get("components")?.value;
  return (list?.kind === "list" ? list.items : [list]).flatMap((entry) => {
    const node = typeOf(entry);
    const name = textOf(node);
    return entry?.kind === "mapping" && node !== undefined && name !== undefined ? { name, node, entry } : [];
  });
}

function typeOf(entry: YamlNode | undefined): YamlNode | undefined {
  return entry?.kind === "mapping" ? entry.fields.get("type")?.value : undefined;
}
