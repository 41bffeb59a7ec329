import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { demand } from "../../bench/harness/wrong-answer.js";
import { until } from "./patience.js";

const PROGRAM = fileURLToPath(new URL("../../../apps/cli/dist/bin.js", import.meta.url));

/** Why Colyseus cannot be tried on this version of Node, if it cannot. */
export const OLD_NODE: string | false =
  Number.parseInt(process.versions.node, 10) < 22 && `Colyseus needs Node 22, and this is ${process.versions.node}`;

export interface Entry {
  readonly level?: string;
  readonly event?: string;
  readonly msg: string;
  readonly url?: string;
  readonly world?: string;
  readonly path?: string;
  readonly tick?: number;
  readonly epoch?: number;
  /** When it was read, by `performance.now`. */
  readonly at: number;
}

/** A real `populace cluster`, and its log. */
export class NodeProcess {
  readonly log: Entry[] = [];
  readonly exited: Promise<number | null>;
  url = "";
  isAlive = true;

  private readonly child: ChildProcess;

  constructor(folder: string, args: readonly string[]) {
    const words = [PROGRAM, "cluster", "cluster.yml", "--port", "0", "--log", "json", ...args];
    const child = spawn(process.execPath, words, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
    createInterface(child.stderr).on("line", (line) =>
      this.log.push({ ...(line.startsWith("{") ? JSON.parse(line) : { msg: line }), at: performance.now() }),
    );
    this.child = child;
    this.exited = new Promise((resolve) =>
      child.on("close", (status) => {
        this.isAlive = false;
        resolve(status);
      }),
    );
  }

  async ready(): Promise<this> {
    this.url = await until("a node to start", () => {
      demand(this.isAlive, `a node did not start:\n${this.log.map(({ msg }) => msg).join("\n")}`);
      return this.events("started")[0]?.url;
    });
    return this;
  }

  events(name: string, since = 0): Entry[] {
    return this.log.filter(({ event, at }) => event === name && at >= since);
  }

  signal(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }
}
