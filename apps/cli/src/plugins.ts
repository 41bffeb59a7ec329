import { existsSync } from "node:fs";
import * as modules from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { CommandError } from "@populace/core";
import type { Feature } from "@populace/toolkit";

const OWN_LIBRARY = new URL("../../../packages/populace/dist/index.js", import.meta.url);
const TYPESCRIPT = /\.[cm]?ts$/;
/** The first line of a stack that is in Node's module loader or in jiti's. */
const LOADER_FRAME = /\n\s+at .*(?:node:|node_modules[\\/]jiti[\\/])/;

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
  const path = resolve(file);
  try {
    if (TYPESCRIPT.test(file))
      return await (await import("./import-typescript.js")).importTypeScript(path, OWN_LIBRARY);
    return await import(pathToFileURL(path).href);
  } catch (error) {
    const { stack = String(error) } = error as Error;
    throw new CommandError(`cannot load the plugin ${file}: ${stack.split(LOADER_FRAME)[0]}`);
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
    // An ES module lists its exports by name. A TypeScript plugin must give the same order as its compiled form.
    const names = Object.keys(exports).sort();
    const found = names.flatMap((name) => exports[name]).filter(isDefinition);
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
