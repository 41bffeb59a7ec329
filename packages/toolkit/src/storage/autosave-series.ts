import { constants, existsSync, readdirSync, statSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { ContentError } from "@populace/content";
import { MIGRATIONS, readFirstLine, type Snapshot } from "@populace/simulation";
import { renameFile, writeAtomically } from "./atomic-write.js";
import { decodeSave } from "./save-format.js";
import { readStored } from "./stored-file.js";

/** The series of the first world in a folder. Another's is `autosave@WORLD`, which the `save` command cannot name. */
export const FIRST_SERIES = "autosave";
const AUTOSAVES_KEPT = 5;
const AUTOSAVE_FILE = /^(autosave(?:@[^.]+)?)(?:\.[1-4])?\.save$/i;

export const isAutosaveName = (fileName: string): boolean => AUTOSAVE_FILE.test(fileName);

export interface UnreadableSave {
  readonly path: string;
  readonly cause: string;
  /** False for one that may be whole, such as a newer version's or one that this user may not read. */
  readonly isDamaged: boolean;
}

/** The newest autosave that can be read, and those that are newer still. */
export interface SeriesHead {
  readonly newest?: { readonly path: string; readonly snapshot: Snapshot };
  readonly unreadable: readonly UnreadableSave[];
}

/** One world's autosaves: `NAME.save`, and the earlier ones from `NAME.1.save` on. */
export class AutosaveSeries {
  constructor(
    private readonly folder: string,
    readonly name: string,
  ) {}

  static allIn(folder: string): AutosaveSeries[] {
    // Whatever is wrong with the folder is told when it is made.
    const files = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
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

  read(): SeriesHead {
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

  /** The earlier ones move up only once the new one is on the disk, and the newest is never missing. */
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

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
