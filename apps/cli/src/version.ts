import { existsSync, readFileSync } from "node:fs";

/** The root package's version. Installed, this file lies one folder deeper than in a clone, under `dist`. */
export function installedVersion(): string {
  const inClone = new URL("../../../package.json", import.meta.url);
  const manifest = existsSync(inClone) ? inClone : new URL("../package.json", inClone);
  return JSON.parse(readFileSync(manifest, "utf8")).version;
}
