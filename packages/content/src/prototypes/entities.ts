import { z } from "zod";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { locate, type Span, textIn } from "../diagnostics/locations.js";
import { nearMiss } from "../diagnostics/near-miss.js";
import { quote } from "../diagnostics/wording.js";
import { INVALID, type Reading, refuse } from "../schema/reading.js";
import { predatesDefinition, read, readObject } from "../schema/schema-reader.js";
import type { Steps } from "../steps.js";
import {
  booleanOf,
  isEmpty,
  type MappingNode,
  mappingAt,
  oneOrMany,
  reportFlaws,
  textOf,
  valueAt,
  type YamlNode,
} from "../yaml/node.js";
import { secondTypes } from "../yaml/salvage.js";
import { type Catalogue, type Declaration, ENTITY, ENTITY_OWN_FIELDS, warnOfUnparsed } from "./catalogue.js";
import type { ComponentDefinition, EntityPrototype } from "./component.js";
import { inheritFields, type Listing } from "./component-fields.js";
import { lineageOf, withDescendants } from "./inheritance.js";
import { UnknownComponents } from "./unknown-components.js";

/** The components that an entity and its ancestors list, not yet validated. */
interface Listed {
  /** By name: where to report a required field that none of them gives. */
  readonly spans: Map<string, Span>;
  readonly listings: Listing[];
}

const ABSTRACT = z.boolean().optional();
const COMPONENT_LIST = z.array(z.unknown());
const COMPONENT_ENTRY = z.looseObject({ type: z.string().min(1) });

export function isAbstract({ body }: Declaration): boolean {
  const node = valueAt(body, "abstract");
  return node !== undefined && booleanOf(node) === true;
}

/** Resolves entities' inheritance and validates their components. */
export class EntityReader {
  private readonly bySpelling = new Map<string, ComponentDefinition>();
  private readonly unknown: UnknownComponents;
  private readonly listedNames = new Set<string>();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly definitions: readonly ComponentDefinition[],
  ) {
    for (const definition of this.definitions) {
      for (const spelling of [definition.name, ...(definition.aliases ?? [])])
        this.bySpelling.set(spelling, definition);
    }
    this.unknown = new UnknownComponents(this.bySpelling);
  }

  /**
   * Must run before any entity is read. Returns the entities that have a brain, their own or inherited, which are
   * validated at load, and the others that are not another game's props, which are checked for typos at load. Those in
   * `strict` have a component that no other game has, so all their faults are reported.
   */
  *scan(
    behaviours: readonly Declaration[],
    diagnostics: Diagnostics,
  ): Steps<{ withBrains: Declaration[]; others: Declaration[]; strict: ReadonlySet<Declaration> }> {
    for (const { body } of behaviours) this.unknown.addAskedFor(body);
    const all = this.catalogue.all(ENTITY.type);
    const brains = [...this.bySpelling].filter(([, { brain }]) => brain).map(([spelling]) => spelling);
    for (const entity of all) {
      yield;
      for (const [name, { key }] of entity.body.fields) {
        const meant = ENTITY_OWN_FIELDS.includes(name) ? undefined : nearMiss(name, ENTITY_OWN_FIELDS);
        if (meant) diagnostics.typo(name, key, `unknown field ${quote(name)} in an entity`, `did you mean "${meant}"?`);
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
        // Reported even in another game's props, since the typo may have left a mob without its brain.
        else if (brains.includes(this.unknown.meantBy(name) ?? "")) this.unknown.report(name, node, diagnostics);
      }
      if (this.unknown.areMany && components.some(({ name }) => this.unknown.isForeign(name))) foreign.push(entity);
    }
    const [found, props] = [withDescendants(owners, all), withDescendants(foreign, all)];
    yield;
    const rest = all.filter((entity) => !found.has(entity));
    for (const entity of rest) this.reportSyntaxErrors(entity, brains, diagnostics);
    const isOurs = (entity: Declaration) =>
      !props.has(entity) && (!this.unknown.areMany || componentsOf(entity).length > 0);
    const strict = withDescendants(
      all.filter((entity) => componentsOf(entity).some(({ name }) => this.bySpelling.get(name)?.isStrict)),
      all,
    );
    const others = rest.filter((entity) => strict.has(entity) || isOurs(entity));
    return { withBrains: all.filter((entity) => found.has(entity)), others, strict };
  }

  /** The components that are defined, and after `scan` also those that any entity lists. */
  componentNames(): string[] {
    return [...new Set([...this.bySpelling.keys(), ...this.listedNames])];
  }

  /** A component with a fault, or one of an abstract entity that lacks a field, is left out of `components`. */
  read(entity: Declaration, reading: Reading): EntityPrototype {
    const lineage = lineageOf(entity, this.catalogue, reading.diagnostics);
    const listed: Listed = { spans: new Map(), listings: [] };
    const { spans } = listed;
    let isComplete = lineage.isComplete;
    for (const [rank, member] of lineage.members.entries())
      isComplete = this.list(member, rank, entity, listed, reading) && isComplete;
    // An entity keeps only the first brain that is listed, so a child's replaces its parent's.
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
    const options = { partial: abstract || !isComplete };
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

  /** A syntax error is only a warning in what is plainly another game's prop. Spawning that prop is still an error. */
  private reportSyntaxErrors(entity: Declaration, brains: readonly string[], diagnostics: Diagnostics): void {
    const { unparsed } = entity;
    if (unparsed === undefined) return;
    const text = textIn(unparsed.span);
    const isForeign =
      unparsed.span.source.storedBy !== undefined ||
      (componentsOf(entity).some(({ name }) => this.unknown.isForeign(name)) &&
        !brains.some((name) => text.includes(name)));
    if (isForeign) warnOfUnparsed(unparsed, diagnostics);
    else diagnostics.report(unparsed.flaws);
  }

  /** Adds the components that a member of the lineage lists. False if some of it could not be read. */
  private list(member: Declaration, rank: number, entity: Declaration, all: Listed, reading: Reading): boolean {
    reading.diagnostics.report(member.unparsed?.flaws);
    if (member.unparsed !== undefined) return false;
    reportFlaws(member.body, reading.diagnostics, (field) => field === "abstract");
    const abstract = valueAt(member.body, "abstract");
    let isComplete = abstract === undefined || read(ABSTRACT, abstract, reading, '"abstract"') !== INVALID;
    const list = valueAt(member.body, "components");
    if (list === undefined || isEmpty(list)) return isComplete;
    if (list.kind !== "list") return read(COMPONENT_LIST, list, reading, '"components"') !== INVALID;
    const listed = new Map<string, YamlNode>();
    for (const entry of list.items) {
      const node = valueAt(entry, "type");
      const spelling = textOf(node);
      if (entry.kind !== "mapping" || node === undefined || spelling === undefined) {
        if (entry.kind === "mapping") read(COMPONENT_ENTRY, entry, reading, "a component");
        else refuse(entry, reading, "a component", `expected "type: ${textOf(entry) ?? "Name"}"`);
        isComplete = false;
        continue;
      }
      const definition = this.bySpelling.get(spelling);
      const name = definition?.name ?? spelling;
      const first = listed.get(name);
      if (definition !== undefined)
        reportFlaws(entry, reading.diagnostics, (field) => field === "type" || Object.hasOwn(definition.fields, field));
      else reading.diagnostics.report(secondTypes(entry, this.bySpelling.keys()));
      if (definition === undefined) this.unknown.report(name, node, reading.diagnostics);
      else if (first !== undefined) {
        const hint = `it is first listed on line ${locate(first).line}: put all its fields there`;
        reading.diagnostics.error(node, `the ${name} component is listed twice`, hint);
      } else listed.set(name, node);
      // An abstract ancestor may leave a required field to its descendants, so a missing one is reported at the entity.
      if (!all.spans.has(name)) all.spans.set(name, isAbstract(member) ? entity.body : node);
      if (definition !== undefined) all.listings.push({ definition, entry, rank });
    }
    return isComplete;
  }
}

/** The named components that the entity itself lists. A mapping in place of the list counts as one component. */
function componentsOf({ body }: Declaration): { name: string; node: YamlNode; entry: MappingNode }[] {
  return oneOrMany(valueAt(body, "components")).flatMap((entry) => {
    const node = valueAt(entry, "type");
    const name = textOf(node);
    return entry.kind === "mapping" && node !== undefined && name !== undefined ? { name, node, entry } : [];
  });
}
