import { existsSync } from "node:fs";
import { access, constants, mkdir } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { defineCommand, field } from "@populace/content";
import { type Command, CommandError } from "@populace/core";
import type { Simulation, Snapshot, SnapshotDraft } from "@populace/simulation";
import { writeAtomically } from "./atomic-write.js";
import { FIRST_SERIES, isAutosaveName } from "./autosave-series.js";
import { orFail } from "./file-errors.js";
import { inputFiles, isOneOf } from "./input-files.js";
import { encodeSave } from "./save-format.js";

/** Allows no separator and no leading dot, so a name cannot leave its folder; nor any of Windows's device names. */
const NAME = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]{0,59}$/iu;
const MAX_WAITING = 4;

export interface SaveReceipt {
  readonly path: string;
  readonly tick: number;
  readonly bytes: number;
}

/** Saves the world as it is at the call. The world may keep running while the file is written. */
export async function saveWorld(simulation: Simulation, path: string): Promise<SaveReceipt> {
  const snapshot = simulation.draftSnapshot();
  const bytes = await encodeSave(snapshot);
  await writeAtomically(path, bytes);
  return { path, tick: snapshot.state.tick, bytes: bytes.length };
}

/** The one folder that a server's clients can save into. Saves reach the disk in the order that they were taken. */
export class SaveFolder {
  /** Set while the server autosaves. `save autosave` then calls it. */
  autosave: (() => Promise<SaveReceipt>) | undefined;

  /** Resolves once no save is under way. */
  settled: Promise<unknown> = Promise.resolve();
  private readonly written = new Set<string>();
  private waiting = 0;

  constructor(
    private readonly simulation: Simulation,
    private readonly folder: string,
  ) {}

  get isBusy(): boolean {
    return this.waiting > 0;
  }

  /** Makes the folder. Throws a `CommandError` if it cannot be written to. */
  async prepare(): Promise<void> {
    await orFail(`cannot make the folder ${this.folder}`, () => mkdir(this.folder, { recursive: true }));
    await orFail(`cannot write to the folder ${this.folder}`, () => access(this.folder, constants.W_OK));
  }

  save(name: string): Promise<SaveReceipt> {
    if (!NAME.test(name)) {
      throw new CommandError(
        `"${name}" cannot name a save: use up to 60 letters, digits, spaces, dots and dashes, starting with a letter or digit`,
      );
    }
    if (this.waiting >= MAX_WAITING)
      throw new CommandError(`${MAX_WAITING} saves are still being written; try again when they are done`);
    const path = resolve(this.folder, name.endsWith(".save") ? name : `${name}.save`);
    const fileName = basename(path).toLowerCase();
    if (this.autosave && fileName === `${FIRST_SERIES}.save`) return this.autosave();
    if (isAutosaveName(fileName) && (this.autosave || (existsSync(path) && !this.written.has(path))))
      throw new CommandError(`${path} is for a server's autosaves: choose another name`);
    // The save that is being served may be overwritten.
    const inputs = inputFiles(this.simulation).filter((file) => file !== this.simulation.origin.file);
    if (isOneOf(path, inputs))
      throw new CommandError(`this world was made from ${path}, so that is not overwritten: choose another name`);
    this.written.add(path);
    return this.enqueue(path, this.simulation.draftSnapshot(), (bytes) => writeAtomically(path, bytes));
  }

  /** Encodes a snapshot and passes it to `write`, once the earlier saves are done. */
  enqueue(
    path: string,
    snapshot: Snapshot | SnapshotDraft,
    write: (bytes: Uint8Array) => Promise<void>,
  ): Promise<SaveReceipt> {
    const done = this.settled.then(async () => {
      const bytes = await encodeSave(snapshot);
      await this.prepare();
      await write(bytes);
      return { path: resolve(path), tick: snapshot.state.tick, bytes: bytes.length };
    });
    this.waiting++;
    this.settled = done.catch(() => undefined).then(() => this.waiting--);
    return done;
  }

  readonly command: Command = defineCommand({
    name: "save",
    summary: "Saves the world into the server's save folder",
    fields: { name: field.text() },
    readOnly: true,
    role: "admin",
    run: ({ name }) => ({
      text: "saving",
      later: this.save(name).then((data) => ({ text: `saved tick ${data.tick} to ${data.path}`, data })),
    }),
  });
}
