// Installs and builds when something has changed, and otherwise costs a few file reads. Prints to standard error only.
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exclusively } from "./lock.mjs";
import {
  BUILT_IN,
  isCurrent,
  readManifest,
  refresh,
  root,
  toolPath,
  toolsFolder,
  workspaceFolders,
} from "./workspace.mjs";

export class SetUpError extends Error {}

const folders = workspaceFolders();
const manifests = [".", "scripts", ...folders].map((folder) => `${folder}/package.json`);

// The stamps are inside node_modules, so that deleting that folder asks for a new set-up.
const INSTALL = {
  stamp: "node_modules/.populace-installed",
  inputs: ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests],
};
const BUILD = {
  stamp: "node_modules/.populace-built",
  inputs: [
    ...INSTALL.inputs,
    "tsconfig.json",
    "scripts/bundle.mjs",
    BUILT_IN,
    ...folders.map((folder) => `${folder}/src`),
  ],
  outputs: [".build", ...folders.map((folder) => `${folder}/dist/index.js`)],
};

/** Shows the step's output only if it fails. */
function step(what, command, args, options) {
  console.error(`${what}…`);
  const child = spawn(command, args, { cwd: root, stdio: ["ignore", "pipe", "pipe"], ...options });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => output.push(chunk));
  // A step that outlived this process would go on writing after the lock has passed to another.
  const stop = (signal) => child.kill(signal);
  process.on("SIGINT", stop).on("SIGTERM", stop);
  return new Promise((resolve, reject) => {
    child.on("error", (error) => reject(new SetUpError(`cannot run ${command}: ${error.message}`)));
    child.on("close", (code) => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      if (code === 0 && !child.killed) return resolve();
      process.stderr.write(Buffer.concat(output));
      reject(new SetUpError(`${what.toLowerCase()} ${child.killed ? "was interrupted" : "failed"}`));
    });
  });
}

/** The folder of pnpm's native program. `.bin/pnpm` is only a placeholder when install scripts are off. */
function findPnpm(version) {
  const scope = join(toolsFolder, "node_modules/@pnpm");
  return (existsSync(scope) ? readdirSync(scope) : [])
    .filter((name) => name.startsWith("exe."))
    .map((name) => join(scope, name))
    .find((folder) => existsSync(join(folder, "package.json")) && readManifest(folder).version === version);
}

async function install() {
  const { packageManager } = readManifest(root);
  const version = packageManager.split("@")[1];
  if (!findPnpm(version)) {
    mkdirSync(toolsFolder, { recursive: true });
    writeFileSync(join(toolsFolder, "package.json"), '{ "private": true }\n');
    // The last two undo settings inherited from an outer `npm install --global` or `npm pack --dry-run`.
    const flags = "--no-save --no-package-lock --ignore-scripts --include=optional --global=false --dry-run=false";
    const args = ["install", "--prefix", ".tools", ...flags.split(" "), packageManager];
    await step("Fetching pnpm", "npm", args, { shell: process.platform === "win32" });
  }
  const folder = findPnpm(version);
  if (!folder) throw new SetUpError(`${packageManager} has no build for ${process.platform} on ${process.arch}`);
  const args = ["install", "--frozen-lockfile", "--ignore-scripts"];
  await step("Installing dependencies", join(folder, "pnpm"), args, { env: { ...process.env, CI: "true" } });
}

async function build() {
  await refresh(INSTALL, install);
  await step("Compiling", process.execPath, [toolPath("typescript", "tsc")]);
  await step("Bundling", process.execPath, ["scripts/bundle.mjs"]);
}

export async function ensureInstalled() {
  if (!isCurrent(INSTALL)) await exclusively(() => refresh(INSTALL, install));
}

export async function ensureBuilt() {
  if (!isCurrent(BUILD)) await exclusively(() => refresh(BUILD, build));
}
