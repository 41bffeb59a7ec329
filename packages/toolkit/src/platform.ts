import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import {
  ContentError,
  collectPrototypeFiles,
  type Diagnostic,
  Diagnostics,
  type Files,
  LIMITS,
  type SourceFile,
  type WorldDefinition,
} from "@populace/content";
import { readWorld } from "@populace/maps";
import type { Platform } from "@populace/simulation";
import { statOf } from "./storage/file-errors.js";
import { decodeSave } from "./storage/save-format.js";
import { readStored } from "./storage/stored-file.js";
import { bakeInThread } from "./thread-baker.js";

// Whatever reads a world from the disk can bake its meshes.
bakeInThread();

const PROTOTYPES = fileURLToPath(new URL("../../../prototypes/", import.meta.url));
export const DEMO_WORLD: string = join(PROTOTYPES, "demo", "station.yml");

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  ELOOP: "it is a link to itself",
};

function withPlainErrors<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new Error(CAUSES[code] ?? message);
  }
}

export const diskFiles: Files = {
  kind(path) {
    const stats = statOf(path);
    return stats && (stats.isDirectory() ? "folder" : "file");
  },
  read: (path, limit = LIMITS.fileBytes) =>
    withPlainErrors(() => {
      const { size } = statSync(path);
      if (size > limit) throw new Error(`it is too large: the limit is ${limit / 2 ** 20} MiB`);
      return readFileSync(path);
    }),
  list: (folder) => withPlainErrors(() => readdirSync(folder).map((name) => join(folder, name))),
  resolve(fromFile, path) {
    // A path written on Windows has backslashes, and a name saved on macOS may have decomposed accents.
    const slashed = path.replaceAll("\\", "/");
    const spellings = [path, slashed, slashed.normalize("NFD")].map((spelling) =>
      isAbsolute(spelling) ? spelling : join(dirname(fromFile), spelling),
    );
    return spellings.find((spelling) => existsSync(spelling)) ?? spellings[1];
  },
  identity(path) {
    try {
      return realpathSync(path);
    } catch {
      return resolve(path);
    }
  },
};

/** Returns undefined, and reports an error, if the file cannot be read. */
export function readSource(path: string, diagnostics: Diagnostics, limit?: number): SourceFile | undefined {
  try {
    return { path, bytes: diskFiles.read(path, limit) };
  } catch (error) {
    diagnostics.error({ file: path, line: 1, column: 1 }, `cannot read this file: ${(error as Error).message}`);
    return undefined;
  }
}

/** Runs `load` with fresh diagnostics. Throws a `ContentError` if it reports an error, or returns nothing. */
export function loadOrThrow<T>(load: (diagnostics: Diagnostics) => T | undefined): [T, warnings: Diagnostic[]] {
  const diagnostics = new Diagnostics();
  const loaded = load(diagnostics);
  if (!loaded || diagnostics.hasErrors) throw new ContentError(diagnostics.list());
  return [loaded, diagnostics.list()];
}

export function readWorldFile(path: string, diagnostics: Diagnostics): WorldDefinition | undefined {
  const source = readSource(path, diagnostics);
  return source && readWorld(source, diskFiles, diagnostics);
}

export function nodePlatform(): Platform {
  const folder = { path: join(PROTOTYPES, "built-in") };
  const [builtIn] = loadOrThrow((diagnostics) => collectPrototypeFiles(diskFiles, [folder], diagnostics));
  return {
    files: diskFiles,
    builtIn,
    now: () => performance.now(),
    readSave: (path) => decodeSave(path, readStored(path)),
  };
}
