import { accessSync, existsSync } from "node:fs";
import { Session } from "node:inspector";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { CommandError } from "@populace/core";
import { orFail, statOf } from "./file-errors.js";
import { isOneOf } from "./input-files.js";

/** The output files, by the name of the option that gave them. */
type Outputs = Readonly<Record<string, string | readonly string[] | undefined>>;

/** These are written after the run, so their folders are checked before it. Other outputs fail when they are opened. */
const WRITTEN_LAST: ReadonlySet<string> = new Set(["save", "test"]);

/** Throws if an output would overwrite an input, a plugin or another output, or has no folder. Call it before a run. */
export function checkOutputs(inputs: readonly string[], outputs: Outputs, plugins: readonly string[] = []): void {
  const files = Object.entries(outputs)
    .flatMap(([option, paths = []]) => [paths].flat().map((path) => ({ option, path })))
    .filter(({ path }) => !statOf(path)?.isCharacterDevice() && !statOf(path)?.isFIFO());
  const modules = plugins.length > 0 && files.some(({ path }) => existsSync(path)) ? loadedModules() : [];
  for (const [index, { option, path }] of files.entries()) {
    const earlier = files.slice(0, index).find((other) => isOneOf(path, [other.path]));
    if (earlier)
      throw new CommandError(`--${option} would overwrite ${path}, which is the file of --${earlier.option}`);
    if (isOneOf(path, [...inputs, ...plugins, ...modules]))
      throw new CommandError(`--${option} would overwrite ${path}, which is a file that is being read`);
    if (WRITTEN_LAST.has(option)) orFail(`cannot write ${path}`, () => accessSync(dirname(path)));
  }
}

/** Includes all that the plugins import. Only the debugger can list ES modules, and only `require` lists JSON. */
function loadedModules(): string[] {
  const paths = Object.keys(createRequire(import.meta.url).cache);
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params: { url } }) => {
    if (url.startsWith("file:")) paths.push(fileURLToPath(url));
  });
  session.post("Debugger.enable");
  session.disconnect();
  return paths;
}
