import { type Content, type Diagnostics, nearMiss, type Tagged, typoHint } from "@populace/content";

/** A tag may name a component of a game that is not loaded, so only a likely typo of a known one is reported. */
export function reviewComponentNames(content: Content, tags: readonly Tagged[], diagnostics: Diagnostics): void {
  const known = content.componentNames();
  const guesses = new Map<unknown, string | undefined>(known.map((name) => [name, undefined]));
  for (const { fields, at } of tags) {
    const { components } = fields as { components?: unknown };
    for (const name of Array.isArray(components) ? components : []) {
      if (!guesses.has(name)) guesses.set(name, nearMiss(String(name), known));
      const meant = guesses.get(name);
      if (meant) diagnostics.typo(String(name), at, `no entity has a component called "${name}"`, typoHint(meant));
    }
  }
}
