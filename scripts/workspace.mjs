// What is where in the checkout.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = dirname(dirname(fileURLToPath(import.meta.url)));
export const toolsFolder = join(root, ".tools");

export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The packages and apps, as paths from the root such as `packages/core`. */
export function workspaceFolders() {
  return ["packages", "apps"]
    .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}`))
    .filter((folder) => existsSync(join(root, folder, "package.json")))
    .sort();
}

/** Its libraries are bundled into it, so the installed package does not depend on them. */
export const BUNDLED = "apps/inspector";

/** The sources that a package is built from, as paths from its `src`. */
export function shippedSources(folder) {
  return readdirSync(join(root, folder, "src"), { recursive: true })
    .filter((file) => /\.(tsx?|css|html)$/.test(file) && !/\.(test|fixture)\.ts$/.test(file))
    .sort();
}

/** A development tool's entry file. Node runs it directly, since the shims in `.bin` differ by platform. */
export function toolPath(packageName, command) {
  const folder = join(root, "node_modules", packageName);
  const { bin } = readManifest(folder);
  return join(folder, typeof bin === "string" ? bin : bin[command]);
}
