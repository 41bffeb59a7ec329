import { suggest } from "@populace/core";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { compareText, type Location, startOfFile } from "../diagnostics/locations.js";
import { quote } from "../diagnostics/wording.js";
import { finish, type Steps } from "../steps.js";
import type { SourceFile } from "./source-text.js";

/** A file system, handed in so that this package runs anywhere. */
export interface Files {
  kind(path: string): "file" | "folder" | undefined;
  /** Throws an Error whose message gives the cause in plain words. `limit` is in bytes, in place of the usual one. */
  read(path: string, limit?: number): Uint8Array;
  /** Full paths of the folder's direct children. */
  list(folder: string): readonly string[];
  /** `path`, taken as relative to the folder of `fromFile`. */
  resolve(fromFile: string, path: string): string;
  /** A canonical path: the same for every spelling of, and link to, one file or folder. */
  identity(path: string): string;
}

/** Files held in memory, by paths with forward slashes. Folders are implied. */
export function memoryFiles(files: Record<string, string | Uint8Array>): Files {
  const texts = new Map(Object.entries(files).map(([path, text]) => [normalise(path), text]));
  const list = (folder: string): string[] => {
    const base = normalise(folder);
    const prefix = base === "." ? "" : base === "/" ? base : `${base}/`;
    const inside = [...texts.keys()].filter((path) => path.startsWith(prefix));
    return [...new Set(inside.map((path) => prefix + path.slice(prefix.length).split("/")[0]))].filter(Boolean);
  };
  return {
    kind: (path) => (texts.has(normalise(path)) ? "file" : list(path).length > 0 ? "folder" : undefined),
    read(path) {
      const text = texts.get(normalise(path));
      if (text === undefined) throw new Error("there is no such file");
      return typeof text === "string" ? new TextEncoder().encode(text) : text;
    },
    list,
    resolve: (fromFile, path) =>
      normalise(path.startsWith("/") ? path : `${fromFile}/../${path.replaceAll("\\", "/")}`),
    identity: normalise,
  };
}

function normalise(path: string): string {
  const steps: string[] = [];
  for (const step of path.split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return (path.startsWith("/") ? "/" : "") + steps.join("/") || ".";
}

function nameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

/** Hidden files, which include editors' locks and macOS's `._` twins, and installed packages. */
function isHiddenOrInstalled(path: string): boolean {
  return /^(?:\.|node_modules$)/.test(nameOf(path));
}

/** A path, and where a file names it. */
export interface NamedPath {
  readonly path: string;
  readonly at?: Location;
}

const YAML = /\.ya?ml$/i;

/** The named files, and the `wanted` files under the named folders in sorted order, each once. */
export function collectPrototypeFiles(
  files: Files,
  paths: readonly NamedPath[],
  to: Diagnostics,
  wanted = YAML,
): SourceFile[] {
  return finish(collectInSteps(files, paths, to, wanted));
}

export function* collectInSteps(
  files: Files,
  paths: readonly NamedPath[],
  to: Diagnostics,
  wanted = YAML,
): Steps<SourceFile[]> {
  const sources: SourceFile[] = [];
  const seen = new Set<string>();
  function* visit({ path, at = startOfFile(path) }: NamedPath, named: boolean): Steps<void> {
    yield;
    if (!named && isHiddenOrInstalled(path)) return;
    try {
      const kind = files.kind(path);
      if (kind !== "folder" && !named && !wanted.test(path)) return;
      if (kind === undefined) return reportMissing(files, path, at, to);
      const identity = files.identity(path);
      if (seen.has(identity)) return;
      seen.add(identity);
      if (kind === "file") sources.push({ path, bytes: files.read(path) });
      else for (const child of files.list(path).toSorted(compareText)) yield* visit({ path: child }, false);
    } catch (cause) {
      reportUnreadable(path, cause, at, to);
    }
  }
  for (const path of paths) yield* visit(path, true);
  return sources;
}

/** Reads a file that another file names at `at`. */
export function readNamedFile(
  files: Files,
  path: string,
  at: Location,
  to: Diagnostics,
  limit?: number,
): SourceFile | undefined {
  try {
    return files.kind(path) === undefined
      ? reportMissing(files, path, at, to)
      : { path, bytes: files.read(path, limit) };
  } catch (cause) {
    return reportUnreadable(path, cause, at, to);
  }
}

/** A folder's entries, or none if it cannot be listed. */
export function entriesIn(files: Files, folder: string): readonly string[] {
  try {
    return files.list(folder);
  } catch {
    return [];
  }
}

function reportMissing(files: Files, path: string, at: Location, diagnostics: Diagnostics): undefined {
  const hint =
    neighbourHint(files, path) ?? (at.file === path ? undefined : "a path is relative to the file that names it");
  diagnostics.error(at, `there is no file or folder "${path}"`, hint);
}

function neighbourHint(files: Files, path: string): string | undefined {
  const name = nameOf(path);
  const names = entriesIn(files, files.resolve(path, ".")).map(nameOf);
  if (names.includes(name)) return "it is a link that leads nowhere";
  const [likely] = suggest(name, names);
  if (likely === undefined) return undefined;
  return `did you mean ${quote(likely)}?${likely.toLowerCase() === name.toLowerCase() ? " Letter case counts here" : ""}`;
}

function reportUnreadable(path: string, cause: unknown, at: Location, diagnostics: Diagnostics): undefined {
  diagnostics.error(at, `cannot read ${quote(path)}: ${cause instanceof Error ? cause.message : String(cause)}`);
}
