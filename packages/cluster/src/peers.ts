import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { CommandError } from "@populace/core";
import type { Log } from "@populace/server";

// The manifest accepts any version of these optional peers, so that Populace installs beside any game. They are checked here.

const CORE = "@colyseus/core";
const CLIENT = "ioredis";

/** The oldest version that has been tried, on each release line that is supported. The first is the one advised. */
const OLDEST: Readonly<Record<string, readonly string[]>> = {
  [CORE]: ["0.18.17"],
  "@colyseus/redis-driver": ["0.18.3"],
  "@colyseus/redis-presence": ["0.18.5"],
  [CLIENT]: ["5.11.1", "6.2.0"],
};

const NEEDS_NODE = `Colyseus 0.18 needs Node 22 or later, and this is Node ${process.versions.node}`;
const isNodeOld = (): boolean => Number.parseInt(process.versions.node, 10) < 22;

/** The versions that npm holds to be compatible: "5" for 5.11.1, and "0.18" for 0.18.17. */
const lineOf = (version: string): string => version.split(".", version.startsWith("0.") ? 2 : 1).join(".");

const satisfies = (version: string | undefined, oldest: string): boolean =>
  version !== undefined &&
  lineOf(version) === lineOf(oldest) &&
  version.localeCompare(oldest, "en", { numeric: true }) >= 0;

/** Colyseus's packages do not export their manifests, so these are found from their entry points. */
function installedVersion(name: string): string | undefined {
  let path: string;
  try {
    path = createRequire(import.meta.url).resolve(name);
  } catch {
    return undefined;
  }
  for (; path !== dirname(path); path = dirname(path)) {
    const file = join(path, "package.json");
    const manifest = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
    if (manifest?.name === name) return manifest.version;
  }
  return undefined;
}

/** Throws a `CommandError` that says what to install. It never asks a game to change the release that it is on. */
function checkPeers(user: string, names: readonly string[]): void {
  const installLine = (wanted: readonly string[]): string =>
    wanted.map((name) => `${name}@${lineOf(OLDEST[name][0])}`).join(" ");
  const lacking = names.filter((name) => !OLDEST[name].some((oldest) => satisfies(installedVersion(name), oldest)));
  const clash = lacking.find((name) => {
    const version = installedVersion(name);
    return (
      version !== undefined && [CORE, CLIENT].includes(name) && !OLDEST[name].map(lineOf).includes(lineOf(version))
    );
  });
  if (clash)
    throw new CommandError(
      `${user} cannot run on ${clash} ${installedVersion(clash)}, which is installed here. In a project that does not need that release, run: npm install populace ${installLine(names)}`,
    );
  if (lacking.length > 0)
    throw new CommandError(
      `${user} needs packages that are missing or too old. Install them with: npm install ${installLine(lacking)}`,
    );
}

/** A game's bundler may leave no packages to look at, so only those that are found are checked. */
export function checkRoomPeers(usesRedis: boolean): void {
  if (isNodeOld()) throw new CommandError(`a room cannot run here: ${NEEDS_NODE}`);
  if (installedVersion(CORE)) checkPeers("a room", usesRedis ? [CORE, CLIENT] : [CORE]);
}

/** A node of a cluster is not refused on Node 20, as the part of Colyseus that it uses has so far run there. */
export function checkNodePeers(log: Log): void {
  checkPeers("a cluster", Object.keys(OLDEST));
  if (isNodeOld())
    log({ level: "warn", event: "nodeVersion", message: `${NEEDS_NODE}. Upgrade it: a cluster is not tested here` });
}
