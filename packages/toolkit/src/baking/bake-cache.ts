import { createHash, type Hash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { POPULACE_VERSION } from "@populace/core";
import type { Arrays, Job } from "./job.js";

const BAKER_CODE = new URL("../../../maps/dist/", import.meta.url);
const MOST_BYTES = 256 * 2 ** 20;
const MOST_FILES = 1000;
const CHECKSUM_BYTES = 32;
/** Nothing else in the folder is ever removed. */
const OURS = /^[\da-f]{64}\.bake(?:\.[\da-f-]{36})?$/;

let codeHash: Hash | undefined;

/** The cache is only a saving of time, so a folder that cannot be used is no error. */
function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function cacheFolder(): string | undefined {
  const { POPULACE_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (POPULACE_CACHE) return POPULACE_CACHE === "off" ? undefined : POPULACE_CACHE;
  const usual = process.platform === "darwin" ? "Library/Caches" : ".cache";
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), usual), "populace");
}

/** The job's result from the disk, or else from `work`. It is kept by a hash of the job and of the baker's code. */
export function cached(job: Job, work: () => Arrays): Arrays {
  const folder = quietly(cacheFolder);
  const key = folder && quietly(() => keyOf(job));
  if (!folder || !key) return work();
  const path = join(folder, `${key}.bake`);
  const known = quietly(() => read(path, key));
  if (known) return known;
  const arrays = work();
  quietly(() => write(folder, path, key, arrays));
  return arrays;
}

function keyOf(job: Job): string {
  codeHash ??= readdirSync(BAKER_CODE)
    .filter((name) => name.endsWith(".js"))
    .sort()
    .reduce(
      (hash, name) => hash.update(readFileSync(new URL(name, BAKER_CODE))),
      createHash("sha256").update(POPULACE_VERSION),
    );
  const hash = codeHash.copy();
  function add(value: unknown): void {
    if (ArrayBuffer.isView(value)) hash.update(`${value.byteLength}:`).update(value as Uint8Array);
    else if (typeof value === "object" && value !== null) for (const part of Object.entries(value).flat()) add(part);
    else hash.update(`${JSON.stringify(value)},`);
  }
  add(job);
  return hash.digest("hex");
}

const checksumOf = (key: string, body: Uint8Array): Buffer => createHash("sha256").update(key).update(body).digest();

function read(path: string, key: string): Arrays | undefined {
  const bytes = readFileSync(path);
  const body = bytes.subarray(CHECKSUM_BYTES);
  if (!checksumOf(key, body).equals(bytes.subarray(0, CHECKSUM_BYTES))) return undefined;
  quietly(() => utimesSync(path, new Date(), new Date()));
  // The arrays come as views of the whole file.
  return Object.fromEntries(Object.entries(deserialize(body) as Arrays).map(([name, array]) => [name, array.slice()]));
}

/** The rename shows other processes a whole file or none, and the checksum catches one that a crash has spoilt. */
function write(folder: string, path: string, key: string, arrays: Arrays): void {
  const body = serialize(arrays);
  const temporary = `${path}.${randomUUID()}`;
  mkdirSync(folder, { recursive: true });
  try {
    writeFileSync(temporary, Buffer.concat([checksumOf(key, body), body]));
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
  prune(folder);
}

/** Keeps the files that were used last. */
function prune(folder: string): void {
  const files = readdirSync(folder)
    .filter((name) => OURS.test(name))
    .flatMap((name) => quietly(() => ({ path: join(folder, name), stats: statSync(join(folder, name)) })) ?? [])
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const [index, { path, stats }] of files.entries()) {
    bytes += stats.size;
    if (bytes > MOST_BYTES || index >= MOST_FILES) rmSync(path, { force: true });
  }
}
