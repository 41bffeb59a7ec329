// Serves every script of the root manifest, in a checkout that has only Node and npm.
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { assembleDistribution } from "./distribution.mjs";
import { exclusively } from "./lock.mjs";
import { ensureBuilt, ensureInstalled, SetUpError } from "./set-up.mjs";
import { root, toolPath } from "./workspace.mjs";

const [name, ...args] = process.argv.slice(2);

// npm moves to the root before it runs a script. INIT_CWD is stale when it was only inherited from another script.
const userFolder = (process.env.npm_lifecycle_event === name && process.env.INIT_CWD) || process.cwd();

/** Runs a Node program in the foreground. This process ends the way that it ends, unless it succeeds. */
function node(programArgs, cwd = root) {
  const child = spawn(process.execPath, programArgs, { cwd, stdio: "inherit" });
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  const forward = (signal) => child.kill(signal);
  for (const signal of signals) process.on(signal, forward);
  return new Promise((resolve) => {
    child.on("exit", (code, signal) => {
      if (code !== 0) process.exit(code ?? 128 + constants.signals[signal]);
      for (const each of signals) process.off(each, forward);
      resolve();
    });
  });
}

/** In this process, so that signals, the terminal and the exit status need no relaying. */
async function populace(cliArgs) {
  await ensureBuilt();
  const bin = join(root, "apps/cli/dist/bin.js");
  process.chdir(userFolder);
  process.argv = [process.execPath, bin, ...cliArgs];
  await import(pathToFileURL(bin).href);
}

async function vitest(vitestArgs) {
  await ensureBuilt();
  await node([toolPath("vitest", "vitest"), "run", ...vitestArgs]);
}

async function tsx(script, cwd) {
  await ensureBuilt();
  await node([toolPath("tsx", "tsx"), join(root, "scripts", script), ...args], cwd);
}

const scripts = {
  start: () => populace(["serve", ...args]),
  populace: () => populace(args),
  build: () => ensureBuilt(),
  // A filter is for finding a file, whichever project it is in.
  test: () => vitest(args.length > 0 ? args : ["--project", "unit"]),
  "test:integration": () => vitest(["--project", "integration", ...args]),
  async lint() {
    await ensureInstalled();
    await node([toolPath("@biomejs/biome", "biome"), "check", "--error-on-warnings", ...args]);
  },
  async typecheck() {
    // Building checks the packages, and writes the declarations that the scripts are checked against.
    await ensureBuilt();
    for (const project of ["scripts", "tsconfig.browser.json"])
      await node([toolPath("typescript", "tsc"), "-p", project]);
  },
  bench: () => tsx("bench/main.ts", userFolder),
  soak: () => tsx("soak/main.ts", userFolder),
  docs: () => tsx("write-docs.ts"),
  samples: () => tsx("samples/make.ts"),
  screenshot: () => tsx("write-screenshot.ts"),
  async prepare() {
    await ensureBuilt();
    await exclusively(assembleDistribution);
  },
};

if (!Object.hasOwn(scripts, name)) {
  console.error(`usage: node scripts/run.mjs ${Object.keys(scripts).join("|")} [ARGS]`);
  process.exit(2);
}
try {
  await scripts[name]();
} catch (error) {
  if (!(error instanceof SetUpError)) throw error;
  console.error(`error: ${error.message}`);
  process.exit(1);
}
