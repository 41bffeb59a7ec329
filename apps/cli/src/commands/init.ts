import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { CommandError } from "@populace/core";
import { customTags, jsonSchema, orFail } from "@populace/toolkit";
import { Exit, print } from "../output.js";
import { shellWord } from "../shell-word.js";

/** A template is a folder here, and a choice of `--template` in program.ts. Its files are copied as they are. */
const TEMPLATES = fileURLToPath(new URL("../../../../prototypes/templates/", import.meta.url));
/** The project works with the user's own of these. It needs each of its other files. */
const MAY_BE_KEPT = /^(README\.md|package\.json|tsconfig\.json|\.gitignore|\.vscode\/.*)$/;
/** npm leaves any `.gitignore` out of a package. */
const PACKED_GITIGNORE = "gitignore";

type ProjectFile = [name: string, contents: Buffer | string];

export default async function init(folder: string, { template }: { readonly template: string }): Promise<Exit> {
  const planned = [...templateFiles(join(TEMPLATES, template)), ...editorFiles()].map(([name, contents]) => {
    const path = join(folder, name);
    return { name, path, contents, exists: existsSync(path) };
  });
  const clashes = planned.filter(({ name, exists }) => exists && !MAY_BE_KEPT.test(name)).map(({ path }) => path);
  if (clashes.length > 0)
    throw new CommandError(`nothing was written, because it would overwrite ${clashes.join(", ")}`);
  const fresh = planned.filter(({ exists }) => !exists);
  orFail("cannot write the project", () => {
    for (const { path } of fresh) mkdirSync(dirname(path), { recursive: true });
    for (const { path, contents } of fresh) writeFileSync(path, contents, { flag: "wx" });
  });
  const lines = planned.map(({ path, exists }) => (exists ? `kept your own ${path}` : `wrote ${path}`));
  const manifest = planned.find(({ name }) => name === "package.json");
  await print([...lines, `Next: ${nextStep(folder, manifest)}`].join("\n"));
  return Exit.Done;
}

function templateFiles(template: string): ProjectFile[] {
  return readdirSync(template, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(template, name)).isFile())
    .sort()
    .map((name) => [name === PACKED_GITIGNORE ? ".gitignore" : name, readFileSync(join(template, name))]);
}

/** A template with a package.json is started by its script, which is spelt out if the user's own file was kept. */
function nextStep(folder: string, manifest?: { readonly contents: Buffer | string; readonly exists: boolean }): string {
  if (!manifest) return `populace test ${shellWord(folder)}`;
  const start = manifest.exists ? `npx ${JSON.parse(manifest.contents.toString()).scripts.start}` : "npm start";
  return resolve(folder) === process.cwd() ? start : `cd ${shellWord(folder)} && ${start}`;
}

/** For yaml-language-server, which completes and checks the files as they are typed. */
function editorFiles(): ProjectFile[] {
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
