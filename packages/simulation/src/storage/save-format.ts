import type { ContentSources, SourceFile } from "@populace/content";
import { Capture } from "@populace/core";
import type { Snapshot, SnapshotDraft } from "../history/snapshot.js";
import { firstLine, openEnvelope, refusal } from "./envelope.js";
import { upgradeSources } from "./first-format.js";
import { upgradeBrains } from "./first-format-brains.js";
import { upgradeCrowd } from "./first-format-crowd.js";
import { upgradeLitter } from "./first-format-litter.js";
import { upgradeMissiles } from "./first-format-missiles.js";
import { upgradePlaces } from "./first-format-places.js";
import { packInParts, unpack } from "./packing.js";

// A save is its first line, and then gzipped MessagePack. The compression is handed in.

export type Migration = (older: Record<string, unknown>) => Record<string, unknown>;

/** Entry n turns version n + 1 into the next. A new section or column that may start empty needs none. */
export const MIGRATIONS: readonly Migration[] = [
  (save) => ({
    ...save,
    sources: upgradeSources(save.sources as ContentSources),
    state: upgradeBrains(upgradePlaces(upgradeMissiles(upgradeLitter(upgradeCrowd(save.state as Snapshot["state"]))))),
  }),
];

/** Where the program is installed is no part of a save. Folders inside `built-in` are, as files in two may share a name. */
export function withoutFolder(file: SourceFile): SourceFile {
  const steps = file.path.split(/[\\/]/);
  const inside = steps.includes("built-in") ? steps.slice(steps.lastIndexOf("built-in") + 1) : steps.slice(-1);
  return { ...file, path: `built-in/${inside.join("/")}` };
}

/** What is to be compressed, in parts of which none takes long. */
export function* partsOfSave({ sources, ...rest }: Snapshot | SnapshotDraft): Iterable<Uint8Array> {
  while (rest.state instanceof Capture && rest.state.step()) yield new Uint8Array();
  const state = rest.state instanceof Capture ? rest.state.finish() : rest.state;
  yield* packInParts({ ...rest, state, sources: { ...sources, builtIn: sources.builtIn.map(withoutFolder) } });
}

function joined(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

export function packSave(snapshot: Snapshot, gzip: (bytes: Uint8Array) => Uint8Array): Uint8Array {
  const head = Uint8Array.from(firstLine("save", MIGRATIONS.length + 1), (character) => character.charCodeAt(0));
  return joined([head, gzip(joined([...partsOfSave(snapshot)]))]);
}

/** Throws a `ContentError` with the cause, for a file that is damaged, newer, or no save. */
export function unpackSave(
  file: string,
  bytes: Uint8Array,
  gunzip: (bytes: Uint8Array) => Uint8Array,
  migrations = MIGRATIONS,
): Snapshot {
  const { version, body } = openEnvelope(file, bytes, "save", migrations.length + 1);
  try {
    const save = unpack(gunzip(body)) as Record<string, unknown>;
    if (typeof save.state !== "object" || typeof save.sources !== "object") throw new Error("it holds no world");
    return migrations.slice(version - 1).reduce((older, migrate) => migrate(older), save) as unknown as Snapshot;
  } catch (error) {
    throw refusal(
      file,
      `this save is damaged: ${error instanceof Error ? error.message : error}`,
      "open an earlier one",
    );
  }
}
