import {
  alternatives,
  checkMapSize,
  choiceHint,
  type Diagnostics,
  decode,
  FLOOR,
  type GridDefinition,
  type Location,
  locate,
  numberIn,
  packTiles,
  quote,
  type SourceFile,
  type SourceText,
  type TextSpan,
  type TileAlphabet,
  type Tiles,
  WALL,
} from "@populace/content";

export interface PathScenario {
  /** Cells, not their centres. */
  readonly start: readonly [number, number];
  readonly goal: readonly [number, number];
  readonly optimal: number;
  readonly at: Location;
}

const TILE_OF_LETTER: ReadonlyMap<string, string> = new Map([
  ...[...".GS"].map((letter) => [letter, FLOOR] as const),
  ...[..."@OTW"].map((letter) => [letter, WALL] as const),
]);
const HEADER_WORDS = ["type", "height", "width", "map"];
const HEADER_HINT = 'a Moving AI map starts with the lines "type octile", "height H", "width W" and "map"';
const SCENARIO_NUMBERS = ["map width", "map height", "start x", "start y", "goal x", "goal y", "optimal length"];
const SCENARIO_HINT = `expected nine fields: bucket, map, ${SCENARIO_NUMBERS.join(", ")}`;
/** Before version 1, a line did not give the map's size. */
const SIZELESS_NUMBERS = SCENARIO_NUMBERS.length - 2;
/** Past this many wrong lines, the file is something other than a scenario file. */
const MAX_WRONG_LINES = 100;

export function readMovingAiMap(source: SourceText, diagnostics: Diagnostics): Tiles | undefined {
  const header = readHeader(source, diagnostics);
  if (header === undefined) return undefined;
  const { width, height } = header;
  const rows: TextSpan[] = [];
  let tooWide = false;
  for (const line of source.lines(header.end)) {
    const text = line.text.trimEnd();
    if (text === "") continue;
    if (rows.length < height) rows.push({ ...line, text, end: line.start + text.length });
    else {
      diagnostics.error(line, "this map has too many rows", `its header says height ${height}`);
      break;
    }
    if (text.length > width && !tooWide) {
      const at = source.locate(line.start + width, line.start + text.length);
      diagnostics.error(at, `this row has ${text.length} tiles`, `the header says width ${width}`);
      tooWide = true;
    }
  }
  if (rows.length < height) {
    const at = source.locate(rows.at(-1)?.start ?? header.end - 1);
    return diagnostics.error(at, `this map ends after ${rows.length} rows`, `its header says height ${height}`);
  }
  for (const row of rows.filter(({ text }) => text.length < width)) {
    diagnostics.warn(row, `this row is shorter than the width of ${width}`, "the rest of it is void");
  }
  const alphabet: TileAlphabet = {
    meaning: (letter) => TILE_OF_LETTER.get(letter),
    hint: (letter) =>
      TILE_OF_LETTER.has(letter.toUpperCase())
        ? `did you mean "${letter.toUpperCase()}"?`
        : `expected ${alternatives([...TILE_OF_LETTER.keys()].map(quote))}`,
    locate: (row, index, length) => source.locate(rows[row].start + index, rows[row].start + index + length),
  };
  const texts = rows.map(({ text }) => text);
  return packTiles(texts, width, alphabet, diagnostics);
}

function readHeader(
  source: SourceText,
  diagnostics: Diagnostics,
): { width: number; height: number; end: number } | undefined {
  const size = new Map<string, number>();
  let isValid = true;
  for (const line of source.lines()) {
    const [word, value = ""] = line.text
      .trim()
      .toLowerCase()
      .split(/[\s:=]+/, 2);
    if (word === "" || word.startsWith("#") || word === "type") continue;
    const at = locate(line);
    if (word === "width" || word === "height") {
      const side = numberIn(value) ?? 0;
      size.set(word, side);
      if (!Number.isInteger(side) || side < 1) {
        diagnostics.error(at, `a map's ${word} cannot be ${quote(value)}`, "expected a whole number, at least 1");
        isValid = false;
      } else if (!checkMapSize(side, side, at, diagnostics)) isValid = false;
    } else if (word === "map") {
      const [width, height] = [size.get("width"), size.get("height")];
      if (width !== undefined && height !== undefined)
        return isValid ? { width, height, end: line.end + 1 } : undefined;
      const missing = width === undefined ? "width" : "height";
      return diagnostics.error(at, `this map's header gives no ${missing}`, HEADER_HINT);
    } else {
      const hint = size.size > 0 ? choiceHint(word, HEADER_WORDS) : HEADER_HINT;
      return diagnostics.error(at, `${quote(word)} does not belong in a map's header`, hint);
    }
  }
  return diagnostics.error(source.locate(0), 'this map has no "map" line', HEADER_HINT);
}

/** Reads a Moving AI `.scen` file, whose queries must lie on `map`. */
export function readScenarios(file: SourceFile, map: GridDefinition, diagnostics: Diagnostics): PathScenario[] {
  const source = decode(file, diagnostics);
  const scenarios: PathScenario[] = [];
  const otherSizes = new Set<string>();
  let wrongLines = 0;
  let version = 0;
  if (source === undefined) return scenarios;
  for (const line of source.lines()) {
    const words = line.text.trim().split(/\s+/);
    if (words[0] === "" || words[0].startsWith("#")) continue;
    const at = locate(line);
    const refuse = (message: string, hint: string): void => {
      diagnostics.error(at, message, hint);
      wrongLines++;
    };
    if (words[0].toLowerCase() === "version") {
      version = numberIn(words[1] ?? "") ?? -1;
      if (version === 0 || version === 1) continue;
      refuse(`unknown scenario version ${quote(words[1] ?? "")}`, 'expected "version 1"');
      break;
    }
    if (version === 0 && lacksSize(words)) words.splice(-SIZELESS_NUMBERS, 0, `${map.width}`, `${map.height}`);
    // Counted from the end, since the map's path may hold spaces.
    const fields = words.slice(-SCENARIO_NUMBERS.length);
    const numbers = fields.map((word) => numberIn(word) ?? -1);
    const wrong = numbers.findIndex((value, index) => value < 0 || (index < 6 && !Number.isInteger(value)));
    const [width, height, startX, startY, goalX, goalY, optimal] = numbers;
    const mapSize = `the map is ${map.width} by ${map.height}`;
    if (words.length < SCENARIO_NUMBERS.length + 2) refuse("this line has too few fields", SCENARIO_HINT);
    else if (wrong >= 0) refuse(`the ${SCENARIO_NUMBERS[wrong]} cannot be ${quote(fields[wrong])}`, SCENARIO_HINT);
    else if (width !== map.width || height !== map.height) {
      const size = `${width} by ${height}`;
      if (!otherSizes.has(size)) refuse(`this scenario is for a map of ${size}`, mapSize);
      otherSizes.add(size);
    } else if (Math.max(startX, goalX) >= width || Math.max(startY, goalY) >= height) {
      refuse("this scenario has an end outside the map", `${mapSize}, and cells count from 0`);
    } else scenarios.push({ start: [startX, startY], goal: [goalX, goalY], optimal, at });
    if (wrongLines >= MAX_WRONG_LINES) break;
  }
  return scenarios;
}

/** Without the size, the map's name comes straight before the start's x. */
function lacksSize(words: readonly string[]): boolean {
  return words.length >= SIZELESS_NUMBERS + 2 && numberIn(words[words.length - SIZELESS_NUMBERS - 1]) === undefined;
}
