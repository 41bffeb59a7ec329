import type { Content, Diagnostics, Prototype, PrototypeKind, Tagged, WorldDefinition } from "@populace/content";
import { KeyReview } from "./key-review.js";

/** The prototypes of a kind that are not built in. */
export function ownPrototypes<T>(content: Content, kind: PrototypeKind<T>): Prototype<T>[] {
  const builtIn = new Set(content.sources.builtIn.map(({ path }) => path));
  return content.all(kind).filter(({ at }) => !builtIn.has(at.file));
}

function ownTags(kinds: readonly PrototypeKind[], content: Content): Tagged[] {
  return kinds.flatMap((kind) => ownPrototypes(content, kind).flatMap((each) => kind.tagsOf?.(each) ?? []));
}

/** Only a compound holds its conditions. `instead` is the field by which these kinds go on testing one. */
export function reviewHeld(
  kinds: readonly PrototypeKind[],
  instead: string,
  content: Content,
  diagnostics: Diagnostics,
): void {
  for (const { at, written } of ownTags(kinds, content))
    if (written.held === true) diagnostics.warn(at, '"held" has no effect outside a compound', `use ${instead}`);
}

/** Warns of the keys that such prototypes read and nothing sets. */
export function reviewKeysRead(
  kinds: readonly PrototypeKind[],
  content: Content,
  worlds: readonly WorldDefinition[],
  diagnostics: Diagnostics,
): void {
  const tags = ownTags(kinds, content);
  if (tags.length === 0) return;
  const keys = new KeyReview(content, worlds, tags, diagnostics);
  for (const tag of tags) keys.reviewReads(tag);
}
