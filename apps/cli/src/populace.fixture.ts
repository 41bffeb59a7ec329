import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";

export const BIN = fileURLToPath(new URL("../dist/bin.js", import.meta.url));

export const STATION = `
grids:
  - id: station
    tiles: |
      ############
      #.....+....#
      #.....#..t.#
      #.....#....#
      ############
  - { id: shuttle, origin: [20, 0], rotation: 90, tiles: "....\\n####" }
portals:
  - { id: dock, from: [10.5, 1.5], to: [19.5, 0.5] }
spawn:
  - { proto: Walker, name: ann, at: [1.5, 1.5] }
  - { proto: Wanderer, name: bob, at: [2.5, 3.5] }
`;

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

/** A folder that holds these files, and goes with the test. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Starts the built program. `output` grows as it runs. */
export function start(args, { cwd, env, nodeArgs = [] } = {}) {
  const child = spawn(process.execPath, [...nodeArgs, BIN, ...args], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const exited = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  return { child, output, exited };
}

export function populace(args, { input, ...options } = {}) {
  const { child, exited } = start(args, options);
  child.stdin.end(input);
  return exited;
}

export async function startServer(args, options) {
  const server = start(["serve", ...args, "--port", "0"], options);
  await eventually(() => expect(server.output.stdout, server.output.stderr).toContain("ws://"));
  const [url] = server.output.stdout.match(/ws:\/\/\S+/);
  const lines = (...commands) => populace(["console", url, ...commands.flatMap((line) => ["-c", line])]);
  return { ...server, url, lines };
}

export function pausedStation(world = STATION) {
  return startServer(["world.yml", "--paused", "--workers", "0"], { cwd: folderOf({ "world.yml": world }) });
}
