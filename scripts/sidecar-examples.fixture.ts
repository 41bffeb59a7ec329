import { execFile, spawnSync } from "node:child_process";
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";

const FIGHT = `orc swings at hero
the connection is lost
resumed
hero loses 40, and has 60
orc swings at hero
hero loses 40, and has 20
orc swings at hero
hero loses 40, and has 0
hero dies after 3 blows, with the orc at x = 7
`;

// The output is whole only when the server, which shares the pipes, has ended too.
const run = (program, args, options) => promisify(execFile)(program, args, { timeout: 50_000, ...options });

export const SIDECAR_EXAMPLES = [
  {
    name: "python",
    needs: "Python with the packages websockets and msgpack; PYTHON names one",
    find: () =>
      [process.env.PYTHON ?? "python3", "/usr/bin/python3"].find(
        (python) => spawnSync(python, ["-c", "import websockets, msgpack"]).status === 0,
      ),
    async check(python, cwd, bin) {
      const { stdout, stderr } = await run(python, ["host.py", bin], { cwd });
      expect(stdout).toBe(FIGHT);
      expect(stderr).toMatch(/^Stopped at tick \d+\.\n$/);
    },
  },
  {
    name: "godot",
    needs: "a headless Godot 3, such as Debian's godot3-server; GODOT names one",
    find: () => [process.env.GODOT ?? "godot3-server"].find((godot) => !spawnSync(godot, ["--version"]).error),
    async check(godot, cwd, bin) {
      const home = join(cwd, "home");
      mkdirSync(home, { recursive: true });
      const folders = { XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };
      const env = { ...process.env, ...folders, POPULACE: bin };
      const { stdout, stderr } = await run(godot, ["--path", cwd, "-s", "host.gd"], { cwd, env });
      expect(stdout).toMatch(/guard opens the door\nguard arrests thief from [01]\.\d m\nthief is taken away\n/);
      expect(stderr).toContain("Stopped at tick");
      expect(stderr).not.toMatch(/SCRIPT ERROR|warning:/);
    },
  },
];

/** Runs a copy of the example in the project. Returns why it could not, unless POPULACE_NO_SKIPS makes that a failure. */
export async function tryExample({ name, needs, find, check }, projectFolder, binPath) {
  const program = find();
  if (!program) {
    const excuse = `examples/${name} needs ${needs}`;
    if (process.env.POPULACE_NO_SKIPS) throw new Error(excuse);
    return excuse;
  }
  const copy = join(projectFolder, `${name}-host`);
  cpSync(new URL(`../examples/${name}`, import.meta.url), copy, { recursive: true });
  await check(program, copy, binPath);
  return undefined;
}

/** `binPath` is the absolute path of the `populace` program. */
export async function expectSidecarExamples(projectFolder, binPath) {
  for (const example of SIDECAR_EXAMPLES) {
    const excuse = await tryExample(example, projectFolder, binPath);
    if (excuse) console.warn(`skipped: ${excuse}`);
  }
}
