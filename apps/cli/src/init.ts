import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { Exit, Failure, print } from "./output.js";
import { shellWord } from "./shell-word.js";

const STARTER = fileURLToPath(new URL("../../../prototypes/starter/", import.meta.url));

export function defineInit(program: Command, finish: (status: Exit) => void): void {
  program
    .command("init")
    .description("write a small project to start from: a world, an NPC and a test")
    .argument("<DIR>", "the folder, which is made if need be; no file in it is overwritten")
    .action(async (folder) => finish(await initCommand(folder)));
}

async function initCommand(folder: string): Promise<Exit> {
  const files = starterFiles().map(([name, text]) => [join(folder, name), text]);
  const taken = files.map(([path]) => path).filter((path) => existsSync(path));
  if (taken.length > 0) throw new Failure(`nothing was written, because it would overwrite ${taken.join(", ")}`);
  try {
    for (const [path] of files) mkdirSync(dirname(path), { recursive: true });
    for (const [path, text] of files) writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    throw new Failure(`cannot write the project: ${(error as Error).message}`);
  }
  await print([...files.map(([path]) => `wrote ${path}`), `Next: populace test ${shellWord(folder)}`].join("\n"));
  return Exit.Done;
}

function starterFiles(): [name: string, text: string][] {
  return readdirSync(STARTER, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(STARTER, name)).isFile())
    .sort()
    .map((name) => [name, readFileSync(join(STARTER, name), "utf8")]);
}
