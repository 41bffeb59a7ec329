import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { demand } from "../../bench/harness/wrong-answer.js";
import { until } from "./patience.js";

const PROGRAM = process.env.POPULACE_REDIS_SERVER ?? "redis-server";

export const NO_REDIS = "there is no redis-server on the path, nor in POPULACE_REDIS_SERVER";
export const hasRedis = (): boolean => !spawnSync(PROGRAM, ["--version"]).error;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A real Redis on loopback, set as the manual asks. */
export class RedisProcess {
  private child: ChildProcess | undefined;
  private port = 0;

  constructor(private readonly folder: string) {}

  get url(): string {
    return `redis://127.0.0.1:${this.port}`;
  }

  /** Again on the same port, and from what it had written. `changes` are to its settings. */
  async start(changes: Readonly<Record<string, string>> = {}): Promise<void> {
    demand(hasRedis(), NO_REDIS);
    this.port ||= await freePort();
    mkdirSync(this.folder, { recursive: true });
    const settings = {
      port: this.port,
      bind: "127.0.0.1",
      dir: this.folder,
      save: "",
      appendonly: "yes",
      appendfsync: "always",
      ...changes,
    };
    const child = spawn(
      PROGRAM,
      Object.entries(settings).flatMap(([name, value]) => [`--${name}`, `${value}`]),
    );
    let output = "";
    child.stdout.on("data", (text) => {
      output += text;
    });
    this.child = child;
    await until("Redis to start", () => {
      demand(child.exitCode === null, `Redis did not start:\n${output}`);
      return output.includes("Ready to accept connections");
    });
  }

  async kill(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  /** While it is down. */
  wipe(): void {
    rmSync(this.folder, { recursive: true });
  }
}
