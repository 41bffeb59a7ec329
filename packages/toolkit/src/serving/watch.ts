import { unwatchFile, watchFile } from "node:fs";
import { resolve } from "node:path";
import type { Log } from "@populace/server";
import type { Simulation } from "@populace/simulation";
import { type FSWatcher, watch } from "chokidar";

/** An editor's save is often several writes, and a checkout many files. */
const DEBOUNCE_MS = 60;
const POLL_MS = 300;
const PROTOTYPE_FILE = /\.ya?ml$/i;

/** Reloads a served world whenever its prototype files change. Returns a function that stops watching. */
export async function watchContent(simulation: Simulation, log: Log): Promise<() => Promise<void>> {
  const prototypePaths = new Set(simulation.origin.prototypes.map((path) => resolve(path)));
  const worldFiles = new Set(simulation.origin.world.map((path) => resolve(path)));
  let timer: NodeJS.Timeout | undefined;
  let changed = new Set<string>();

  async function reloadChanged(): Promise<void> {
    const paths = [...changed];
    changed = new Set();
    for (const path of paths.filter((each) => worldFiles.has(each))) {
      const message = `${path} has changed; a world's map and spawns are read only at the start`;
      log({ level: "warn", event: "worldChanged", message, path });
    }
    if (paths.every((path) => worldFiles.has(path))) return;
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

  const watchers = new Map(Array.from(new Set([...prototypePaths, ...worldFiles]), (path) => [path, follow(path)]));
  // A watcher dies with its folder, which a git checkout may remove and recreate. Polling notices, and restarts it.
  for (const path of prototypePaths) {
    let wasGone = false;
    watchFile(path, { interval: POLL_MS, persistent: false }, (now, before) => {
      const isNew = wasGone || now.ino !== before.ino || now.birthtimeMs !== before.birthtimeMs;
      wasGone = !now.isDirectory();
      if (wasGone || !isNew) return;
      void watchers.get(path)?.close();
      watchers.set(
        path,
        follow(path).once("ready", () => onChange(path)),
      );
    });
  }
  await Promise.all(Array.from(watchers.values(), (each) => new Promise<void>((ready) => each.once("ready", ready))));
  return async () => {
    clearTimeout(timer);
    for (const path of prototypePaths) unwatchFile(path);
    await Promise.all(Array.from(watchers.values(), (each) => each.close()));
  };
}
