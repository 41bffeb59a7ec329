import type { ContentSources, SourceFile } from "@populace/content";
import type { Capture, WorldState } from "@populace/core";
import type { Layout } from "../layout/layout.js";

/** Which body a player's seat has. The fields' names are part of the save format. */
export interface SavedSeat {
  /** The SHA-256 of the seat's secret key, in hex, so that a save does not give the key away. */
  readonly keyHash: string;
  readonly name: string | null;
  /** The public id of a body in the world, or of one in `AwayPlayers`. */
  readonly body: number;
}

/** An account as it was at the instant of a save. The fields' names are part of the save format. */
export interface SavedAccount {
  /** An `AccountRecord`, as JSON. */
  readonly record: string;
  /** As a seat's, or null if it is not playing. */
  readonly body: number | null;
}

/** Which world an autosave belongs to. The fields' names are part of the save format. */
export interface WorldIdentity {
  /** The path of the file that it began from, relative to the save folder, with forward slashes. Null if it had none. */
  readonly file: string | null;
  /** A hash of that file and its maps, as they were when it began. */
  readonly digest: string;
  /** A hash of the spawns and the script among those. */
  readonly spawnDigest?: string;
  /** The grids and portals that the files had when the world's map was last read from them. */
  readonly layout?: Layout;
}

/** A world between two ticks, with the files of its content. */
export interface Snapshot {
  readonly state: WorldState;
  readonly sources: ContentSources;
  /** These three are a server's. They are no part of the world's state or hash. */
  readonly seats?: readonly SavedSeat[];
  readonly accounts?: readonly SavedAccount[];
  readonly autosaveOf?: WorldIdentity;
}

/** A snapshot whose state is yet to be finished. */
export type SnapshotDraft = Omit<Snapshot, "state"> & { readonly state: Capture };

/** Saved content with newer files on top. A saved file of the same path as a newer one is dropped whole. */
export function underEdits(
  { builtIn, inherited = [], user }: ContentSources,
  edits: readonly SourceFile[],
): ContentSources {
  const paths = new Set(edits.map(({ path }) => path));
  const layers = [...inherited, user].map((files) => files.filter(({ path }) => !paths.has(path)));
  return { builtIn, inherited: layers.filter(({ length }) => length > 0), user: edits };
}
