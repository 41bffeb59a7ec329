import type { Content, Diagnostics, Prototype, PrototypeKind, WorldDefinition } from "@populace/content";
import { KeyReview } from "./key-review.js";

/** The prototypes of a kind that are not built in. */
export function ownPrototypes<T>(content: Content, kind: PrototypeKind<T>): Prototype<T>[] {
  const builtIn = new Set(content.sources.builtIn.map(({ path }) => path));
  return content.all(kind).filter(({ at }) => !builtIn.has(at.file));
}

/** Warns of the keys that such prototypes read and nothing sets. */
export function reviewKeysRead(
  kinds: readonly PrototypeKind[],
  content: Content,
  worlds: readonly WorldDefinition[],
  diagnostics: Diagnostics,
): void {
  const tags = kinds.flatMap((kind) => ownPrototypes(content, kind).flatMap((each) => kind.tagsOf?.(each) ?? []));
  if (tags.length === 0) return;
  const keys = new KeyReview(content, worlds, tags, diagnostics);
  for (const tag of tags) keys.reviewReads(tag);
}
