// Gathers the bundles and the declarations into the root's `dist`, which is all the code that is installed. The
// checkout's layout is mirrored, so that paths relative to a module (the prototypes, the worker) lead to the same files.
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { BUNDLED, filesIn, readManifest, root, workspaceFolders } from "./workspace.mjs";

const WORKSPACE_IMPORT = /\b(from\s*|import\s*\(?\s*)["']@populace\/([\w-]+)(?:\/([\w-]+))?["']/g;

/** Copies a module, with its imports of our packages made relative. `index` is the index's folder in a package. */
function ship(source, path, index, dist) {
  const link = (_, keyword, name, entry = "index") =>
    `${keyword}"./${posix.relative(posix.dirname(path), `packages/${name}/${index}/${entry}.js`)}"`;
  mkdirSync(join(dist, path, ".."), { recursive: true });
  writeFileSync(join(dist, path), readFileSync(join(root, source), "utf8").replace(WORKSPACE_IMPORT, link));
}

export function assembleDistribution(packageFolder = root) {
  const dist = join(packageFolder, "dist");
  rmSync(dist, { recursive: true, force: true });
  for (const folder of workspaceFolders().filter((each) => each !== BUNDLED)) {
    for (const file of filesIn(`${folder}/dist`)) ship(file, file, "dist", dist);
    // Listed from the sources, because tsc leaves the output of a deleted file behind.
    for (const file of filesIn(`${folder}/src`)) {
      const declarations = file.replace(/(?<!\.d)\.ts$/, ".d.ts");
      ship(declarations === file ? file : `.build/${declarations}`, declarations, "src", dist);
    }
  }
  const filter = (path) => !/(prototypes[\\/]tests|\.inputs)$/.test(path);
  for (const folder of [`${BUNDLED}/dist`, "prototypes"])
    cpSync(join(root, folder), join(dist, folder), { recursive: true, filter });
  chmodSync(join(packageFolder, readManifest(root).bin.populace), 0o755);
}
