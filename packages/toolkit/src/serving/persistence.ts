import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { CommandError } from "@populace/core";
import type { ServeSettings } from "@populace/embedding";
import type { Log } from "@populace/server";
import type { Simulation } from "@populace/simulation";
import { isAutosaveName } from "../storage/autosave-series.js";
import { isOneOf } from "../storage/input-files.js";
import { record } from "../storage/recording-file.js";
import { SaveFolder } from "../storage/saves.js";
import { setAside } from "../storage/set-aside.js";
import { Autosaver } from "./autosaver.js";
import { carryOn, type Start, type StartOptions } from "./carry-on.js";
import { type Claim, claimAutosaves } from "./find-autosaves.js";
import { identify } from "./world-identity.js";

type Settings = Pick<ServeSettings, "autosave" | "record" | "urlFile"> & StartOptions & { readonly saves: string };

/** A game may serve one simulation several times. Its world is then ahead of its own autosaves, and stays. */
const autosaved = new WeakMap<Simulation, { readonly path: string; readonly identity: Start["identity"] }>();

/** All that a server keeps on disk: saves, autosaves and the recording. */
export class Persistence {
  private readonly saves: SaveFolder;
  private autosaves: { readonly claim: Claim; readonly start: Start } | undefined;
  private autosaver: Autosaver | undefined;
  private endRecording: (() => void) | undefined;
  private recordingFailures = 0;

  constructor(
    private readonly simulation: Simulation,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.saves = new SaveFolder(simulation, settings.saves);
  }

  /** What is not reaching the disk. */
  get failing(): string[] {
    return [...(this.autosaver?.isFailing ? ["autosave"] : []), ...(this.recordingFailures > 0 ? ["recording"] : [])];
  }

  /** Carries on from the newest autosave. It moves no file, so a server that then cannot listen has cost nothing. */
  async open(): Promise<void> {
    const { simulation, settings } = this;
    for (const path of [settings.record, settings.urlFile])
      if (path !== undefined && isAutosaveName(basename(path)) && isOneOf(dirname(path), [settings.saves]))
        throw new CommandError(`${path} is the name of an autosave: choose another`);
    if (settings.autosave === undefined && !(settings.fresh && existsSync(settings.saves))) return;
    await this.saves.prepare();
    const identity = identify(simulation, settings.saves);
    const claim = await claimAutosaves(simulation, identity, settings.saves);
    try {
      const earlier = autosaved.get(simulation);
      const start =
        earlier && !settings.fresh && isOneOf(earlier.path, [claim.series.path])
          ? { identity: earlier.identity, obsolete: [] }
          : carryOn(simulation, identity, claim, settings, this.log);
      this.autosaves = { claim, start };
    } catch (error) {
      await claim.lock.release();
      throw error;
    }
  }

  /** Moves aside what would be overwritten, and starts the recording. */
  async prepare(): Promise<void> {
    const { record: file } = this.settings;
    for (const path of [...(this.autosaves?.start.obsolete ?? []), ...(file === undefined ? [] : [file])]) {
      const to = await setAside(path);
      if (to !== undefined)
        this.log({ level: "info", event: "movedAside", message: `Moved ${path} aside, to ${to}.`, path, to });
    }
    if (file === undefined) return;
    this.endRecording = await record(this.simulation, file, (message) => {
      this.recordingFailures++;
      this.log({ level: "error", event: "recordingFailed", message });
    });
  }

  /** Starts autosaving, and lets admins save. */
  start(): void {
    const { simulation, saves, autosaves, settings } = this;
    simulation.addCommand(saves.command);
    simulation.addStats("storage", () => ({
      autosaveFailures: this.autosaver?.failures ?? 0,
      autosavedAt: this.autosaver?.savedAt ?? 0,
      recordingFailures: this.recordingFailures,
    }));
    if (!autosaves || settings.autosave === undefined) return;
    const { claim, start } = autosaves;
    const autosaver = new Autosaver(simulation, saves, claim, start.identity, this.log);
    autosaved.set(simulation, { path: claim.series.path, identity: start.identity });
    saves.autosave = () => autosaver.save();
    autosaver.start(settings.autosave);
    this.autosaver = autosaver;
  }

  /** Ends the recording, and saves once more if it has been autosaving. False if that fails. */
  async close(): Promise<boolean> {
    this.endRecording?.();
    const isSaved = (await this.autosaver?.finish()) ?? true;
    this.saves.autosave = undefined;
    await this.saves.settled();
    await this.autosaves?.claim.lock.release();
    return isSaved;
  }
}
