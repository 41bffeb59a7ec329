import { resolve } from "node:path";
import type { Simulation } from "@populace/populace";
import type { Log } from "@populace/server";
import { watch } from "chokidar";

/** An editor's save is often several writes, and a checkout many files. */
const SETTLE_MS = 60;
const PROTOTYPE_FILE = /\.ya?ml$/i;

/** Reloads a served world whenever its prototype files change. The result stops the watching. */
export async function watchContent(simulation: Simulation, log: Log): Promise<() => Promise<void>> {
  const named = new Set(simulation.origin.prototypes.map((path) => resolve(path)));
  const fixed = new Set(simulation.origin.world.map((path) => resolve(path)));
  const watcher = watch([...named, ...fixed], { ignoreInitial: true, ignored: /[\\/](node_modules|\.git)$/ });
  let timer: NodeJS.Timeout | undefined;
  let changed = new Set<string>();

  async function settle(): Promise<void> {
    const paths = [...changed];
    changed = new Set();
    for (const path of paths.filter((each) => fixed.has(each))) {
      const message = `${path} has changed; a world's map and spawns are read only at the start`;
      log({ level: "warn", event: "worldChanged", message, path });
    }
    if (paths.every((path) => fixed.has(path))) return;
    const reply = simulation.execute("reload");
    const { ok, text: message } = await (reply.later ?? reply);
    log({ level: ok ? "info" : "warn", event: ok ? "reloaded" : "reloadFailed", message });
  }

  watcher.on("all", (_event, path) => {
    if (!PROTOTYPE_FILE.test(path) && !named.has(path) && !fixed.has(path)) return;
    changed.add(path);
    clearTimeout(timer);
    timer = setTimeout(settle, SETTLE_MS);
  });
  watcher.on("error", (error) => {
    const message = `warning: some changes may go unnoticed: ${(error as Error).message}`;
    log({ level: "warn", event: "watchFailed", message });
  });
  if (named.size + fixed.size > 0) await new Promise<void>((ready) => watcher.once("ready", ready));
  return () => {
    clearTimeout(timer);
    return watcher.close();
  };
}
