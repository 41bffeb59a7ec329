// Installs and builds when something has changed, and otherwise costs a few file reads. Prints to standard error only.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { exclusively } from "./lock.mjs";
import { readManifest, root, shippedSources, toolPath, toolsFolder, workspaceFolders } from "./workspace.mjs";

/** An environment variable that holds the root while one of its set-up steps runs. */
export const SETTING_UP = "POPULACE_SETTING_UP";

/** These are built into a module too, for where there is no disk. */
const BUILT_IN = "prototypes/built-in";

export class SetUpError extends Error {}

// Inside node_modules, so that deleting that folder asks for a new set-up.
const installStamp = join(root, "node_modules/.populace-installed");
const buildStamp = join(root, "node_modules/.populace-built");

function fingerprint(files) {
  const hash = createHash("sha1");
  for (const file of files) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

function installInputs() {
  const manifests = [".", "scripts", ...workspaceFolders()].map((folder) => `${folder}/package.json`);
  return ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests];
}

function buildInputs() {
  const sources = workspaceFolders().flatMap((folder) => [
    `${folder}/tsconfig.json`,
    ...shippedSources(folder).map((file) => `${folder}/src/${file}`),
  ]);
  const builtIn = readdirSync(join(root, BUILT_IN), { recursive: true }).filter((file) => file.endsWith(".yml"));
  const settings = ["tsconfig.base.json", "scripts/join-modules.mjs"];
  return [...installInputs(), ...settings, ...sources, ...builtIn.sort().map((file) => `${BUILT_IN}/${file}`)];
}

function isStamped(stamp, inputs) {
  return existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint(inputs);
}

const isInstalled = () => isStamped(installStamp, installInputs());

const isBuilt = () =>
  isStamped(buildStamp, buildInputs()) &&
  workspaceFolders().every((folder) => existsSync(join(root, folder, "dist/index.js")));

/** Shows the step's output only if it fails. */
function step(what, command, args, { env = {}, shell = false } = {}) {
  console.error(`${what}…`);
  const child = spawn(command, args, {
    cwd: root,
    shell,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, [SETTING_UP]: root, ...env },
  });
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

async function pnpmEnvironment() {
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
  return { PATH: `${folder}${delimiter}${process.env.PATH}`, TURBO_TELEMETRY_DISABLED: "1" };
}

async function install() {
  if (isInstalled()) return;
  const inputs = fingerprint(installInputs());
  const env = { ...(await pnpmEnvironment()), CI: "true" };
  await step("Installing dependencies", "pnpm", ["install", "--frozen-lockfile", "--ignore-scripts"], { env });
  writeFileSync(installStamp, inputs);
}

async function build() {
  if (isBuilt()) return;
  await install();
  // Taken first, so that a file saved during the build makes the next run build again.
  const inputs = fingerprint(buildInputs());
  rmSync(buildStamp, { force: true });
  const args = [toolPath("turbo", "turbo"), "run", "build", "--output-logs=errors-only", "--no-update-notifier"];
  await step("Building", process.execPath, args, { env: await pnpmEnvironment() });
  writeFileSync(buildStamp, inputs);
}

export async function ensureInstalled() {
  if (!isInstalled()) await exclusively(install);
}

export async function ensureBuilt() {
  if (!isBuilt()) await exclusively(build);
}
