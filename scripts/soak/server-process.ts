import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { FloorPlan } from "../bench/harness/floor-plan.js";
import { TICK_RATE } from "../bench/harness/generated-world.js";
import { demand } from "../bench/harness/wrong-answer.js";
import type { Scene } from "../bench/tick/scenes.js";

const PROGRAM = fileURLToPath(new URL("../../apps/cli/dist/bin.js", import.meta.url));
/** Players are in one of the armies, so that they die and come back. */
const RECRUIT = `
- type: entity
  id: Recruit
  parent: Walker
  components:
    - { type: NpcFactionMember, factions: [Red] }
    - { type: Gun }
`;

export const TOKENS = { admin: "soak-admin", player: "soak-player", viewer: "soak-viewer" } as const;

/** By name and labels, as they are written. */
export type Readings = ReadonlyMap<string, number>;

/** A plugin's file, the YAML that goes with it, and what players are. */
export interface Game {
  readonly plugin?: string;
  readonly prototypes?: string;
  readonly playerProto?: string;
}

function writeWorld(folder: string, { side, cast }: Scene, prototypes: string): void {
  const spawn = Object.entries(cast).map(([proto, count]) => ({ proto, count, in: [0, 0, side, side] }));
  const grids = [{ id: "field", tiles: FloorPlan.pillared(side).rows.join("\n") }];
  const armies = readFileSync(new URL("../bench/tick/cast.yml", import.meta.url), "utf8");
  writeFileSync(join(folder, "cast.yml"), armies + RECRUIT + prototypes);
  const world = { seed: 1, tickRate: TICK_RATE, prototypes: ["cast.yml"], grids, spawn };
  writeFileSync(join(folder, "world.yml"), JSON.stringify(world));
}

/** `populace serve`, as an operator would run it. It starts paused. */
export class ServerProcess {
  url = "";
  /** What it has logged as an error, or that is not a line of its log at all. */
  readonly errors: string[] = [];

  private readonly folder = mkdtempSync(join(tmpdir(), "populace-soak-"));
  private readonly child: ChildProcess;
  private readonly exited: Promise<unknown[]>;
  private readonly greeting: Promise<unknown[]>;

  constructor(scene: Scene, clients: number, { plugin, prototypes = "", playerProto = "Recruit" }: Game = {}) {
    writeWorld(this.folder, scene, prototypes);
    const options = [
      "--max-clients",
      `${2 * clients + 1}`,
      "--max-players",
      `${clients}`,
      "--player-proto",
      playerProto,
      "--possess",
      ...(plugin ? ["--plugin", plugin] : []),
    ];
    const args = [PROGRAM, "serve", "world.yml", "--port", "0", "--paused", "--log", "json", ...options];
    const env = {
      ...process.env,
      POPULACE_TOKEN: TOKENS.admin,
      POPULACE_PLAYER_TOKEN: TOKENS.player,
      POPULACE_VIEWER_TOKEN: TOKENS.viewer,
    };
    const child = spawn(process.execPath, args, { cwd: this.folder, env, stdio: ["ignore", "pipe", "pipe"] });
    this.child = child;
    this.exited = once(child, "close");
    this.greeting = once(createInterface(child.stdout), "line");
    createInterface(child.stderr).on("line", (line) => {
      const isRoutine = /^\{"level":"(info|warn)"/.test(line) && !Object.values(TOKENS).some((t) => line.includes(t));
      if (!isRoutine) this.errors.push(line);
    });
  }

  async ready(): Promise<void> {
    const [line] = await Promise.race([this.greeting, this.exited]);
    this.url = /ws:\/\/\S+/.exec(String(line))?.[0] ?? "";
    demand(this.url !== "", `the server did not start: ${this.errors.join("\n")}`);
  }

  async read(): Promise<Readings> {
    const base = this.url.replace("ws:", "http:");
    const health = await fetch(`${base}/healthz`);
    demand(health.ok, `/healthz says ${await health.text()}`);
    const metrics = await fetch(`${base}/metrics`, { headers: { authorization: `Bearer ${TOKENS.viewer}` } });
    const samples = (await metrics.text()).matchAll(/^([^#\s].*) (\S+)$/gm);
    demand(metrics.ok, `/metrics gave the status ${metrics.status}`);
    return new Map(Array.from(samples, ([, name, value]) => [name, Number(value)]));
  }

  /** Gives its exit status. */
  async stop(signal: NodeJS.Signals): Promise<unknown> {
    this.child.kill(signal);
    const [status] = await this.exited;
    rmSync(this.folder, { recursive: true, force: true });
    return status;
  }
}
