// Gathers the built packages into the root's `dist`, which is all that the installed package holds. The checkout's
// layout is mirrored, so that paths relative to a module (the prototypes, the worker) lead to the same files.
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { BUNDLED, readManifest, root, shippedSources, workspaceFolders } from "./workspace.mjs";

const WORKSPACE_IMPORT = /\b(from\s*|import\s*\(?\s*)(["'])(@populace\/[\w-]+)\2/g;
const EMBEDDED = "packages/embedding/dist/built-in.js";

export function assembleDistribution() {
  const dist = join(root, "dist");
  const folders = workspaceFolders().filter((folder) => folder !== BUNDLED);
  const entries = new Map(
    folders.map((folder) => [readManifest(join(root, folder)).name, join(dist, folder, "dist/index.js")]),
  );
  rmSync(dist, { recursive: true, force: true });
  for (const folder of folders) {
    const isJoined = readManifest(join(root, folder)).scripts.build.includes("join-modules");
    // Listed from the sources, because tsc leaves the output of a deleted file behind.
    const outputs = shippedSources(folder)
      .filter((file) => !file.endsWith(".d.ts"))
      .flatMap((file) => [file.replace(/ts$/, "js"), file.replace(/ts$/, "d.ts")])
      .filter((file) => !isJoined || file === "index.js" || file.endsWith(".d.ts"));
    for (const file of outputs) {
      const target = join(dist, folder, "dist", file);
      const code = readFileSync(join(root, folder, "dist", file), "utf8").replace(
        WORKSPACE_IMPORT,
        (_, keyword, _quote, name) =>
          `${keyword}"./${relative(dirname(target), entries.get(name)).replaceAll(sep, "/")}"`,
      );
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, code);
    }
  }
  cpSync(join(root, BUNDLED, "dist"), join(dist, BUNDLED, "dist"), { recursive: true });
  cpSync(join(root, EMBEDDED), join(dist, EMBEDDED));
  cpSync(join(root, "prototypes"), join(dist, "prototypes"), { recursive: true });
  rmSync(join(dist, "prototypes/tests"), { recursive: true });
  chmodSync(join(root, readManifest(root).bin.populace), 0o755);
}
