/** Words this long may be two edits from a name. Shorter ones that far apart are other words: "Minimum", "Maximum". */
const LONG_RUN = 9;
/** A name shorter than this is often another word with a letter changed or added: "Greed", "Breed". */
const SHORT_NAME = 8;
/** A name shorter than this is often another word with a letter dropped: "Range", "Rage". */
const VERY_SHORT_NAME = 6;
const WORD_START = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;

/**
 * The known name that an unknown word is almost surely a typo for. It is far stricter than a suggestion, because a
 * typo is an error: "reaction" is not a misspelt "faction", nor "HackOperator" a misspelt "HealOperator".
 */
export function nearMiss(word: string, known: readonly string[]): string | undefined {
  const typed = word.trim();
  const lower = typed.toLowerCase();
  const similar = known.filter((name) => Math.abs(name.length - typed.length) <= 2);
  const within = (edits: number) => (name: string) => {
    if (!isWithin(edits, lower, name.toLowerCase())) return false;
    const [ours, theirs] = differingWords(name, typed);
    return edits === 0 || (!areSiblings(ours, theirs) && (edits === 1 || ours.length >= LONG_RUN));
  };
  return similar.find(within(0)) ?? similar.find(within(1)) ?? similar.find(within(2));
}

/**
 * A stricter `nearMiss`, for a name that a game may have made up, such as a blackboard key. "Breed" is not taken for a
 * typo of "Greed", nor "shout" of "shot", but "Gered" and "shott" are.
 */
export function nearMissOfOwnName(word: string, known: readonly string[]): string | undefined {
  const meant = nearMiss(word, known);
  if (meant === undefined) return undefined;
  const [ours, theirs] = differingWords(meant, word.trim()).map((words) => words.toLowerCase());
  const undoubled = (text: string): string => text.replace(/(.)\1/gu, "$1");
  const sorted = (text: string): string => [...text].sort().join("");
  const isSwappedOrDoubled = sorted(ours) === sorted(theirs) || undoubled(ours) === undoubled(theirs);
  const isLong = meant.length >= (theirs.length < ours.length ? VERY_SHORT_NAME : SHORT_NAME);
  const others = known.filter((name) => name !== meant);
  return (isSwappedOrDoubled || isLong) && isWithin(1, ours, theirs) ? meant : nearMissOfOwnName(word, others);
}

/** The known name that differs from a word only by one of these suffixes: "PauseOperator" for "Pause". */
export function withEnding(word: string, known: readonly string[], endings: readonly string[]): string | undefined {
  const stem = word.replace(new RegExp(`(?:${endings.join("|")})$`), "").toLowerCase();
  return known.find((name) => endings.some((ending) => name.toLowerCase() === stem + ending.toLowerCase()));
}

/** Whether the edit distance is at most `edits`. An edit adds, drops or changes a letter, or swaps two neighbours. */
function isWithin(edits: number, a: string, b: string): boolean {
  if (edits === 0 || a === b) return a === b;
  let same = 0;
  while (a[same] === b[same]) same++;
  const after = (inA: number, inB: number): boolean => isWithin(edits - 1, a.slice(same + inA), b.slice(same + inB));
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return after(1, 1) || after(1, 0) || after(0, 1) || (swapped && after(2, 2));
}

/** Two camel-case names without the leading and trailing words that they share. */
function differingWords(a: string, b: string): [string, string] {
  const [left, right] = [a.split(WORD_START), b.split(WORD_START)];
  const agree = (index: number): boolean =>
    left.length > 0 && left.at(index)?.toLowerCase() === right.at(index)?.toLowerCase();
  while (agree(0)) for (const words of [left, right]) words.shift();
  while (agree(-1)) for (const words of [left, right]) words.pop();
  return [left.join(""), right.join("")];
}

/** Members of a series, such as "Post2" and "Post3", or "TeamA" and "TeamB". */
function areSiblings(a: string, b: string): boolean {
  return (a.length === 1 && b.length === 1) || a.replace(/\d/g, "") === b.replace(/\d/g, "");
}
