import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Client, type ClientOptions } from "@populace/client";
import { type Entry, NodeProcess } from "./node-process.js";
import { until } from "./patience.js";
import { RedisProcess } from "./redis-process.js";

/** A row of the `worlds` reply. */
export interface WorldRow {
  readonly name: string;
  readonly node: string | null;
  readonly state: string;
  readonly tick: number;
  readonly npcs: number;
  readonly load: number;
  readonly unsaved: number;
  readonly epoch: number;
}

/** A cluster on loopback, in a folder of its own: Redis, nodes and clients, all of which `close` ends. */
export class Rig {
  readonly folder: string = mkdtempSync(join(tmpdir(), "populace-cluster-"));
  readonly redis: RedisProcess = new RedisProcess(join(this.folder, "redis"));
  /** The dead too. */
  readonly nodes: NodeProcess[] = [];

  private readonly clients: Client[] = [];

  /** `files` must have a `cluster.yml`. `args` are for every node. */
  constructor(
    files: Readonly<Record<string, string>>,
    private readonly args: readonly string[] = [],
  ) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), text);
    }
  }

  get living(): NodeProcess[] {
    return this.nodes.filter(({ isAlive, url }) => isAlive && url);
  }

  async start(nodes: number, redisSettings?: Readonly<Record<string, string>>): Promise<void> {
    await this.redis.start(redisSettings);
    await Promise.all(Array.from({ length: nodes }, () => this.addNode()));
  }

  addNode(args = this.args): Promise<NodeProcess> {
    const node = new NodeProcess(this.folder, ["--redis", this.redis.url, ...args]);
    this.nodes.push(node);
    return node.ready();
  }

  async connect(world: string, options: ClientOptions = {}, node = this.living[0]): Promise<Client> {
    const client = await Client.connect(`${node.url}/${world}`, { timeoutSeconds: 30, ...options });
    this.clients.push(client);
    return client;
  }

  /** Waits until every world runs, and the rows pass the test. */
  settled(client: Client, passes: (rows: WorldRow[]) => boolean = () => true): Promise<WorldRow[]> {
    return until("every world to run", async () => {
      const rows = (await client.command("worlds").catch(() => undefined))?.data.worlds as WorldRow[] | undefined;
      const isUp = ({ state, node }: WorldRow): boolean =>
        (state === "running" || state === "paused") && this.living.some(({ url }) => url === node);
      return rows?.every(isUp) && passes(rows) && rows;
    });
  }

  events(name: string, since = 0): Entry[] {
    return this.nodes.flatMap((node) => node.events(name, since)).sort((a, b) => a.at - b.at);
  }

  async close(): Promise<void> {
    for (const client of this.clients) client.close();
    for (const node of this.nodes) node.signal("SIGKILL");
    await Promise.all([...this.nodes.map(({ exited }) => exited), this.redis.kill()]);
    rmSync(this.folder, { recursive: true });
  }
}
