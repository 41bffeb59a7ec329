import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { CommandError } from "@populace/core";
import { customTags, jsonSchema, orFail } from "@populace/toolkit";
import { Exit, print } from "../output.js";
import { shellWord } from "../shell-word.js";

const STARTER = fileURLToPath(new URL("../../../../prototypes/starter/", import.meta.url));

export default async function init(folder: string): Promise<Exit> {
  const planned = [...starterFiles(), ...editorFiles()].map(([name, text]) => {
    const path = join(folder, name);
    return { name, path, text, exists: existsSync(path) };
  });
  // The user's own README or editor settings can stay, but the project needs each of its YAML files.
  const clashes = planned.filter(({ name, exists }) => exists && name.endsWith(".yml")).map(({ path }) => path);
  if (clashes.length > 0)
    throw new CommandError(`nothing was written, because it would overwrite ${clashes.join(", ")}`);
  const fresh = planned.filter(({ exists }) => !exists);
  orFail("cannot write the project", () => {
    for (const { path } of fresh) mkdirSync(dirname(path), { recursive: true });
    for (const { path, text } of fresh) writeFileSync(path, text, { flag: "wx" });
  });
  const lines = planned.map(({ path, exists }) => (exists ? `kept your own ${path}` : `wrote ${path}`));
  await print([...lines, `Next: populace test ${shellWord(folder)}`].join("\n"));
  return Exit.Done;
}

function starterFiles(): [name: string, text: string][] {
  return readdirSync(STARTER, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(STARTER, name)).isFile())
    .sort()
    .map((name) => [name, readFileSync(join(STARTER, name), "utf8")]);
}

/** For yaml-language-server, which completes and checks the files as they are typed. */
function editorFiles(): [name: string, text: string][] {
  const settings = {
    "yaml.schemas": {
      "./.vscode/prototypes.schema.json": ["npcs/**/*.yml"],
      "./.vscode/world.schema.json": ["world.yml", "tests/**/*.yml"],
    },
    "yaml.customTags": customTags(),
  };
  const files = { "prototypes.schema": jsonSchema("prototypes"), "world.schema": jsonSchema("world"), settings };
  return Object.entries(files).map(([name, data]) => [
    `.vscode/${name}.json`,
    `${JSON.stringify(data, undefined, 2)}\n`,
  ]);
}
