import { ContentError } from "@populace/content";

export type StoredKind = "save" | "recording";

/** A recording is text, so an editor or git may have given it a byte order mark, or other line ends. */
const FIRST_LINE = /^(?:\xef\xbb\xbf)?populace (save|recording) (\d{1,9})\r?\n/;
const LONGEST_FIRST_LINE = 40;

/** Each stored file starts with a line that says what it is, which any version can read. */
export function firstLine(kind: StoredKind, version: number): string {
  return `populace ${kind} ${version}\n`;
}

export function readFirstLine(bytes: Uint8Array): { kind: StoredKind; version: number; length: number } | undefined {
  const match = FIRST_LINE.exec(String.fromCharCode(...bytes.subarray(0, LONGEST_FIRST_LINE)));
  return match ? { kind: match[1] as StoredKind, version: Number(match[2]), length: match[0].length } : undefined;
}

export function refusal(file: string, message: string, hint?: string, line = 1): ContentError {
  return new ContentError([{ severity: "error", at: { file, line, column: 1 }, message, ...(hint && { hint }) }]);
}

/** The version of a file of the wanted kind, and what follows its first line. Anything else is refused. */
export function openEnvelope(
  file: string,
  bytes: Uint8Array,
  wanted: StoredKind,
  newest: number,
): { version: number; body: Uint8Array } {
  const head = readFirstLine(bytes);
  if (!head) {
    const cause = bytes.length === 0 ? "it is empty" : `it does not start with "populace ${wanted}" and a version`;
    throw refusal(file, `this is not a ${wanted}, or it is damaged: ${cause}`);
  }
  const { kind, version, length } = head;
  if (kind !== wanted) {
    throw refusal(
      file,
      `this is a ${kind}, not a ${wanted}`,
      kind === "save" ? "`run` and `serve` open a save" : "`replay` opens a recording",
    );
  }
  if (version > newest) {
    throw refusal(
      file,
      `this ${kind} has format version ${version}, which is newer than this program's ${newest}`,
      "upgrade Populace to open it",
    );
  }
  if (version < 1) throw refusal(file, `this ${kind} is damaged: there is no format version ${version}`);
  return { version, body: bytes.subarray(length) };
}
