import { existsSync } from "node:fs";
import * as modules from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { CommandError } from "@populace/core";
import type { Feature } from "@populace/toolkit";

const OWN_LIBRARY = new URL("../../../packages/populace/dist/index.js", import.meta.url);

type Resolve = (name: string, context: object) => unknown;
/** From Node 22.15 on. We build with the types of Node 20. */
const { registerHooks } = modules as {
  registerHooks?(hooks: { resolve(name: string, context: object, next: Resolve): unknown }): void;
};

/** Gives a plugin this program's own "populace", whatever its project has installed, since its definitions must use our stores. */
function resolveOwnLibrary(): void {
  const own = OWN_LIBRARY.href;
  if (registerHooks)
    registerHooks({ resolve: (name, context, next) => next(name === "populace" ? own : name, context) });
  else {
    // Node 20 has only `register`, which Node 26 deprecates.
    const hook = `export const resolve = (name, context, next) => next(name === "populace" ? ${JSON.stringify(own)} : name, context);`;
    modules.register?.(`data:text/javascript,${encodeURIComponent(hook)}`);
  }
}

async function importPlugin(file: string): Promise<Record<string, unknown>> {
  if (!existsSync(file)) throw new CommandError(`there is no plugin file "${file}"`);
  try {
    return await import(pathToFileURL(resolve(file)).href);
  } catch (error) {
    const { code, stack = String(error) } = error as NodeJS.ErrnoException;
    const cause =
      code === "ERR_UNKNOWN_FILE_EXTENSION"
        ? "this Node cannot run it; compile it to JavaScript"
        : stack.split(/\n\s+at .*node:/)[0];
    throw new CommandError(`cannot load the plugin ${file}: ${cause}`);
  }
}

/** Every definition that the files export, alone or in a list. */
export async function loadPlugins(files: readonly string[]): Promise<Feature[]> {
  const { featuresOf, isDefinition, Space, UsageError } = await import("@populace/embedding");
  const definitions = [];
  let space: unknown;
  resolveOwnLibrary();
  for (const file of files) {
    const exports = await importPlugin(file);
    const found = Object.values(exports).flat().filter(isDefinition);
    if (found.length === 0)
      throw new CommandError(
        `the plugin ${file} exports nothing that defineOperator, defineCondition or the like has made; if it is bundled, leave "populace" out of the bundle`,
      );
    definitions.push(...found);
    space ??= exports.space;
  }
  try {
    return featuresOf(definitions, new Space(space ?? {}));
  } catch (error) {
    throw error instanceof UsageError ? new CommandError(error.message) : error;
  }
}
