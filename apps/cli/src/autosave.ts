import type { Log } from "@populace/server";
import type { SaveFolder } from "@populace/toolkit";

const NAME = "autosave";
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Saves every so many seconds of real time, if that is above 0. The result stops that, saves again, and says if it could. */
export function autosave(saves: SaveFolder, seconds: number, log: Log): () => Promise<boolean> {
  const save = (): Promise<string | undefined> =>
    saves.save(NAME).then(
      ({ path }) => path,
      (error: Error) => {
        const message = `autosave failed, and the last one stands: ${error.message}`;
        log({ level: "error", event: "saveFailed", message });
        return undefined;
      },
    );
  const timer =
    seconds > 0 ? setInterval(() => saves.isBusy || save(), Math.min(seconds * 1000, LONGEST_TIMER_MS)) : undefined;
  return async () => {
    clearInterval(timer);
    await saves.settled();
    const path = await save();
    if (path !== undefined) log({ level: "info", event: "saved", message: `Saved to ${path}.`, path });
    return path !== undefined;
  };
}
