import { existsSync } from "node:fs";
import { basename, dirname, parse } from "node:path";
import { CommandError } from "@populace/core";
import { type AccountStore, accountsOf, type ServeSettings } from "@populace/embedding";
import type { AccountOptions, Ledger, Log } from "@populace/server";
import type { Simulation } from "@populace/simulation";
import { AccountFolder, importAccounts } from "../storage/account-folder.js";
import { AutosaveSeries, isAutosaveName } from "../storage/autosave-series.js";
import { orFail } from "../storage/file-errors.js";
import { isOneOf } from "../storage/input-files.js";
import { moveAside } from "../storage/move-aside.js";
import { record } from "../storage/recording-file.js";
import { SaveFolder, type SaveReceipt } from "../storage/saves.js";
import { type Claim, claimAutosaves, inUse } from "./find-autosaves.js";
import { type ResumeOptions, type ResumeResult, resume } from "./resume.js";
import { runningLayout } from "./running-layout.js";
import { identify } from "./world-identity.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A game may serve one simulation several times. Its world is then newer than its autosaves, and is not replaced. */
const autosaved = new WeakMap<Simulation, Claim & ResumeResult>();

/** The games' own stores that a world of this process is using. */
const storesInUse = new WeakMap<AccountStore, Persistence>();

/** All that a server keeps on disk: saves, autosaves and the recording. */
export class Persistence {
  private readonly saves: SaveFolder;
  /** `autosavedAt` is in seconds since 1970, or 0. */
  private readonly stats = { autosaveFailures: 0, autosavedAt: 0, recordingFailures: 0 };
  private autosaves: (Claim & ResumeResult) | undefined;
  private isAutosaveFailing = false;
  private readonly accountFolder: AccountFolder;
  private ledger: Ledger | undefined;
  private timer: NodeJS.Timeout | undefined;
  private endRecording: (() => void) | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly settings: ServeSettings & ResumeOptions & { readonly saves: string; readonly worldName?: string },
    private readonly log: Log,
  ) {
    this.saves = new SaveFolder(simulation, settings.saves);
    this.accountFolder = new AccountFolder(settings.saves);
  }

  /** Accounts last only in a world that does. Call `open` first. */
  get accounts(): AccountOptions {
    const { name } = parse(this.autosaves?.identity?.file ?? "world");
    return {
      world: this.settings.worldName ?? name,
      store: this.settings.autosave === undefined ? undefined : this.accountStore,
    };
  }

  private get accountStore(): AccountStore {
    return accountsOf(this.simulation.features)?.store ?? this.accountFolder;
  }

  /** Names what is failing to reach the disk. */
  get failing(): string[] {
    return [
      ...(this.isAutosaveFailing ? ["autosave"] : []),
      ...(this.stats.recordingFailures > 0 ? ["recording"] : []),
    ];
  }

  /** Resumes from the newest autosave. It moves no file, so nothing is lost if the server then cannot listen. */
  async open(): Promise<void> {
    const { simulation, settings } = this;
    for (const path of [settings.record, settings.urlFile])
      if (path !== undefined && isAutosaveName(basename(path)) && isOneOf(dirname(path), [settings.saves]))
        throw new CommandError(`${path} is the name of an autosave: choose another`);
    if (settings.autosave === undefined && !(settings.fresh && existsSync(settings.saves))) return;
    await this.saves.prepare();
    const identity = identify(simulation, settings.saves);
    const claim = await claimAutosaves(simulation, identity, settings.saves);
    const earlier = autosaved.get(simulation);
    // Set before resuming, so that `close` releases the lock if that fails.
    this.autosaves = { ...claim, identity: earlier?.identity, obsolete: [] };
    if (!earlier || settings.fresh || !isOneOf(earlier.series.path, [claim.series.path]))
      this.autosaves = { ...claim, ...resume(simulation, identity, claim, settings, this.log) };
    await this.openAccounts();
    await this.storeLeftAccounts(settings.fresh ? undefined : claim.series);
  }

  /** Moves aside the files that would be overwritten, and starts the recording. */
  async prepare(): Promise<void> {
    const { record: file } = this.settings;
    for (const path of [...(this.autosaves?.obsolete ?? []), ...(file === undefined ? [] : [file])]) {
      const to = await moveAside(path);
      if (to !== undefined)
        this.log({ level: "info", event: "movedAside", message: `Moved ${path} aside, to ${to}.`, path, to });
    }
    if (file === undefined) return;
    this.endRecording = await record(this.simulation, file, (message) => {
      this.stats.recordingFailures++;
      this.log({ level: "error", event: "recordingFailed", message });
    });
  }

  /** Starts autosaving, and adds the `save` command. */
  start(ledger: Ledger): void {
    const { simulation, saves, autosaves } = this;
    this.ledger = ledger;
    const seconds = this.settings.autosave;
    simulation.addCommand(saves.command);
    simulation.addStats("storage", () => ({ ...this.stats }));
    if (!autosaves || seconds === undefined) return;
    autosaved.set(simulation, autosaves);
    saves.autosave = () => this.autosave(autosaves);
    const saveIfIdle = (): unknown => saves.isBusy || this.autosave(autosaves).catch(() => undefined);
    if (seconds > 0) this.timer = setInterval(saveIfIdle, Math.min(seconds * 1000, LONGEST_TIMER_MS));
  }

  /** Ends the recording, and takes a last autosave if it has been autosaving. Returns false if that fails. */
  async close(): Promise<boolean> {
    const { saves } = this;
    this.endRecording?.();
    clearInterval(this.timer);
    await saves.settled;
    const path = (await saves.autosave?.().catch(() => undefined))?.path;
    if (path !== undefined) this.log({ level: "info", event: "saved", message: `Saved to ${path}.`, path });
    saves.autosave = undefined;
    await this.ledger?.saved();
    await this.accountFolder.close();
    if (storesInUse.get(this.accountStore) === this) storesInUse.delete(this.accountStore);
    await this.autosaves?.lock.release();
    return !this.isAutosaveFailing;
  }

  private async openAccounts(): Promise<void> {
    const game = accountsOf(this.simulation.features);
    if (game?.store) {
      if (storesInUse.has(game.store))
        throw new CommandError(
          "another world is using this store of accounts, and a player could be in both: give each its own, or keep them all in Redis",
        );
      storesInUse.set(game.store, this);
      await importAccounts(this.settings.saves, game.store, this.log);
    } else if (game) await this.accountFolder.open();
  }

  /** A server that was killed may have left records in its autosave alone. Those of a series that is resumed stay there. */
  private async storeLeftAccounts(resumed: AutosaveSeries | undefined): Promise<void> {
    const game = accountsOf(this.simulation.features);
    const others = AutosaveSeries.allIn(this.settings.saves).filter(({ name }) => name !== resumed?.name);
    // Without accounts, another world's server may be using the folder.
    const series = game ? others : others.filter(({ name }) => name === this.autosaves?.series.name);
    for (const { record } of series.flatMap((each) => each.read().newest?.snapshot.accounts ?? []))
      await orFail("cannot store the accounts of an earlier autosave", () =>
        this.accountStore.save(JSON.parse(record)),
      );
  }

  private async autosave({ series, lock, identity }: Claim & ResumeResult): Promise<SaveReceipt> {
    try {
      const autosaveOf = identity && { ...identity, layout: runningLayout(this.simulation) ?? identity.layout };
      const snapshot = { ...(this.simulation.leftBySeek ?? this.simulation.draftSnapshot()), autosaveOf };
      const receipt = await this.saves.enqueue(series.path, snapshot, async (bytes) => {
        const holder = await lock.take();
        if (holder) throw inUse(series, holder);
        await series.write(bytes);
      });
      void this.ledger?.saved(snapshot.accounts);
      this.isAutosaveFailing = false;
      this.stats.autosavedAt = Date.now() / 1000;
      return receipt;
    } catch (error) {
      this.stats.autosaveFailures++;
      this.isAutosaveFailing = true;
      const message = `autosave failed, and the last one stands: ${(error as Error).message}`;
      this.log({ level: "error", event: "saveFailed", message });
      throw error;
    }
  }
}
