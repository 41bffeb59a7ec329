import { didYouMean } from "@populace/core";
import { isCluster, isLonePrototype, isWorld } from "../classify.js";
import { getOrInsert } from "../collections.js";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { compareLocations, compareText, type Location, locate, place, textIn } from "../diagnostics/locations.js";
import { nearMiss } from "../diagnostics/near-miss.js";
import { alternatives, quote, typoHint, withArticle } from "../diagnostics/wording.js";
import { shapeOf } from "../schema/introspection.js";
import type { Steps } from "../steps.js";
import {
  isEmpty,
  type MappingNode,
  mappingAt,
  reportFlaws,
  shown,
  textOf,
  valueAt,
  type YamlNode,
} from "../yaml/node.js";
import { salvage, secondTypes, typesIn } from "../yaml/salvage.js";
import type { Unparsed, YamlFile } from "../yaml/yaml-file.js";
import type { PrototypeKind } from "./content.js";
import { UnknownNames } from "./unknown-names.js";
import { variantsOf } from "./variants.js";

export type KindName = Pick<PrototypeKind, "type" | "aliases" | "noun"> & Partial<Pick<PrototypeKind, "schema">>;

/** A prototype as written, not yet validated. */
export interface Declaration {
  readonly type: string;
  readonly id: string;
  readonly at: Location;
  /** Its fields other than `type` and `id`. The node has the position of the id. */
  readonly body: MappingNode;
  /** Set for an entity with a syntax error. Its `body` then has only what `salvage` could recover. */
  readonly unparsed?: Unparsed;
}

export const ENTITY: KindName = { type: "entity", noun: "entity" };

/** The fields of an entity that we read, besides `type` and `id`. */
export const ENTITY_OWN_FIELDS = ["parent", "abstract", "components"];
const IDENTITY = ["type", "id", "parent", "components"];
const ID_IN_TEXT = /\bid:[ \t]*["']?([^\s"',}#]+)/g;

/** The declared prototypes, by kind and id. An invalid one is still listed, so references to it give no second error. */
export class Catalogue {
  /** Duplicates, and those without an id: never used, but read for their other errors. */
  readonly rejected: Declaration[] = [];
  /** Whether a layer has an id of the first, the built-in one: to replace that prototype, or for another kind. */
  reusesIds = false;
  private firstIds: ReadonlySet<string> | undefined;
  private readonly kinds = new Map<string, KindName>();
  private readonly declared = new Map<string, Map<string, Declaration>>();
  /** Ids of broken entries whose kind is unknown. A reference to one is not reported, since the entry already was. */
  private readonly brokenIds = new Set<string>();
  /** Broken text that may hold more such ids. It can be huge, so it is searched only when a look-up fails. */
  private readonly unsearchedText: Unparsed[] = [];
  /** Hints for ids whose prototype has a misspelt type. */
  private readonly wrongTypeHints = new Map<string, string>();
  /** Cached by message: a suggestion compares against every id, and hundreds of children may name one missing parent. */
  private readonly hints = new Map<string, { readonly hint: string; readonly isTypo: boolean }>();
  /** The fields that each spelling of a type takes. */
  private readonly fields = new Map<string, readonly string[]>();
  private readonly unknownTypes = new UnknownNames();
  /** The entries whose type is a near miss of one of ours. */
  private readonly typeNearMisses: { readonly type: string; readonly id: string | undefined; readonly at: Location }[] =
    [];

  constructor(
    kinds: readonly KindName[],
    private readonly diagnostics: Diagnostics,
  ) {
    for (const kind of kinds) {
      this.declared.set(kind.type, new Map());
      for (const spelling of [kind.type, ...(kind.aliases ?? [])]) {
        this.kinds.set(spelling, kind);
        this.fields.set(spelling, kind.schema ? Object.keys(shapeOf(kind.schema) ?? {}) : ENTITY_OWN_FIELDS);
      }
    }
  }

  /** Adds a layer of files. Its prototypes replace those of earlier layers, but may not share an id with each other. */
  *addLayer(files: readonly YamlFile[]): Steps<void> {
    const declarations: Declaration[] = [];
    for (const { documents, unparsed, encoding } of files) {
      yield;
      this.diagnostics.include(encoding);
      const entries = documents.flatMap((top) => this.entriesOf(top, unparsed.length > 0)).flatMap(variantsOf);
      const found = [
        ...entries.map((entry) => this.declare(entry)),
        ...unparsed.map((text) => this.declareUnparsed(text)),
      ];
      for (const declaration of found) if (declaration) declarations.push(declaration);
    }
    this.reusesIds ||= declarations.some(({ id }) => this.firstIds?.has(id));
    this.firstIds ??= new Set(declarations.map(({ id }) => id));
    const layer = new Set<Declaration>();
    for (const declaration of declarations.sort((a, b) => compareLocations(a.at, b.at))) {
      yield;
      const { type, id, at } = declaration;
      const first = this.find(type, id);
      if (first !== undefined && layer.has(first)) {
        const message = `the ${this.noun(type)} ${quote(id)} is defined twice: here and at ${place(first.at)}`;
        this.diagnostics.error(at, message, "rename or remove one of them");
        this.rejected.push(declaration);
        this.diagnostics.report(declaration.unparsed?.flaws);
      } else {
        layer.add(declaration);
        this.declared.get(type)?.set(id, declaration);
      }
    }
  }

  /** Call this after the last layer: whether a type is a typo or another game's depends on all the files. */
  reportMisspeltTypes(): void {
    for (const { type, id, at } of this.typeNearMisses) {
      const meant = this.unknownTypes.meantBy(type);
      if (meant === undefined) continue;
      this.diagnostics.typo(type, at, `unknown prototype type ${quote(type)}`, typoHint(meant));
      if (id !== undefined) this.wrongTypeHints.set(id, `the one at ${place(at)} has the unknown type ${quote(type)}`);
    }
  }

  find(type: string, id: string): Declaration | undefined {
    return this.ofKind(type)?.get(id);
  }

  /** Sorted by id, so that nothing depends on the order of files. */
  all(type: string): Declaration[] {
    return [...(this.ofKind(type)?.values() ?? [])].sort((a, b) => compareText(a.id, b.id));
  }

  noun(type: string): string {
    return this.kinds.get(type)?.noun ?? type;
  }

  reportUnknown(types: readonly string[], id: string, at: Location, to: Diagnostics, weak = false): void {
    for (const { span } of this.unsearchedText.splice(0)) {
      for (const [, name] of textIn(span).matchAll(ID_IN_TEXT)) this.brokenIds.add(name.normalize());
    }
    if (this.brokenIds.has(id)) return;
    const message = `no ${alternatives([...new Set(types.map((type) => this.noun(type)))])} is called ${quote(id)}`;
    const known = (): string[] => types.flatMap((type) => [...(this.ofKind(type)?.keys() ?? [])]);
    const { hint, isTypo } = getOrInsert(this.hints, message, () => ({
      hint: this.hintFor(id, known()),
      isTypo: nearMiss(id, known()) !== undefined,
    }));
    if (!isTypo) to[weak ? "warn" : "error"](at, message, hint);
    else if (weak) to.typo(id, at, message, `${hint} If not, define it`);
    else to.misspelt(at, message, hint);
  }

  private hintFor(id: string, known: readonly string[]): string {
    const likely = this.wrongTypeHints.get(id) ?? didYouMean(id, known);
    if (likely !== undefined) return likely;
    const other = [...this.declared.keys()].find((type) => this.find(type, id) !== undefined);
    return other ? `${quote(id)} is ${withArticle(this.noun(other))}` : "define it, or load the file that does";
  }

  private ofKind(type: string): Map<string, Declaration> | undefined {
    return this.declared.get(this.kinds.get(type)?.type ?? type);
  }

  private entriesOf(top: YamlNode, damaged: boolean): readonly YamlNode[] {
    const entries = top.kind === "list" ? top.items.filter((item) => !isEmpty(item)) : [];
    if (top.kind === "list" && (damaged || !entries.every(isOtherData) || entries.length === 0)) return entries;
    const hint = 'a prototype file is a list, whose entries start with "- type:"';
    if (isLonePrototype(top)) {
      this.diagnostics.error(top, "this prototype is not in a list", hint);
      return [top];
    }
    // A world often lies in the same folder as its prototypes.
    if (!isWorld(top) && !isCluster(top))
      this.diagnostics.warn(top, "this is not a list of prototypes, and is passed over", hint);
    return [];
  }

  /** A syntax error is only a warning in another game's prototype. For an entity, `EntityReader` decides that later. */
  private declareUnparsed(unparsed: Unparsed): Declaration | undefined {
    const entry = unparsed.isEntry ? salvage(unparsed.span) : undefined;
    const [type, id] = ["type", "id"].map((name) => valueAt(entry, name));
    // An entry that is indented too far becomes part of the one above it, so every `type` in the text counts.
    const ours = entry ? typesIn(textIn(unparsed.span)).filter((name) => this.kinds.has(name)) : [];
    const isTypo = !unparsed.span.source.storedBy && nearMiss(textOf(type) ?? "", [...this.kinds.keys()]) !== undefined;
    if (type !== undefined && ours.length === 0 && !isTypo) return warnOfUnparsed(unparsed, this.diagnostics);
    if (entry && id?.kind === "scalar" && textOf(type) === ENTITY.type && ours.length === 1) {
      return { type: ENTITY.type, id: id.text, at: locate(id), body: mappingAt(id, entry.fields), unparsed };
    }
    this.unsearchedText.push(unparsed);
    return this.diagnostics.report(unparsed.flaws);
  }

  private declare(entry: YamlNode): Declaration | undefined {
    if (entry.kind !== "mapping")
      return this.diagnostics.error(
        entry,
        `a prototype cannot be ${shown(entry)}`,
        'expected the fields "type" and "id"',
      );
    const [typeNode, idNode] = [valueAt(entry, "type"), valueAt(entry, "id")];
    const [type, id] = [textOf(typeNode), textOf(idNode)];
    if (typeNode === undefined || type === undefined) {
      this.reportMissing(entry, "type", "a prototype", alternatives([...this.declared.keys()].map(quote)));
      if (id !== undefined) this.brokenIds.add(id);
      return undefined;
    }
    const kind = this.kinds.get(type);
    // An entity's flaws are reported when it is used, except those that could hide its id or its brain.
    let flaws = kind === undefined ? secondTypes(entry, this.kinds.keys()) : [];
    if (kind?.type === ENTITY.type) flaws = entry.flaws?.filter(({ field = "" }) => IDENTITY.includes(field)) ?? [];
    else if (kind !== undefined) reportFlaws(entry, this.diagnostics);
    this.diagnostics.report(flaws);
    if (kind === undefined) {
      const { near } = this.unknownTypes.addType(type, entry, this.fields);
      if (near !== undefined) this.typeNearMisses.push({ type, id, at: locate(typeNode) });
      return undefined;
    }
    const fields = new Map(entry.fields);
    fields.delete("type");
    fields.delete("id");
    const body = mappingAt(idNode ?? entry, fields, entry.flaws);
    if (id !== undefined) return { type: kind.type, id, at: locate(body), body };
    const misspelt = this.reportMissing(entry, "id", withArticle(kind.noun), "a name");
    if (misspelt !== undefined) {
      this.brokenIds.add(textOf(fields.get(misspelt)?.value) ?? "");
      fields.delete(misspelt);
    }
    this.rejected.push({ type: kind.type, id: "", at: locate(body), body });
    return undefined;
  }

  /** Reports a missing or invalid `type` or `id`. Returns the name of a field that is probably a typo for it. */
  private reportMissing(entry: MappingNode, name: string, label: string, expected: string): string | undefined {
    const given = valueAt(entry, name);
    if (given !== undefined)
      return this.diagnostics.error(given, `"${name}" cannot be ${shown(given)}`, `expected ${expected}`);
    const typo = [...entry.fields.values()].find(({ key }) => nearMiss(key.text, [name]))?.key;
    const hint = typo ? `did you mean "${name}" instead of ${quote(typo.text)}?` : `expected ${expected}`;
    this.diagnostics.error(typo ?? entry, `${label} needs the field "${name}"`, hint);
    return typo?.text;
  }
}

/** For syntax errors that hide nothing of ours. The cause goes in the hint, so that equal warnings merge. */
export function warnOfUnparsed({ flaws }: Unparsed, diagnostics: Diagnostics): undefined {
  for (const { at, message } of flaws)
    diagnostics.warn(at, "a prototype that concerns no NPC cannot be read, and is passed over", message);
}

/** An entry of some other tool's list: nothing in it looks like a prototype's fields. */
function isOtherData(entry: YamlNode): boolean {
  if (entry.kind !== "mapping") return !/type/i.test(textIn(entry));
  return !entry.fields.has("type") && ![...entry.fields.keys()].some((name) => nearMiss(name, ["type", "id"]));
}
