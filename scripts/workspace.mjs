// What is where in the checkout, and whether what was made from it is up to date.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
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

export const BUILT_IN = "prototypes/built-in";

/** The file at a path, or the files under it, without tests and fixtures. Both are given from the root. */
export function filesIn(path) {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path), { recursive: true })
    .filter((file) => /\.(tsx?|js|css|html|yml)$/.test(file) && !/\.(test|fixture)\.ts$/.test(file))
    .map((file) => `${path}/${file.replaceAll("\\", "/")}`)
    .sort();
}

function fingerprint(paths) {
  const hash = createHash("sha1");
  for (const file of paths.flatMap(filesIn)) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

/** Whether a job last ran on these very inputs, and its outputs are still there. */
export function isCurrent({ stamp, inputs, outputs = [] }) {
  const isThere = [stamp, ...outputs].every((path) => existsSync(join(root, path)));
  return isThere && readFileSync(join(root, stamp), "utf8") === fingerprint(inputs);
}

export async function refresh(job, work) {
  if (isCurrent(job)) return;
  // Taken first, so that a file saved during the work makes the next run do it again.
  const inputs = fingerprint(job.inputs);
  rmSync(join(root, job.stamp), { force: true });
  await work();
  writeFileSync(join(root, job.stamp), inputs);
}

/** A development tool's entry file. Node runs it directly, since the shims in `.bin` differ by platform. */
export function toolPath(packageName, command) {
  const folder = join(root, "node_modules", packageName);
  const { bin } = readManifest(folder);
  return join(folder, typeof bin === "string" ? bin : bin[command]);
}
