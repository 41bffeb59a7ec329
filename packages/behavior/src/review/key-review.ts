import {
  type BlackboardEntry,
  type Content,
  type Diagnostics,
  type Key,
  type KeyKind,
  type Location,
  nearMiss,
  nearMissOfOwnName,
  type Tagged,
  typoHint,
  type WorldDefinition,
} from "@populace/content";
import { didYouMean } from "@populace/core";
import { mismatch } from "../blackboard/value.js";
import { standInKind } from "../stand-ins.js";
import { utilityQueryKind } from "../utility/scoring.js";
import { reviewComponentNames } from "./component-names.js";
import { givenKeys, startingValues } from "./given-keys.js";

/** An entity serves as coordinates, and an operator that stores coordinates may store an entity. */
const SORTS: Readonly<Record<KeyKind, string | undefined>> = {
  number: "a number",
  boolean: "a flag",
  text: "text",
  entity: "an entity or a point",
  coordinates: "an entity or a point",
  path: "a path",
  any: undefined,
};
/** A suggestion compares against every key, so content with thousands of unset ones gets only so many. */
const MAX_SUGGESTIONS = 200;
const DECLARE = 'if the game sets it, list it under "setByGame" in a prototype of type "checkSettings"';

/** Looks over how a brain's tags, and the utility queries, use the blackboard. */
export class KeyReview {
  private readonly starting: readonly BlackboardEntry[];
  private readonly given: ReadonlySet<string>;
  private readonly written: ReadonlySet<Key>;
  private readonly hints = new Map<Key, { readonly hint: string; readonly isTypo: boolean }>();

  /** `tags` are all that the brain's prototypes hold. */
  constructor(
    private readonly content: Content,
    private readonly worlds: readonly WorldDefinition[],
    private readonly tags: readonly Tagged[],
    private readonly diagnostics: Diagnostics,
  ) {
    this.starting = startingValues(content, worlds);
    this.given = givenKeys(content, worlds, this.starting);
    this.written = new Set([...tags, ...content.listedTags()].flatMap((tag) => this.writesOf(tag)));
  }

  /** The keys that a tag may set. An unknown one may set any that it names. */
  writesOf({ name, definition, written, keys }: Tagged): Key[] {
    if (definition?.standIn) return this.content.get(standInKind, name)?.effects.map(({ key }) => key) ?? [];
    if (definition) return keys.flatMap(({ key, role }) => (role === "writes" ? key : []));
    return Object.values(written).flatMap((value) => this.content.keys.find(String(value)) ?? []);
  }

  /** `isSetInBrain` tells whether a task of some brain that runs the tag sets a key. Without it, any task will do. */
  reviewReads({ name: tag, keys, at }: Tagged, isSetInBrain?: (key: Key) => boolean): void {
    for (const { key, role, field } of keys) {
      const name = this.content.keys.name(key);
      if (role !== "reads" || this.given.has(name)) continue;
      if (!this.written.has(key)) this.reportUnset(key, at);
      else if (isSetInBrain?.(key) === false) {
        const hint = `${tag} reads it as its "${field}": add a task that stores it or, ${DECLARE}`;
        this.diagnostics.warn(at, `nothing sets the key "${name}" for the entities that run this`, hint);
      }
    }
  }

  /** All but the reads of the brain's own tags. */
  reviewRest(): void {
    const scoring = this.content
      .all(utilityQueryKind)
      .flatMap(({ query, considerations }) => [...query, ...considerations]);
    for (const tag of scoring) this.reviewReads(tag);
    const mixed = this.reviewSorts([...this.tags, ...scoring]);
    this.reviewUnread([...this.tags, ...scoring, ...this.content.listedTags()]);
    reviewComponentNames(this.content, [...this.tags, ...scoring], this.diagnostics);
    const effects = this.content.all(standInKind).flatMap((standIn) => standIn.effects);
    const { keys } = this.content;
    for (const { key, value, at } of [...this.starting, ...effects]) {
      const problem = mixed.has(key) ? undefined : mismatch(keys.name(key), keys.kind(key), value);
      if (problem) this.diagnostics.warn(at, problem, "the tasks that read it will find no value");
    }
  }

  /** A game may read keys of its own, so only a likely typo of a key in use is reported. */
  private reviewUnread(tags: readonly Tagged[]): void {
    const { keys } = this.content;
    const uses = tags.flatMap(({ keys: named, at }) =>
      named.map(({ key, role }) => ({ key: keys.name(key), role, at })),
    );
    const read = new Set([
      ...keys.names.slice(0, keys.seeded),
      ...uses.flatMap(({ key, role }) => (role === "reads" ? key : [])),
    ]);
    // An unknown tag or a stand-in may read any key that it names.
    const mayBeRead = new Set(
      tags.flatMap(({ definition, written }) => (!definition || definition.standIn ? Object.values(written) : [])),
    );
    const guesses = new Map<string, string | undefined>();
    const review = (key: string, at: Location, known: readonly string[]): void => {
      if (read.has(key) || mayBeRead.has(key)) return;
      if (!guesses.has(key) && guesses.size < MAX_SUGGESTIONS) guesses.set(key, nearMiss(key, known));
      const meant = guesses.get(key);
      if (meant === undefined) return;
      const message = `nothing reads the key "${key}"`;
      const sure = nearMissOfOwnName(key, known);
      if (sure) this.diagnostics.typo(key, at, message, typoHint(sure));
      else this.diagnostics.warn(at, message, `did you mean "${meant}"?`);
    };
    const written = new Set(uses.flatMap(({ key, role }) => (role === "writes" ? key : [])));
    const given = [
      ...this.starting.map(({ key, at }) => ({ key: keys.name(key), at })),
      ...this.worlds.flatMap(({ spawn }) => spawn.flatMap(({ blackboard }) => blackboard)),
    ];
    const inUse = [...read, ...written];
    for (const { key, at } of given) if (!written.has(key)) review(key, at, inUse);
    // A key that nothing sets is reported where it is read.
    const readAndSet = [...read].filter((key) => this.given.has(key) || written.has(key));
    for (const { key, at } of uses) review(key, at, readAndSet);
  }

  /** Reports, and gives, the keys that are used for more than one sort of value. */
  private reviewSorts(tags: readonly Tagged[]): Set<Key> {
    const { keys } = this.content;
    const uses = tags.flatMap(({ keys: named, at }) =>
      named.flatMap(({ key, kind }) => (SORTS[kind] === undefined ? [] : { key, sort: SORTS[kind], at })),
    );
    const firsts = new Map<Key, Map<string, Location>>();
    for (const { key, sort, at } of uses.toReversed()) firsts.set(key, (firsts.get(key) ?? new Map()).set(sort, at));
    const mixed = new Set<Key>();
    for (const { key, sort, at } of uses) {
      const fixed = key < keys.seeded ? SORTS[keys.kind(key)] : undefined;
      const [other, place] = [...(firsts.get(key) ?? [])].find(([rival]) => rival !== sort) ?? [];
      if ((fixed ?? other ?? sort) === sort) continue;
      const rival = fixed
        ? `but it holds ${fixed}`
        : `and as ${other} at ${place?.file}:${place?.line}:${place?.column}`;
      const message = `the key "${keys.name(key)}" is used as ${sort} here, ${rival}`;
      this.diagnostics.warn(at, message, "a key holds one sort of value: use another name for one of them");
      mixed.add(key);
    }
    return mixed;
  }

  private reportUnset(key: Key, at: Location): void {
    const { keys } = this.content;
    const name = keys.name(key);
    if (!this.hints.has(key) && this.hints.size < MAX_SUGGESTIONS) {
      const known = [...this.given, ...Array.from(this.written, (other) => keys.name(other))];
      const meant = nearMissOfOwnName(name, known);
      const hint = meant ? `did you mean "${meant}"? Or, ${DECLARE}` : (didYouMean(name, known) ?? DECLARE);
      this.hints.set(key, { hint, isTypo: meant !== undefined });
    }
    const { hint = DECLARE, isTypo = false } = this.hints.get(key) ?? {};
    const message = `nothing sets the key "${name}"`;
    if (isTypo) this.diagnostics.typo(name, at, message, hint);
    else this.diagnostics.warn(at, message, hint);
  }
}
