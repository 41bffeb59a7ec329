import { isDeepStrictEqual } from "node:util";
import { ContentError, Diagnostics, formatDiagnostic, startOfFile, type WorldDefinition } from "@populace/content";
import type { Log } from "@populace/server";
import {
  checkLayout,
  editTowards,
  type HostUpdate,
  type Layout,
  layoutOf,
  type RunObserver,
  type Simulation,
} from "@populace/simulation";
import { readWorldFile } from "../platform.js";
import { digestOf, runningLayout, setRunningLayout } from "./running-layout.js";

/** The parts of a world's files that a running world does not take in. */
const READ_AT_START: Readonly<Record<string, (definition: WorldDefinition) => unknown>> = {
  spawns: ({ spawn }) => spawn,
  script: ({ script }) => script,
  "portals to other worlds": ({ portals }) => portals.filter(({ world }) => world !== undefined),
  "list of prototypes": ({ prototypes }) => prototypes,
  seed: ({ seed }) => seed,
  "tick rate": ({ tickRate }) => tickRate,
  capacity: ({ capacity }) => capacity,
  start: ({ start }) => start?.path,
};

/** Brings a running world's grids, meshes and portals up to date with its files, by an update that is recorded as a host's is. */
export class MapReloader implements RunObserver {
  /** Whether the files have a map that was refused, and that a new prototype might mend. */
  isRefused = false;
  /** The edits so far, so that after a rewind the next is found against the map of that time. */
  private readonly edits: { readonly tick: number; readonly before: Layout }[] = [];
  /** As the files were last read. What needs a restart is told of once. */
  private definition: WorldDefinition | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly log: Log,
  ) {
    this.definition = simulation.origin.definition;
  }

  updated({ layout }: HostUpdate): void {
    if (!layout) return;
    this.edits.push({ tick: this.simulation.world.tick, before: layout.before });
    setRunningLayout(this.simulation, layout.after);
  }

  rewound(): void {
    const first = this.edits.findIndex(({ tick }) => tick >= this.simulation.world.tick);
    if (first >= 0) this.forgetFrom(first);
  }

  /** Reads the world's files again. */
  reload(): void {
    const { simulation } = this;
    const { file } = simulation.origin;
    const before = runningLayout(simulation);
    if (file === undefined || !before) {
      this.warn(`${file} or a map has changed, but this world came from a save, and keeps the map that it had`);
      return;
    }
    const diagnostics = new Diagnostics();
    const definition = readWorldFile(file, diagnostics);
    // Even a broken map names its tilesets, and the fault may be mended in one of those.
    const sources = [...(diagnostics.hasErrors ? simulation.origin.world : []), ...(definition?.sources ?? [])];
    simulation.origin = { ...simulation.origin, world: [...new Set(sources)] };
    if (definition && !diagnostics.hasErrors && !definition.start) this.takeIn(definition, before, diagnostics);
    this.isRefused = diagnostics.hasErrors;
    if (definition && !this.isRefused) this.warnOfRest(definition);
    else {
      const message = `${new ContentError(diagnostics.list()).message}\nthe map is refused, and the old one stays`;
      this.log({ level: "warn", event: "reloadFailed", message });
    }
  }

  /** Takes in what was edited while the server was stopped, if an autosave has brought back an older map. */
  catchUp(): void {
    const [{ definition }, running] = [this, runningLayout(this.simulation)];
    if (definition && running && !isDeepStrictEqual(running, layoutOf(definition))) this.reload();
  }

  private takeIn(definition: WorldDefinition, before: Layout, diagnostics: Diagnostics): void {
    const { simulation } = this;
    const layout = editTowards(definition, before);
    if (isDeepStrictEqual(before, layout.after)) return;
    checkLayout(definition, simulation.content, diagnostics);
    if (diagnostics.hasErrors) return;
    const count = this.edits.length;
    for (const { message } of simulation.update({ layout })) diagnostics.error(startOfFile(definition.file), message);
    if (diagnostics.hasErrors) this.forgetFrom(count);
    else {
      const summary = `reloaded the map of ${definition.file} at tick ${simulation.world.tick}`;
      const message = [...diagnostics.list().map(formatDiagnostic), summary].join("\n");
      this.log({ level: "info", event: "mapReloaded", message });
    }
  }

  private forgetFrom(index: number): void {
    const [first] = this.edits.splice(index);
    if (first) setRunningLayout(this.simulation, first.before);
  }

  private warnOfRest(definition: WorldDefinition): void {
    const last = this.definition ?? definition;
    const changed = Object.entries(READ_AT_START)
      .filter(([, partOf]) => digestOf(partOf(last)) !== digestOf(partOf(definition)))
      .map(([name]) => name);
    this.definition = definition;
    if (changed.length > 0)
      this.warn(
        `${definition.file} needs a restart, with --fresh if it autosaves, for what is read only at the start: its ${changed.join(", ")}`,
      );
  }

  private warn(news: string): void {
    const { file: path = null } = this.simulation.origin;
    this.log({ level: "warn", event: "worldChanged", message: `warning: ${news}`, path });
  }
}
