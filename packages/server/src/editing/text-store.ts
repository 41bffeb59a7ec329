import { createHash } from "node:crypto";
import { CommandError } from "@populace/core";

/** The version of the empty text, and of a file that does not exist. */
export const NONE = "none";
/** A file is parsed in one go between two ticks, so its size is limited. */
export const LONGEST_TEXT = 2 ** 19;
const KEPT_CHARACTERS = 2 ** 24;
const KEPT_TEXTS = 2000;

export function versionOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/** Texts stored by their hash, so that clients share no state and repeating a command does no harm. */
export class TextStore {
  /** The texts of the files on disk, which are never evicted. */
  ofFiles: ReadonlyMap<string, string> = new Map();
  /** Unsaved texts, least recently used first. */
  private readonly drafts = new Map<string, string>();
  private characters = 0;

  get(version: string): string {
    const text = version === NONE ? "" : (this.drafts.get(version) ?? this.ofFiles.get(version));
    if (text === undefined) throw new CommandError(`no text has the version "${version}"`, { refused: "version" });
    if (this.drafts.delete(version)) this.drafts.set(version, text);
    return text;
  }

  splice(version: string, from: number, to: number, insert: string): string {
    const base = this.get(version);
    if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 0 && from <= to && to <= base.length))
      throw new CommandError(`FROM and TO must be whole numbers, in order, from 0 to ${base.length}`);
    if (/[\r\0]/.test(insert)) throw new CommandError("a text has bare line feeds, and no zero characters");
    const text = base.slice(0, from) + insert + base.slice(to);
    if (text.length > LONGEST_TEXT)
      throw new CommandError(`a file that is edited here has at most ${LONGEST_TEXT} characters: split it`);
    return this.keep(text);
  }

  private keep(text: string): string {
    const version = versionOf(text);
    if (!this.drafts.delete(version)) this.characters += text.length;
    this.drafts.set(version, text);
    for (const [oldest, { length }] of this.drafts) {
      if (this.characters <= KEPT_CHARACTERS && this.drafts.size <= KEPT_TEXTS) break;
      this.drafts.delete(oldest);
      this.characters -= length;
    }
    return version;
  }
}
