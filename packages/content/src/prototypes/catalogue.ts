import { didYouMean } from "@populace/core";
import { isCluster, isLonePrototype, isWorld } from "../classify.js";
import { compareLocations, compareText, type Diagnostics, type Location, place } from "../diagnostics/diagnostics.js";
import { nearMiss } from "../diagnostics/near-miss.js";
import { alternatives, quote, typoHint, withArticle } from "../diagnostics/wording.js";
import { shapeOf } from "../schema/schema-anatomy.js";
import type { Steps } from "../steps.js";
import { textIn } from "../yaml/draft.js";
import {
  type Flaw,
  isEmpty,
  locate,
  type MappingNode,
  mappingAt,
  report,
  reportFlaws,
  shown,
  textOf,
  type YamlNode,
} from "../yaml/node.js";
import { salvage, secondTypes, typesIn } from "../yaml/salvage.js";
import type { Unread, YamlFile } from "../yaml/yaml-file.js";
import type { PrototypeKind } from "./content.js";
import { UnknownNames } from "./unknown-names.js";
import { variantsOf } from "./variants.js";

export type KindName = Pick<PrototypeKind, "type" | "aliases" | "noun"> & Partial<Pick<PrototypeKind, "schema">>;

/** A prototype as written, not yet validated. */
export interface Declaration {
  readonly type: string;
  readonly id: string;
  readonly at: Location;
  /** Its fields but `type` and `id`, standing where its id does. */
  readonly body: MappingNode;
  /** Set for an entity with a syntax error, whose `body` has only what its lines tell. */
  readonly unread?: Unread;
}

export const ENTITY: KindName = { type: "entity", noun: "entity" };

/** The fields of an entity that we read, besides `type` and `id`. */
export const ENTITY_OWN_FIELDS = ["parent", "abstract", "components"];
const IDENTITY = ["type", "id", "parent", "components"];
const ID_IN_TEXT = /\bid:[ \t]*["']?([^\s"',}#]+)/g;

/** Which prototypes exist, by kind and id. Existing is apart from being valid, so that one fault gives one error. */
export class Catalogue {
  /** Duplicates, and those without an id: never used, but read for their other errors. */
  readonly rejected: Declaration[] = [];
  private readonly kinds = new Map<string, KindName>();
  private readonly declared = new Map<string, Map<string, Declaration>>();
  /** Ids of what could not be read far enough to tell its kind. Its own error stands for any mention of it. */
  private readonly presumed = new Set<string>();
  /** Text that may hold more such ids. It can be huge, and so is searched only once an id is missed. */
  private readonly unsearched: Unread[] = [];
  /** Hints for ids whose prototype has a misspelt type. */
  private readonly misfiled = new Map<string, string>();
  /** By message. A suggestion compares against every id, and hundreds of heirs may miss the same parent. */
  private readonly hints = new Map<string, { readonly hint: string; readonly isTypo: boolean }>();
  /** The fields that each spelling of a type takes. */
  private readonly fields = new Map<string, readonly string[]>();
  private readonly unknownTypes = new UnknownNames();
  /** The entries whose type is a near miss of one of ours. */
  private readonly suspects: { readonly type: string; readonly id: string | undefined; readonly at: Location }[] = [];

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

  /** Adds files whose prototypes replace those of earlier layers, and must differ from each other. */
  *addLayer(files: readonly YamlFile[]): Steps<void> {
    const declarations: Declaration[] = [];
    for (const { documents, unread, encoding } of files) {
      yield;
      this.diagnostics.include(encoding);
      const entries = documents.flatMap((top) => this.entriesOf(top, unread.length > 0)).flatMap(variantsOf);
      const found = [...entries.map((entry) => this.declare(entry)), ...unread.map((text) => this.declareUnread(text))];
      for (const declaration of found) if (declaration) declarations.push(declaration);
    }
    const layer = new Set<Declaration>();
    for (const declaration of declarations.sort((a, b) => compareLocations(a.at, b.at))) {
      yield;
      const { type, id, at } = declaration;
      const first = this.find(type, id);
      if (first !== undefined && layer.has(first)) {
        const message = `the ${this.noun(type)} ${quote(id)} is defined twice: here and at ${place(first.at)}`;
        this.diagnostics.error(at, message, "rename or remove one of them");
        this.rejected.push(declaration);
        for (const flaw of declaration.unread?.flaws ?? []) report(flaw, this.diagnostics);
      } else {
        layer.add(declaration);
        this.declared.get(type)?.set(id, declaration);
      }
    }
  }

  /** Call it once all layers have been added, since other games' types are told by what else the files hold. */
  reportMisspeltTypes(): void {
    for (const { type, id, at } of this.suspects) {
      const meant = this.unknownTypes.meantBy(type);
      if (meant === undefined) continue;
      this.diagnostics.typo(type, at, `unknown prototype type ${quote(type)}`, typoHint(meant));
      if (id !== undefined) this.misfiled.set(id, `the one at ${place(at)} has the unknown type ${quote(type)}`);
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
    for (const { span } of this.unsearched.splice(0)) {
      for (const [, name] of textIn(span).matchAll(ID_IN_TEXT)) this.presumed.add(name.normalize());
    }
    if (this.presumed.has(id)) return;
    const message = `no ${alternatives([...new Set(types.map((type) => this.noun(type)))])} is called ${quote(id)}`;
    const known = (): string[] => types.flatMap((type) => [...(this.ofKind(type)?.keys() ?? [])]);
    const { hint, isTypo } = this.hints.get(message) ?? {
      hint: this.hintFor(id, known()),
      isTypo: nearMiss(id, known()) !== undefined,
    };
    this.hints.set(message, { hint, isTypo });
    if (!isTypo) to[weak ? "warn" : "error"](at, message, hint);
    else if (weak) to.typo(id, at, message, `${hint} If not, define it`);
    else to.misspelt(at, message, hint);
  }

  private hintFor(id: string, known: readonly string[]): string {
    const likely = this.misfiled.get(id) ?? didYouMean(id, known);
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
      this.diagnostics.error(locate(top), "this prototype is not in a list", hint);
      return [top];
    }
    // A world often lies in the same folder as its prototypes.
    if (!isWorld(top) && !isCluster(top))
      this.diagnostics.warn(locate(top), "this is not a list of prototypes, and is passed over", hint);
    return [];
  }

  /** A syntax error is an error wherever it could hide something of ours. Of an entity, that is told later. */
  private declareUnread(unread: Unread): Declaration | undefined {
    const entry = unread.isEntry ? salvage(unread.span) : undefined;
    const [type, id] = ["type", "id"].map((name) => entry?.fields.get(name)?.value);
    // One that is indented too far becomes part of the entry above it.
    const ours = entry ? typesIn(textIn(unread.span)).filter((name) => this.kinds.has(name)) : [];
    const isTypo = !unread.span.source.storedBy && nearMiss(textOf(type) ?? "", [...this.kinds.keys()]) !== undefined;
    if (type !== undefined && ours.length === 0 && !isTypo) {
      for (const flaw of unread.flaws) warnOfUnread(flaw, this.diagnostics);
      return undefined;
    }
    if (entry && id?.kind === "scalar" && textOf(type) === ENTITY.type && ours.length === 1) {
      return { type: ENTITY.type, id: id.text, at: locate(id), body: mappingAt(id, entry.fields), unread };
    }
    for (const flaw of unread.flaws) report(flaw, this.diagnostics);
    this.unsearched.push(unread);
    return undefined;
  }

  private declare(entry: YamlNode): Declaration | undefined {
    if (entry.kind !== "mapping") {
      this.diagnostics.error(
        locate(entry),
        `a prototype cannot be ${shown(entry)}`,
        'expected the fields "type" and "id"',
      );
      return undefined;
    }
    const typeNode = entry.fields.get("type")?.value;
    const idNode = entry.fields.get("id")?.value;
    const type = textOf(typeNode);
    const id = textOf(idNode);
    if (typeNode === undefined || type === undefined) {
      this.reportLack(entry, "type", "a prototype", alternatives([...this.declared.keys()].map(quote)));
      if (id !== undefined) this.presumed.add(id);
      return undefined;
    }
    const kind = this.kinds.get(type);
    // An entity's flaws wait for its use, but for those that could cost it its name or its brain.
    let flaws = kind === undefined ? secondTypes(entry, this.kinds.keys()) : [];
    if (kind?.type === ENTITY.type) flaws = entry.flaws?.filter(({ field = "" }) => IDENTITY.includes(field)) ?? [];
    else if (kind !== undefined) reportFlaws(entry, this.diagnostics);
    for (const flaw of flaws) report(flaw, this.diagnostics);
    if (kind === undefined) {
      const { near } = this.unknownTypes.addType(type, entry, this.fields);
      if (near !== undefined) this.suspects.push({ type, id, at: locate(typeNode) });
      return undefined;
    }
    const fields = new Map(entry.fields);
    fields.delete("type");
    fields.delete("id");
    const body = mappingAt(idNode ?? entry, fields, entry.flaws);
    if (id !== undefined) return { type: kind.type, id, at: locate(body), body };
    const misspelt = this.reportLack(entry, "id", withArticle(kind.noun), "a name");
    if (misspelt !== undefined) {
      this.presumed.add(textOf(fields.get(misspelt)?.value) ?? "");
      fields.delete(misspelt);
    }
    this.rejected.push({ type: kind.type, id: "", at: locate(body), body });
    return undefined;
  }

  /** Reports that `type` or `id` is missing or no name, and gives the field that was probably meant for it. */
  private reportLack(entry: MappingNode, name: string, label: string, expected: string): string | undefined {
    const given = entry.fields.get(name)?.value;
    if (given !== undefined) {
      this.diagnostics.error(locate(given), `"${name}" cannot be ${shown(given)}`, `expected ${expected}`);
      return undefined;
    }
    const slip = [...entry.fields.values()].find(({ key }) => nearMiss(key.text, [name]))?.key;
    const hint = slip ? `did you mean "${name}" instead of ${quote(slip.text)}?` : `expected ${expected}`;
    this.diagnostics.error(locate(slip ?? entry), `${label} needs the field "${name}"`, hint);
    return slip?.text;
  }
}

/** For a syntax error that hides nothing of ours. Its cause goes in the hint, so that like ones merge. */
export function warnOfUnread({ span, message }: Flaw, diagnostics: Diagnostics): void {
  diagnostics.warn(locate(span), "a prototype that concerns no NPC cannot be read, and is passed over", message);
}

/** An entry of some other tool's list: nothing in it looks like a prototype's fields. */
function isOtherData(entry: YamlNode): boolean {
  if (entry.kind !== "mapping") return !/type/i.test(textIn(entry));
  return ![...entry.fields.keys()].some((name) => nearMiss(name, ["type", "id"]));
}
