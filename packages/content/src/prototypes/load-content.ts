import { Digest } from "@populace/core";
import { getOrInsert } from "../collections.js";
import { ContentError } from "../diagnostics/diagnostic-format.js";
import { Diagnostics } from "../diagnostics/diagnostics.js";
import { type Location, place } from "../diagnostics/locations.js";
import { quote, withArticle } from "../diagnostics/wording.js";
import type { Feature } from "../feature.js";
import { type Key, KeyTable } from "../schema/key-table.js";
import { INVALID, type Link, type Reading, type WrittenPoint } from "../schema/reading.js";
import { read } from "../schema/schema-reader.js";
import type { TagDefinition } from "../schema/tag-definition.js";
import type { Tagged } from "../schema/tags.js";
import { finish, type Steps } from "../steps.js";
import { plainValue } from "../yaml/node.js";
import { TreeCache } from "../yaml/tree-cache.js";
import { Catalogue, type Declaration, ENTITY } from "./catalogue.js";
import type { EntityPrototype } from "./component.js";
import type { Content, ContentSources, Prototype, PrototypeKind } from "./content.js";
import { definitionsOf } from "./definitions.js";
import { EntityReader, isAbstract } from "./entities.js";

export interface ContentInput extends ContentSources {
  readonly features: readonly Feature[];
  /** Content that this is to replace. Its keys keep their slots, and its unchanged files are not parsed again. */
  readonly previous?: Content;
  /**
   * Reads each built-in prototype only when it is first asked for. Set it only if the built-in files are known to be
   * sound. It is ignored where the game's files or definitions could break one, so it changes no diagnostic.
   */
  readonly lazy?: boolean;
}

/** Returns even after errors, so that a world can still be checked against the result. It must then not be run. */
export function loadContent(input: ContentInput, diagnostics: Diagnostics): Content {
  return finish(loadContentInSteps(input, diagnostics));
}

export function* loadContentInSteps(input: ContentInput, diagnostics: Diagnostics): Steps<Content> {
  const content = new LoadedContent(input);
  const found = yield* content.load();
  if (content.constrainsUnreadKey()) return yield* loadContentInSteps({ ...input, lazy: false }, diagnostics);
  diagnostics.include(found);
  return content;
}

/** Every world loads the same built-in files. */
const builtInTrees = new TreeCache();

interface ReadEntity {
  readonly prototype: EntityPrototype;
  readonly diagnostics: Diagnostics;
}

class LoadedContent implements Content {
  readonly sources: ContentSources;
  readonly keys: KeyTable;
  readonly unknownTags = new Set<string>();
  readonly points: WrittenPoint[] = [];
  private readonly tags = new Map<string, Map<string, TagDefinition>>();
  private readonly unusedStandIns = new Map<string, TagDefinition>();
  private readonly catalogue: Catalogue;
  private readonly entityReader: EntityReader;
  private readonly prototypes = new Map<Declaration | undefined, Prototype<unknown>>();
  private readonly kinds: readonly PrototypeKind[];
  private readonly trees: TreeCache;
  private readonly references = new Map<Declaration, readonly Link[]>();
  private readonly fingerprints = new Map<Declaration, string>();
  private brains: readonly Declaration[] = [];
  private readonly entities = new Map<Declaration, ReadEntity>();
  private readonly namesOfGame = new Set<string>();
  /** The paths of the built-in files, and of those that an earlier release stored. */
  private readonly builtIn: ReadonlySet<string>;
  private readonly stored: ReadonlySet<string>;
  /** The built-in prototypes that nothing has asked for yet, other than entities. */
  private readonly unread = new Map<Declaration | undefined, PrototypeKind>();
  private isLazy: boolean;
  private readonly diagnostics = this.newDiagnostics();

  constructor({ features, builtIn, inherited = [], user, previous, lazy = false }: ContentInput) {
    this.sources = { builtIn, inherited, user };
    this.builtIn = new Set(builtIn.map(({ path }) => path));
    this.stored = new Set([builtIn, ...inherited, user].flat().flatMap(({ path, storedBy }) => (storedBy ? path : [])));
    this.trees = previous instanceof LoadedContent ? previous.trees : new TreeCache();
    this.keys = new KeyTable(features.flatMap(({ keys = [] }) => keys));
    for (let key = 0; previous && key < previous.keys.size; key++) this.keys.slot(previous.keys.name(key as Key));
    const { kinds, tags, components, replacesAny } = definitionsOf(features);
    this.isLazy = lazy && !replacesAny;
    for (const tag of tags) this.addTag(tag);
    this.kinds = kinds;
    this.catalogue = new Catalogue([...this.kinds, ENTITY], this.diagnostics);
    this.entityReader = new EntityReader(this.catalogue, components);
  }

  *load(): Steps<Diagnostics> {
    const { diagnostics } = this;
    yield* this.catalogue.addLayer(yield* builtInTrees.read(this.sources.builtIn));
    for (const files of [...(this.sources.inherited ?? []), this.sources.user])
      yield* this.catalogue.addLayer(yield* this.trees.read(files));
    this.isLazy &&= !this.catalogue.reusesIds;
    yield;
    const reading = this.startReading(diagnostics);
    for (const kind of this.kinds.toSorted((a, b) => +!a.namesOfGame - +!b.namesOfGame || +!a.tag - +!b.tag)) {
      yield* this.readKind(kind, reading);
      if (kind.tag) for (const prototype of this.all(kind)) this.addTag(kind.tag(prototype));
      if (kind.namesOfGame) for (const name of this.all(kind).flatMap(kind.namesOfGame)) this.namesOfGame.add(name);
    }
    this.catalogue.reportMisspeltTypes();
    for (const link of reading.links) this.link(link, diagnostics);
    yield;
    const declarations = this.kinds.flatMap(({ type }) => this.catalogue.all(type));
    const { withBrains, others, strict } = yield* this.entityReader.scan(declarations, diagnostics);
    this.brains = withBrains;
    for (const entity of this.brains) {
      yield;
      if (!this.mayWait(entity)) diagnostics.include(this.readEntity(entity).diagnostics);
    }
    for (const entity of others) {
      yield;
      if (!this.builtIn.has(entity.at.file) && !this.stored.has(entity.at.file))
        diagnostics.include(this.dryRun(entity), { onlyTypos: !strict.has(entity) });
    }
    if (diagnostics.hasErrors) return diagnostics;
    for (const kind of this.kinds) {
      for (const declaration of kind.check ? this.catalogue.all(kind.type) : []) {
        const prototype = this.mayWait(declaration) ? undefined : this.prototypes.get(declaration);
        if (prototype) kind.check?.(prototype, diagnostics, this);
      }
    }
    return diagnostics;
  }

  /** Whether the game has fixed the kind of a key that a built-in prototype, not read yet, may give another kind of value. */
  constrainsUnreadKey(): boolean {
    const { keys, isLazy, sources } = this;
    const isNamed = (name: string): boolean =>
      sources.builtIn.some(({ bytes }) => typeof bytes !== "string" || hasField(bytes, name));
    return (
      isLazy && keys.names.some((name, key) => key >= keys.seeded && keys.kind(key as Key) !== "any" && isNamed(name))
    );
  }

  readAll(): void {
    if (!this.isLazy) return;
    for (const kind of this.kinds) this.all(kind);
    for (const entity of this.brains) this.readEntity(entity);
    this.isLazy = false;
  }

  whenNeeded<T>(compile: () => T): () => T {
    let compiled = this.isLazy ? undefined : compile();
    return () => {
      compiled ??= compile();
      return compiled;
    };
  }

  excusesTypo(name: string, at?: Location): boolean {
    return this.namesOfGame.has(name) || (at !== undefined && this.stored.has(at.file));
  }

  componentNames(): string[] {
    return this.entityReader.componentNames();
  }

  listedTags(): Tagged[] {
    return this.kinds.flatMap((kind) => (kind.tagsOf ? this.all(kind).flatMap(kind.tagsOf) : []));
  }

  tagNames(family: string): string[] {
    return [...(this.tags.get(family)?.keys() ?? [])];
  }

  fingerprint(type: string, id: string): string {
    const start = this.catalogue.find(type, id);
    return start === undefined ? "" : getOrInsert(this.fingerprints, start, () => this.hashFrom(start));
  }

  private hashFrom(start: Declaration): string {
    const digest = new Digest();
    // Tags are used by name and leave no link, so every tag that YAML defines counts for every prototype.
    const reached = new Set([start, ...this.kinds.flatMap((kind) => (kind.tag ? this.catalogue.all(kind.type) : []))]);
    for (const declaration of reached) {
      digest.text(JSON.stringify([declaration.id, plainValue(declaration.body)]));
      this.prototypeOf(declaration);
      for (const { reference } of this.references.get(declaration) ?? []) {
        const target = this.catalogue.find(reference.kind, reference.id);
        if (target !== undefined) reached.add(target);
      }
    }
    return digest.toString();
  }

  get<T>(kind: PrototypeKind<T>, id: string): Prototype<T> | undefined {
    return this.prototypeOf(this.catalogue.find(kind.type, id)) as Prototype<T> | undefined;
  }

  all<T>(kind: PrototypeKind<T>): Prototype<T>[] {
    return this.catalogue.all(kind.type).flatMap(({ id }) => this.get(kind, id) ?? []);
  }

  entityIds(): string[] {
    return this.catalogue.all(ENTITY.type).flatMap((entity) => (isAbstract(entity) ? [] : entity.id));
  }

  entity(id: string, diagnostics?: Diagnostics): EntityPrototype | undefined {
    const declaration = this.catalogue.find(ENTITY.type, id);
    if (declaration === undefined) return undefined;
    const entity = this.readEntity(declaration);
    diagnostics?.include(entity.diagnostics);
    if (!entity.diagnostics.hasErrors) return entity.prototype;
    if (diagnostics === undefined) throw new ContentError(entity.diagnostics.list());
    return undefined;
  }

  brainIds(): string[] {
    return this.brains.map(({ id }) => id);
  }

  hasEntity(id: string): boolean {
    return this.catalogue.find(ENTITY.type, id) !== undefined;
  }

  /** Features add their tags first, so a stand-in never replaces one. */
  private addTag(tag: TagDefinition): void {
    const family = getOrInsert(this.tags, tag.family, () => new Map());
    (family.has(tag.name) ? this.unusedStandIns : family).set(tag.name, tag);
  }

  private newDiagnostics(): Diagnostics {
    return new Diagnostics((name, at) => this.excusesTypo(name, at));
  }

  /** Validates an entity without allocating blackboard slots, or reading the entities that it refers to. */
  private dryRun(entity: Declaration): Diagnostics {
    const reading = { ...this.startReading(this.newDiagnostics()), keys: new KeyTable() };
    this.entityReader.read(entity, reading);
    for (const { kinds, weak, reference } of reading.links)
      if (!kinds.some((kind) => this.catalogue.find(kind, reference.id)))
        this.catalogue.reportUnknown(kinds, reference.id, reference.at, reading.diagnostics, weak);
    return reading.diagnostics;
  }

  private startReading(diagnostics: Diagnostics): Reading {
    const { keys, tags, unusedStandIns, unknownTags } = this;
    return { diagnostics, keys, tags, unusedStandIns, unknownTags, points: this.points, links: [] };
  }

  private mayWait({ at }: Declaration): boolean {
    return this.isLazy && this.builtIn.has(at.file);
  }

  private *readKind(kind: PrototypeKind, reading: Reading): Steps<void> {
    const rejected = this.catalogue.rejected.filter(({ type }) => type === kind.type);
    for (const declaration of [...this.catalogue.all(kind.type), ...rejected]) {
      // The reading of all other kinds depends on those that define tags or names.
      if (this.mayWait(declaration) && !kind.tag && !kind.namesOfGame) this.unread.set(declaration, kind);
      else {
        yield;
        this.readPrototype(declaration, kind, reading);
      }
    }
  }

  private readPrototype(declaration: Declaration, { noun, schema }: PrototypeKind, reading: Reading): void {
    const { id, at, body } = declaration;
    const earlier = reading.links.length;
    const value = read(schema, body, { ...reading, isBuiltIn: this.builtIn.has(at.file) }, withArticle(noun));
    this.references.set(declaration, reading.links.slice(earlier));
    if (value !== INVALID) this.prototypes.set(declaration, Object.assign(value as object, { id, at }));
  }

  /** Reads one that has waited, and all that it refers to. */
  private prototypeOf(declaration: Declaration | undefined): Prototype<unknown> | undefined {
    const kind = this.unread.get(declaration);
    if (declaration && kind) {
      const reading = this.startReading(this.newDiagnostics());
      this.unread.delete(declaration);
      this.readPrototype(declaration, kind, reading);
      for (const link of reading.links) this.link(link, reading.diagnostics);
      if (reading.diagnostics.hasErrors) throw new ContentError(reading.diagnostics.list());
    }
    return this.prototypes.get(declaration);
  }

  private readEntity(declaration: Declaration): ReadEntity {
    let entity = this.entities.get(declaration);
    if (entity === undefined) {
      const reading = this.startReading(this.newDiagnostics());
      entity = { prototype: this.entityReader.read(declaration, reading), diagnostics: reading.diagnostics };
      // Stored before linking, since entities may refer to each other.
      this.entities.set(declaration, entity);
      for (const link of reading.links) this.link(link, reading.diagnostics);
    }
    return entity;
  }

  private link({ kinds, weak, reference }: Link, diagnostics: Diagnostics): void {
    const { id, at } = reference;
    const [target, conflicting] = new Set(kinds.flatMap((kind) => this.catalogue.find(kind, id) ?? []));
    if (target === undefined) this.catalogue.reportUnknown(kinds, id, at, diagnostics, weak);
    else if (conflicting !== undefined) {
      const [one, other] = [target, conflicting].map(({ type }) => withArticle(this.catalogue.noun(type)));
      const hint = `rename the one at ${place(target.at)} or the one at ${place(conflicting.at)}`;
      diagnostics.error(at, `${quote(id)} is both ${one} and ${other}`, hint);
    } else if (!weak) {
      const entity = target.type === ENTITY.type ? this.readEntity(target) : undefined;
      if (entity !== undefined) diagnostics.include(entity.diagnostics);
      reference.kind = target.type;
      reference.value = entity?.prototype ?? this.prototypeOf(target);
    }
  }
}

/** Whether YAML text may hold a mapping with a field of this name. */
function hasField(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const end = at + name.length;
    if (!/\w/.test(text.charAt(at - 1)) && /^["']?\s*:/.test(text.slice(end, end + 80))) return true;
  }
  return false;
}
