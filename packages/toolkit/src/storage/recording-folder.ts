import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { CommandError } from "@populace/core";
import type { ShapedRecording } from "@populace/simulation";
import { decodeRecording } from "./recording-file.js";
import { readStored } from "./stored-file.js";

/** The recordings that a server's clients may open: plain files that lie directly in one folder. */
export class RecordingFolder {
  constructor(
    private readonly folder: string,
    /** If set, no recording may be opened, for this reason. */
    private readonly whyRefused?: string,
  ) {}

  async list(): Promise<string[]> {
    if (this.whyRefused) throw new CommandError(this.whyRefused);
    const entries = await readdir(this.folder, { withFileTypes: true }).catch(() => []);
    return entries.flatMap((entry) => (entry.isFile() && entry.name.endsWith(".rec") ? entry.name : [])).sort();
  }

  /** The name only picks from the list, so it cannot lead out of the folder. */
  async read(name: string): Promise<ShapedRecording> {
    const names = await this.list();
    const found = names.find((other) => other === name || other === `${name}.rec`);
    if (found === undefined) throw CommandError.unknown("recording", name, names);
    return decodeRecording(found, readStored(join(this.folder, found)));
  }
}
