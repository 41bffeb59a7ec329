// Lets one process at a time install or build, so that several commands can start together in a fresh clone.
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { toolsFolder } from "./workspace.mjs";

// The lock is a folder that holds one file, named for its owner's process id. Renaming onto a folder fails unless it
// is empty, and a dead owner is removed by name, so two processes that find it dead cannot both take over.
const lock = join(toolsFolder, "lock");

function isAlive(pid) {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return error.code === "EPERM";
  }
}

function release(pid) {
  rmSync(join(lock, String(pid)), { force: true });
  try {
    rmdirSync(lock);
  } catch {
    // The next owner has it already.
  }
}

/** Takes the lock, or returns the id of the live process that has it. */
function take() {
  const claim = `${lock}-${process.pid}`;
  mkdirSync(claim, { recursive: true });
  writeFileSync(join(claim, String(process.pid)), "");
  for (;;) {
    try {
      renameSync(claim, lock);
      return undefined;
    } catch (error) {
      if (!["ENOTEMPTY", "EEXIST", "EPERM"].includes(error.code)) throw error;
    }
    const owner = currentOwner();
    if (owner && isAlive(owner)) {
      rmSync(claim, { recursive: true });
      return owner;
    }
    release(owner);
  }
}

function currentOwner() {
  try {
    return Number(readdirSync(lock)[0] ?? 0);
  } catch (error) {
    if (error.code === "ENOENT") return 0;
    throw error;
  }
}

export async function exclusively(work) {
  for (let owner = take(), tries = 0; owner !== undefined; owner = take(), tries++) {
    if (tries === 0) console.error(`Waiting for process ${owner}, which is setting up (it holds ${lock})…`);
    await sleep(100);
  }
  try {
    return await work();
  } finally {
    release(process.pid);
  }
}
