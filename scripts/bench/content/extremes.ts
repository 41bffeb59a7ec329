import { LIMITS } from "@populace/content";

export interface Extreme {
  readonly name: string;
  readonly text: () => string;
  /** What its refusal must say. Without one, it must load. */
  readonly refusal?: string;
}

const TOKENS_AN_ENTRY = 13;
const entry = (index: number): string =>
  `- type: entity\n  id: Thing${index}\n  components:\n  - type: Sprite\n    state: icon\n\n`;
const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("");

/** Entries that leave room for only a few more tokens. */
const nearlyFull = (): string => lines(Math.floor((LIMITS.yamlTokens - 1000) / TOKENS_AN_ENTRY), entry);
const aliasBomb = (): string => `- &a0 x\n${lines(40, (index) => `- &a${index + 1} [*a${index}, *a${index}]\n`)}`;
const world = (width: number, height: number): string =>
  `grids:\n  - id: a\n    tiles: |\n${`      ${"#".repeat(width)}\n`.repeat(height)}`;

/** Files past each limit, and files just within them. */
export const extremes: readonly Extreme[] = [
  { name: "an empty file, for the start-up", text: () => "" },
  { name: "too many bytes", text: () => "#".repeat(LIMITS.fileBytes + 1), refusal: "too large" },
  { name: "too many tokens, short ones", text: () => "- a\n".repeat(9_000_000), refusal: "too much YAML" },
  { name: "too many tokens, on one line", text: () => `[${"a,".repeat(15_000_000)}]`, refusal: "too much YAML" },
  { name: "too many tokens, prototypes", text: () => lines(400_000, entry), refusal: "too much YAML" },
  { name: "nesting", text: () => "[".repeat(100_000), refusal: "nested too deeply" },
  { name: "nesting, last in a full file", text: () => nearlyFull() + "- ".repeat(200), refusal: "nested too deeply" },
  { name: "aliases", text: aliasBomb, refusal: "stand for too much" },
  { name: "aliases, last in a full file", text: () => nearlyFull() + aliasBomb(), refusal: "stand for too much" },
  { name: "syntax errors", text: () => "- a: [\n".repeat(100_000), refusal: "reading stops" },
  { name: "a map a tile too wide", text: () => world(LIMITS.mapSide + 1, LIMITS.mapSide), refusal: "map is too large" },
  { name: "a map of 6,000 by 6,000", text: () => world(6000, 6000), refusal: "map is too large" },
  { name: "a full file", text: nearlyFull },
  { name: "a full file, all for the full parser", text: () => nearlyFull().replaceAll("icon", "!!str icon") },
];
