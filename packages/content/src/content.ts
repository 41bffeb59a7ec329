import { Catalogue, type Declaration } from "./catalogue.js";
import { ContentError } from "./diagnostic-format.js";
import { Diagnostics, place } from "./diagnostics.js";
import { type EntityPrototype, EntityReader, isAbstract } from "./entities.js";
import type { Feature, Prototype, PrototypeKind } from "./feature.js";
import { ENTITY } from "./inheritance.js";
import { KeyTable } from "./key-table.js";
import { INVALID, type Reading } from "./reading.js";
import type { Link } from "./references.js";
import { read } from "./schema-reader.js";
import type { SourceFile } from "./source-text.js";
import type { TagDefinition } from "./tags.js";
import { quote, withArticle } from "./wording.js";
import { readYaml, type YamlFile } from "./yaml-file.js";

export interface Content {
  readonly keys: KeyTable;
  get<T>(kind: PrototypeKind<T>, id: string): Prototype<T> | undefined;
  /** Sorted by id. */
  all<T>(kind: PrototypeKind<T>): Prototype<T>[];
  /** Of those that are not abstract, sorted. */
  entityIds(): string[];
  /** Of those that have a brain, the abstract included, sorted. */
  brainIds(): string[];
  /**
   * With inheritance resolved; undefined for an unknown id. One without a brain is validated on first use. Its
   * problems go to `diagnostics` if given, and errors then give undefined; otherwise errors throw a ContentError.
   */
  entity(id: string, diagnostics?: Diagnostics): EntityPrototype | undefined;
  hasEntity(id: string): boolean;
}

export interface ContentInput {
  readonly features: readonly Feature[];
  readonly builtIn: readonly SourceFile[];
  readonly user: readonly SourceFile[];
}

/** Always returns, so that a world can still be checked against the result; it may be run only if there are no errors. */
export function loadContent(input: ContentInput, diagnostics: Diagnostics): Content {
  const found = new Diagnostics();
  const content = new LoadedContent(input, found);
  diagnostics.include(found);
  return content;
}

/** Every world loads the same built-in files, and parsing is most of the cost. Trees never change, so they are shared. */
const builtInTrees = new Map<string, { readonly bytes: SourceFile["bytes"]; readonly tree: YamlFile }>();

function readBuiltIn(source: SourceFile): YamlFile {
  const { path, bytes } = source;
  const known = builtInTrees.get(path);
  if (known !== undefined && sameBytes(known.bytes, bytes)) return known.tree;
  const tree = readYaml(source);
  builtInTrees.set(path, { bytes: typeof bytes === "string" ? bytes : new Uint8Array(bytes), tree });
  return tree;
}

function sameBytes(a: SourceFile["bytes"], b: SourceFile["bytes"]): boolean {
  if (typeof a === "string" || typeof b === "string") return a === b;
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

interface ReadEntity {
  readonly prototype: EntityPrototype;
  readonly diagnostics: Diagnostics;
}

class LoadedContent implements Content {
  readonly keys: KeyTable;
  private readonly tags = new Map<string, Map<string, TagDefinition>>();
  private readonly catalogue: Catalogue;
  private readonly entityReader: EntityReader;
  private readonly prototypes = new Map<Declaration | undefined, Prototype<unknown>>();
  private readonly brains: readonly Declaration[];
  private readonly entities = new Map<Declaration, ReadEntity>();

  constructor({ features, builtIn, user }: ContentInput, diagnostics: Diagnostics) {
    this.keys = new KeyTable(features.flatMap(({ keys = [] }) => keys));
    for (const tag of features.flatMap(({ tags = [] }) => tags)) {
      this.tags.set(tag.family, (this.tags.get(tag.family) ?? new Map()).set(tag.name, tag));
    }
    const kinds = new Map(features.flatMap(({ kinds = [] }) => kinds).map((kind) => [kind.type, kind]));
    this.catalogue = new Catalogue([...kinds.values(), ENTITY], diagnostics);
    this.catalogue.addLayer(builtIn.map(readBuiltIn));
    this.catalogue.addLayer(user.map(readYaml));
    const components = features.flatMap(({ components = [] }) => components);
    this.entityReader = new EntityReader(this.catalogue, components);

    const reading = this.startReading(diagnostics);
    const tagsFirst = [...kinds.values()].sort((a, b) => +!a.tag - +!b.tag);
    for (const kind of tagsFirst) {
      this.readKind(kind, reading);
      if (kind.tag) for (const prototype of this.all(kind)) this.offerTag(kind.tag(prototype));
    }
    for (const link of reading.links) this.link(link, diagnostics);
    this.brains = this.entityReader.withBrains(diagnostics);
    for (const entity of this.brains) {
      diagnostics.include(this.readEntity(entity).diagnostics);
    }
    if (diagnostics.hasErrors) return;
    for (const kind of kinds.values()) for (const prototype of this.all(kind)) kind.check?.(prototype, diagnostics);
  }

  get<T>(kind: PrototypeKind<T>, id: string): Prototype<T> | undefined {
    return this.prototypes.get(this.catalogue.find(kind.type, id)) as Prototype<T> | undefined;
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

  private offerTag(tag: TagDefinition): void {
    const family = this.tags.get(tag.family) ?? new Map();
    if (!family.has(tag.name)) this.tags.set(tag.family, family.set(tag.name, tag));
  }

  private startReading(diagnostics: Diagnostics): Reading {
    return { diagnostics, keys: this.keys, tags: this.tags, links: [] };
  }

  private readKind({ type, noun, schema }: PrototypeKind, reading: Reading): void {
    const rejected = this.catalogue.rejected.filter((declaration) => declaration.type === type);
    for (const declaration of [...this.catalogue.all(type), ...rejected]) {
      const { id, at, body } = declaration;
      const value = read(schema, body, reading, withArticle(noun));
      if (value !== INVALID) this.prototypes.set(declaration, Object.assign(value as object, { id, at }));
    }
  }

  private readEntity(declaration: Declaration): ReadEntity {
    let entity = this.entities.get(declaration);
    if (entity === undefined) {
      const reading = this.startReading(new Diagnostics());
      entity = { prototype: this.entityReader.read(declaration, reading), diagnostics: reading.diagnostics };
      // Stored before linking, since entities may refer to each other.
      this.entities.set(declaration, entity);
      for (const link of reading.links) this.link(link, reading.diagnostics);
    }
    return entity;
  }

  private link({ kinds, weak, reference }: Link, diagnostics: Diagnostics): void {
    const { id, at } = reference;
    const [target, rival] = new Set(kinds.flatMap((kind) => this.catalogue.find(kind, id) ?? []));
    if (target === undefined) this.catalogue.reportUnknown(kinds, id, at, diagnostics, weak);
    else if (rival !== undefined) {
      const [one, other] = [target, rival].map(({ type }) => withArticle(this.catalogue.noun(type)));
      const hint = `rename the one at ${place(target.at)} or the one at ${place(rival.at)}`;
      diagnostics.error(at, `${quote(id)} is both ${one} and ${other}`, hint);
    } else if (!weak) {
      const entity = target.type === ENTITY.type ? this.readEntity(target) : undefined;
      if (entity !== undefined) diagnostics.include(entity.diagnostics);
      reference.kind = target.type;
      reference.value = entity?.prototype ?? this.prototypes.get(target);
    }
  }
}
