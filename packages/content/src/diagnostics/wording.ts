import { didYouMean } from "@populace/core";

const LONGEST_QUOTED = 80;
const MAX_LISTED = 12;
/** Invisible characters, which would make a wrong name look just like the right one. */
const INVISIBLE = /[\u00a0\u00ad\u2007\u200b\u200e\u200f\u202f\u2060\u3000\ufeff]/g;

export function quote(text: string): string {
  const short = text.length > LONGEST_QUOTED ? `${text.slice(0, LONGEST_QUOTED)}…` : text;
  return `"${short.replace(INVISIBLE, escaped)}"`;
}

export function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function withArticle(noun: string): string {
  return `${/^(?:[aeio]|u(?!ti|ni|s))/i.test(noun) ? "an" : "a"} ${noun}`;
}

/** `a, b or c`, cut short when there are many. */
export function alternatives(words: readonly string[]): string {
  if (words.length > MAX_LISTED) {
    return `${words.slice(0, MAX_LISTED).join(", ")} or one of ${words.length - MAX_LISTED} more`;
  }
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} or ${words.at(-1)}` : words.join("");
}

/** Suggests the closest known name or, if none is close, lists them all. */
export function choiceHint(wrong: string, known: readonly string[]): string | undefined {
  return didYouMean(wrong, known) ?? (known.length > 0 ? `expected ${alternatives(known.map(quote))}` : undefined);
}

/** The hint for a near miss of a built-in name, where a game may also define names of its own. */
export function typoHint(meant: string): string {
  return `did you mean "${meant}"? If the name is your game's own, list it under "definedByGame" in a prototype of type "checkSettings"`;
}
