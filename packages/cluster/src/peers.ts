import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { CommandError } from "@populace/core";

// The manifest accepts any version of these optional peers, so that Populace installs beside any game. A node checks them.

const CORE = "@colyseus/core";
const CLIENT = "ioredis";

/** The oldest versions that a node has been tried on, for each release line of Colyseus. The first also runs on Node 20. */
const COLYSEUS_LINES: readonly Readonly<Record<string, string>>[] = [
  { [CORE]: "0.16.26", "@colyseus/redis-driver": "0.16.1", "@colyseus/redis-presence": "0.16.4" },
  { [CORE]: "0.17.51", "@colyseus/redis-driver": "0.17.7", "@colyseus/redis-presence": "0.17.8" },
  { [CORE]: "0.18.17", "@colyseus/redis-driver": "0.18.3", "@colyseus/redis-presence": "0.18.5" },
];
const CLIENT_LINES: readonly string[] = ["5.11.1", "6.2.0"];

/** The versions that npm holds to be compatible: "5" for 5.11.1, and "0.16" for 0.16.26. */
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

/** Throws a `CommandError` that says what to install. It never asks a game to leave the release line that it is on. */
export function checkPeers(): void {
  const [core, client] = [installedVersion(CORE), installedVersion(CLIENT)];
  const colyseusLine = COLYSEUS_LINES.find((line) => !core || lineOf(line[CORE]) === lineOf(core));
  const clientLine = CLIENT_LINES.find((oldest) => !client || lineOf(oldest) === lineOf(client));
  const listOf = (packages: [string, string][]): string =>
    packages.map(([name, oldest]) => `${name}@${lineOf(oldest)}`).join(" ");
  if (!colyseusLine || !clientLine) {
    const found = colyseusLine ? `${CLIENT} ${client}` : `${CORE} ${core}`;
    const packages = listOf(Object.entries({ ...COLYSEUS_LINES[0], [CLIENT]: CLIENT_LINES[0] }));
    throw new CommandError(
      `a node cannot run on ${found}, which is installed here. Run the nodes from a project of their own, outside this one, with: npm install populace ${packages}`,
    );
  }
  const lacking = Object.entries({ ...colyseusLine, [CLIENT]: clientLine }).filter(
    ([name, oldest]) => !satisfies(installedVersion(name), oldest),
  );
  if (lacking.length > 0)
    throw new CommandError(
      `a cluster needs Colyseus and a Redis client. Install what is missing or too old with: npm install ${listOf(lacking)}`,
    );
}
