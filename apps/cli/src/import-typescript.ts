import { createJiti, type Jiti } from "jiti";

let loader: Jiti | undefined;

/** Runs a TypeScript module and those that it imports, with `library` as their "populace". Types are not checked. */
export async function importTypeScript(path: string, library: URL): Promise<Record<string, unknown>> {
  loader ??= createJiti(import.meta.url, {
    virtualModules: { populace: await import(library.href) },
    // Without a node_modules folder, compiled code would be kept in the temporary folder, which other users can write to.
    fsCache: false,
    // It would put a proxy between a module and each use of its imports.
    interopDefault: false,
  });
  return loader.import(path);
}
