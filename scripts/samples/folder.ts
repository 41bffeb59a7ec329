import { cpSync, existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

export const RECORDING = "world.rec";

/**
 * The folder to make a version's samples in. A new one starts as a copy of the latest, for its world and prototypes.
 * One that holds a recording is finished, and is refused: what a release stored can never be made again.
 */
export function prepareFolder(samples: string, version: string): string {
  const folder = join(samples, version);
  if (existsSync(join(folder, RECORDING))) {
    throw new Error(
      `${version} has its samples already. Raise the version; or, if ${version} is not released, delete its ${RECORDING}`,
    );
  }
  if (!existsSync(folder)) {
    const [latest] = readdirSync(samples)
      .sort(new Intl.Collator("en", { numeric: true }).compare)
      .slice(-1);
    cpSync(join(samples, latest), folder, { recursive: true, filter: (path) => basename(path) !== RECORDING });
  }
  return folder;
}
