import { distance } from "fastest-levenshtein";

const LONGEST_COMPARED = 200;

/** The known names most like a wrong one, best first: at most two, and none if nothing comes close. */
export function suggest(wrong: string, known: Iterable<string>): string[] {
  const typed = wrong.slice(0, LONGEST_COMPARED).toLowerCase();
  const allowed = Math.max(2, Math.floor(typed.length / 3));
  const close: { name: string; edits: number }[] = [];
  for (const name of new Set(known)) {
    const lower = name.toLowerCase();
    const shortened = typed.length >= 3 && lower.startsWith(typed);
    if (!shortened && Math.abs(lower.length - typed.length) > allowed) continue;
    const edits = Math.min(distance(typed, lower), shortened ? allowed : Infinity);
    if (edits <= allowed && edits < Math.max(typed.length, lower.length)) close.push({ name, edits });
  }
  close.sort((a, b) => a.edits - b.edits || (a.name < b.name ? -1 : 1));
  return close
    .filter(({ edits }) => edits <= 2 * close[0].edits)
    .slice(0, 2)
    .map(({ name }) => name);
}

/** `did you mean "a" or "b"?`, or undefined when nothing comes close. */
export function didYouMean(wrong: string, known: Iterable<string>): string | undefined {
  const names = suggest(wrong, known);
  return names.length > 0 ? `did you mean ${names.map((name) => `"${name}"`).join(" or ")}?` : undefined;
}
