import { compareText, type Files } from "@populace/content";

/** macOS leaves a `._` twin beside each file on some disks. */
const PROJECT_FILE = /(?:^|[\\/])(?!\._)[^\\/]*\.tiled-project$/i;
const CLIMBS = /(?:^|[\\/])\.\.$/;

/** The folder of a file, then each one above it. */
export function* foldersAbove(files: Files, path: string): Generator<{ folder: string; entries: readonly string[] }> {
  const seen = new Set<string>();
  let folder = files.resolve(path, ".");
  for (; !seen.has(files.identity(folder)); folder = files.resolve(`${folder}/_`, "..")) {
    seen.add(files.identity(folder));
    let entries: readonly string[];
    try {
      entries = files.list(folder);
    } catch {
      // A folder that may be passed through but not listed, as home folders often are.
      entries = [];
    }
    // Files in memory have no root folder to stop at.
    if (entries.length === 0 && CLIMBS.test(folder)) return;
    yield { folder, entries };
  }
}

/** A map does not name its project. These are the project files of the nearest folder that has any. */
export function findProjectFiles(files: Files, mapPath: string): string[] {
  for (const { entries } of foldersAbove(files, mapPath)) {
    const found = entries.filter((path) => PROJECT_FILE.test(path));
    if (found.length > 0) return found.sort(compareText);
  }
  return [];
}
