import { constants, readdirSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { ContentError } from "@populace/content";
import { MIGRATIONS, readFirstLine, type Snapshot } from "@populace/simulation";
import { isFile, renameFile, writeAtomically } from "./atomic-write.js";
import { statOf } from "./file-errors.js";
import { decodeSave } from "./save-format.js";
import { readStored } from "./stored-file.js";

/** The series name of the first world in a folder. Others use `autosave@WORLD`, which `save` refuses as a name. */
export const FIRST_SERIES = "autosave";
const AUTOSAVES_KEPT = 5;
const AUTOSAVE_FILE = /^(autosave(?:@[^.]+)?)(?:\.[1-4])?\.save$/i;

export const isAutosaveName = (fileName: string): boolean => AUTOSAVE_FILE.test(fileName);

export interface LoadedAutosave {
  readonly path: string;
  readonly snapshot: Snapshot;
}

export interface UnreadableSave {
  readonly path: string;
  readonly cause: string;
  /** False if the file may be intact: a newer version wrote it, or this user may not read it. */
  readonly isDamaged: boolean;
}

/** One world's autosaves: `NAME.save`, and the earlier ones from `NAME.1.save` on. */
export class AutosaveSeries {
  constructor(
    private readonly folder: string,
    readonly name: string,
  ) {}

  static allIn(folder: string): AutosaveSeries[] {
    // A bad folder is reported later, when it is created.
    const files = statOf(folder)?.isDirectory() ? readdirSync(folder) : [];
    const names = files.flatMap((file) => AUTOSAVE_FILE.exec(file)?.[1] ?? []);
    return Array.from(new Set(names.sort()), (name) => new AutosaveSeries(folder, name));
  }

  get path(): string {
    return this.pathAt(0);
  }

  get lockPath(): string {
    return join(this.folder, `.${this.name}.lock`);
  }

  /** The newest first. */
  files(): string[] {
    return Array.from({ length: AUTOSAVES_KEPT }, (_, age) => this.pathAt(age)).filter(isFile);
  }

  /** Returns the newest autosave that can be read, and any newer ones that cannot. */
  read(): { newest?: LoadedAutosave; unreadable: UnreadableSave[] } {
    const unreadable: UnreadableSave[] = [];
    for (const path of this.files()) {
      let bytes: Uint8Array | undefined;
      try {
        bytes = readStored(path);
        return { newest: { path, snapshot: decodeSave(path, bytes) }, unreadable };
      } catch (error) {
        if (!(error instanceof ContentError)) throw error;
        const isDamaged = bytes !== undefined && (readFirstLine(bytes)?.version ?? 0) <= MIGRATIONS.length + 1;
        unreadable.push({ path, cause: error.diagnostics[0].message, isDamaged });
      }
    }
    return { unreadable };
  }

  /** Rotates the older saves only once the new one is on the disk, so the newest is never missing. */
  write(bytes: Uint8Array): Promise<void> {
    return writeAtomically(this.path, bytes, async () => {
      if (!isFile(this.path)) return;
      let free = 1;
      while (free < AUTOSAVES_KEPT - 1 && isFile(this.pathAt(free))) free++;
      for (; free > 1; free--) await renameFile(this.pathAt(free - 1), this.pathAt(free));
      await copyFile(this.path, this.pathAt(1), constants.COPYFILE_FICLONE);
    });
  }

  private pathAt(age: number): string {
    return join(this.folder, age === 0 ? `${this.name}.save` : `${this.name}.${age}.save`);
  }
}
