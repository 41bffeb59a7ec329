import { suggest } from "@populace/core";
import { compareText, type Diagnostics, type Location } from "../diagnostics/diagnostics.js";
import { quote } from "../diagnostics/wording.js";
import { finish, type Steps } from "../steps.js";
import { type SourceFile, startOfFile } from "./source-text.js";

/** A file system, handed in so that this package runs anywhere. */
export interface Files {
  kind(path: string): "file" | "folder" | undefined;
  /** Throws an Error whose message is the plain cause. */
  read(path: string): Uint8Array;
  /** Full paths of the folder's direct children. */
  list(folder: string): readonly string[];
  /** `path`, taken as relative to the folder of `fromFile`. */
  resolve(fromFile: string, path: string): string;
  /** The same for two spellings of, or links to, one file or folder. */
  identity(path: string): string;
}

/** Files held in memory, by paths with forward slashes. Folders are implied. */
export function memoryFiles(files: Record<string, string>): Files {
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
      return new TextEncoder().encode(text);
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
function isClutter(path: string): boolean {
  return /^(?:\.|node_modules$)/.test(nameOf(path));
}

/** The named files, and the `.yml` and `.yaml` files under the named folders in sorted order, each once. */
export function collectPrototypeFiles(
  files: Files,
  paths: readonly { path: string; at?: Location }[],
  diagnostics: Diagnostics,
): SourceFile[] {
  return finish(collectInSteps(files, paths, diagnostics));
}

export function* collectInSteps(
  files: Files,
  paths: readonly { path: string; at?: Location }[],
  diagnostics: Diagnostics,
): Steps<SourceFile[]> {
  const sources: SourceFile[] = [];
  const seen = new Set<string>();
  function* visit(path: string, at: Location, named: boolean): Steps<void> {
    yield;
    if (!named && isClutter(path)) return;
    const wanted = named || /\.ya?ml$/i.test(path);
    try {
      const kind = files.kind(path);
      if (kind === undefined && wanted) reportMissing(files, path, at, diagnostics);
      if (kind === undefined || (kind === "file" && !wanted)) return;
      const identity = files.identity(path);
      if (seen.has(identity)) return;
      seen.add(identity);
      if (kind === "file") sources.push({ path, bytes: files.read(path) });
      else for (const child of files.list(path).toSorted(compareText)) yield* visit(child, startOfFile(child), false);
    } catch (cause) {
      reportUnreadable(path, cause, at, diagnostics);
    }
  }
  for (const { path, at } of paths) yield* visit(path, at ?? startOfFile(path), true);
  return sources;
}

/** A file that another names at `at`. */
export function readNamedFile(
  files: Files,
  path: string,
  at: Location,
  diagnostics: Diagnostics,
): SourceFile | undefined {
  try {
    if (files.kind(path) !== undefined) return { path, bytes: files.read(path) };
    reportMissing(files, path, at, diagnostics);
  } catch (cause) {
    reportUnreadable(path, cause, at, diagnostics);
  }
  return undefined;
}

function reportMissing(files: Files, path: string, at: Location, diagnostics: Diagnostics): void {
  const hint =
    neighbourHint(files, path) ?? (at.file === path ? undefined : "a path is relative to the file that names it");
  diagnostics.error(at, `there is no file or folder "${path}"`, hint);
}

function neighbourHint(files: Files, path: string): string | undefined {
  const name = nameOf(path);
  let names: string[];
  try {
    names = files.list(files.resolve(path, ".")).map(nameOf);
  } catch {
    return undefined;
  }
  if (names.includes(name)) return "it is a link that leads nowhere";
  const [likely] = suggest(name, names);
  if (likely === undefined) return undefined;
  return `did you mean ${quote(likely)}?${likely.toLowerCase() === name.toLowerCase() ? " Letter case counts here" : ""}`;
}

function reportUnreadable(path: string, cause: unknown, at: Location, diagnostics: Diagnostics): void {
  diagnostics.error(at, `cannot read ${quote(path)}: ${cause instanceof Error ? cause.message : String(cause)}`);
}
