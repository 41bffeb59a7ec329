import { unwatchFile, watchFile } from "node:fs";
import { resolve } from "node:path";
import type { Log } from "@populace/server";
import type { Simulation } from "@populace/simulation";
import { type FSWatcher, watch } from "chokidar";
import { MapReloader } from "./map-reloader.js";

/** An editor's save is often several writes, and a checkout many files. */
const DEBOUNCE_MS = 60;
const POLL_MS = 300;
const PROTOTYPE_FILE = /\.ya?ml$/i;

/** Reloads a served world whenever its prototypes or its maps change. Returns a function that stops watching. */
export async function watchContent(simulation: Simulation, log: Log): Promise<() => Promise<void>> {
  const prototypePaths = new Set(simulation.origin.prototypes.map((path) => resolve(path)));
  const worldFiles = (): string[] => simulation.origin.world.map((path) => resolve(path));
  const maps = new MapReloader(simulation, log);
  const watchers = new Map<string, FSWatcher>();
  let isStopped = false;
  let timer: NodeJS.Timeout | undefined;
  let changed = new Set<string>();

  async function reloadChanged(): Promise<void> {
    const paths = [...changed];
    changed = new Set();
    const ofWorld = new Set(worldFiles());
    // Prototypes go first, since the map's legend may name a new one.
    if (paths.some((path) => !ofWorld.has(path))) await reloadPrototypes();
    if (isStopped || !(maps.isRefused || paths.some((path) => ofWorld.has(path)))) return;
    maps.reload();
    // A tileset that the map has only now named may be written before its watcher is ready.
    for (const path of worldFiles().filter((each) => !watchers.has(each))) followAfresh(path);
  }

  async function reloadPrototypes(): Promise<void> {
    const reply = simulation.execute("reload");
    const { ok, text: message } = await (reply.later ?? reply);
    log({ level: ok ? "info" : "warn", event: ok ? "reloaded" : "reloadFailed", message });
  }

  function onChange(path: string): void {
    changed.add(path);
    clearTimeout(timer);
    timer = setTimeout(reloadChanged, DEBOUNCE_MS);
  }

  function follow(path: string): FSWatcher {
    return watch(path, { ignoreInitial: true, ignored: /[\\/](node_modules|\.git)$/ })
      .on("all", (_event, file) => (file === path || PROTOTYPE_FILE.test(file)) && onChange(file))
      .on("error", (error) => {
        const message = `warning: some changes may go unnoticed: ${(error as Error).message}`;
        log({ level: "warn", event: "watchFailed", message });
      });
  }

  function followAfresh(path: string): void {
    void watchers.get(path)?.close();
    watchers.set(
      path,
      follow(path).once("ready", () => onChange(path)),
    );
  }

  for (const path of new Set([...prototypePaths, ...worldFiles()])) watchers.set(path, follow(path));
  // A watcher dies with its folder, which a git checkout may remove and recreate. Polling notices, and restarts it.
  for (const path of prototypePaths) {
    let wasGone = false;
    watchFile(path, { interval: POLL_MS, persistent: false }, (now, before) => {
      const isNew = wasGone || now.ino !== before.ino || now.birthtimeMs !== before.birthtimeMs;
      wasGone = !now.isDirectory();
      if (!wasGone && isNew) followAfresh(path);
    });
  }
  await Promise.all(Array.from(watchers.values(), (each) => new Promise<void>((ready) => each.once("ready", ready))));
  simulation.observers.add(maps);
  maps.catchUp();
  return async () => {
    isStopped = true;
    simulation.observers.delete(maps);
    clearTimeout(timer);
    for (const path of prototypePaths) unwatchFile(path);
    await Promise.all(Array.from(watchers.values(), (each) => each.close()));
  };
}
