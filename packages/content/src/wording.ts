import { didYouMean, suggest } from "@populace/core";

const LONGEST_QUOTED = 80;
const MOST_LISTED = 12;
const LONG_NAME = 10;
/** These would make a wrong name look just like the right one. */
const INVISIBLE = /[\u00a0\u00ad\u200b\u200e\u200f\u2060\u3000\ufeff]/g;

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
  if (words.length > MOST_LISTED) {
    return `${words.slice(0, MOST_LISTED).join(", ")} or one of ${words.length - MOST_LISTED} more`;
  }
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} or ${words.at(-1)}` : words.join("");
}

/** The likeliest of the known names or, failing that, all of them. */
export function choiceHint(wrong: string, known: readonly string[]): string | undefined {
  return didYouMean(wrong, known) ?? (known.length > 0 ? `expected ${alternatives(known.map(quote))}` : undefined);
}

/**
 * The name of ours that a word is almost surely a slip for. Far stricter than a suggestion, because it decides
 * whether to speak at all about another game's words: "reaction" is not a misspelt "faction".
 */
export function nearMiss(word: string, ours: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  const similar = ours.filter((name) => Math.abs(name.length - word.length) <= 2);
  const long = similar.filter((name) => name.length >= LONG_NAME && name[0].toLowerCase() === typed[0]);
  return similar.find((name) => oneSlipApart(typed, name.toLowerCase())) ?? suggest(word, long)[0];
}

/** Equal but for one letter added, dropped or changed, or two neighbours swapped. */
function oneSlipApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const restMatches = (inA: number, inB: number): boolean => a.slice(same + inA) === b.slice(same + inB);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return restMatches(1, 1) || restMatches(1, 0) || restMatches(0, 1) || (swapped && restMatches(2, 2));
}
