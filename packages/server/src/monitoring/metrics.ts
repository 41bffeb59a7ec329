import type { Simulation } from "@populace/simulation";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Traffic } from "../network/traffic.js";

const SECONDS = [0.0005, 0.001, 0.002, 0.004, 0.008, 0.012, 0.016, 0.024, 0.033, 0.05, 0.1, 0.25, 1];

/** A number, or numbers by the value of a label. */
type Reading = number | Readonly<Record<string, number | undefined>> | undefined;
/** The data of the `stats` command. Some of its sections exist only on some servers. */
type Stats = Readonly<Record<string, Readonly<Record<string, number>> | undefined>>;

/** prom-client cannot stop the observers behind these, so all the servers of a process share one set. */
let ofProcess: Registry | undefined;

/** Prometheus metrics that are read when they are scraped, along with those of the process. */
export class MetricSet {
  protected readonly registry = new Registry();
  readonly contentType: string = this.registry.contentType;

  text(): Promise<string> {
    if (!ofProcess) {
      ofProcess = new Registry();
      collectDefaultMetrics({ register: ofProcess });
    }
    return Registry.merge([this.registry, ofProcess]).metrics();
  }

  /** By Prometheus's convention, a name that ends in `_total` is a counter. Any other is a gauge. */
  define(name: string, help: string, read: () => Reading, label?: string): void {
    const collect = (): void => {
      const reading = read() ?? (label ? {} : 0);
      metric.reset();
      if (typeof reading === "number") metric.inc(reading);
      else for (const [key, value = 0] of Object.entries(reading)) metric.inc({ [label ?? ""]: key }, value);
    };
    const labelNames = label ? [label] : [];
    const configuration = { name: `populace_${name}`, help, labelNames, registers: [this.registry], collect };
    const metric: Counter | Gauge = name.endsWith("_total") ? new Counter(configuration) : new Gauge(configuration);
  }
}

/** One server's metrics. The tick only adds to a few numbers. */
export class Metrics extends MetricSet {
  /** All the time spent on ticks, and on sending them to clients. */
  busyMs = 0;

  private readonly tickSeconds = this.histogram("tick_seconds", "Time to simulate one tick");
  private readonly publishSeconds = this.histogram("publish_seconds", "Time to send a tick's changes to all clients");
  private readonly systemSeconds: Float64Array;
  private stats: Stats = {};

  constructor(
    private readonly simulation: Simulation,
    traffic: Traffic,
  ) {
    super();
    this.systemSeconds = new Float64Array(simulation.profile.systems.length);
    this.defineRun();
    this.defineStorage();
    this.defineClients(traffic);
  }

  ticked(ms: number): void {
    const { last } = this.simulation.profile;
    this.busyMs += ms;
    this.tickSeconds.observe(ms / 1000);
    for (let i = 0; i < last.length; i++) this.systemSeconds[i] += last[i] / 1000;
  }

  published(ms: number): void {
    this.busyMs += ms;
    this.publishSeconds.observe(ms / 1000);
  }

  override text(): Promise<string> {
    this.stats = this.simulation.stats() as Stats;
    return super.text();
  }

  private defineRun(): void {
    const { simulation } = this;
    const bySystem = (): Reading =>
      Object.fromEntries(simulation.profile.systems.map(({ name }, index) => [name, this.systemSeconds[index]]));
    const queues = (): Reading => ({ paths: this.stats.navigation?.queued, plans: this.stats.htn?.queued });
    this.define("tick", "The world's tick. A rewind lowers it", () => simulation.world.tick);
    this.define("tick_rate", "Ticks in a second of the world's time", () => simulation.world.tickRate);
    this.define("paused", "1 while the clock is stopped", () => Number(this.stats.server?.paused));
    this.define("system_seconds_total", "Time in each system", bySystem, "system");
    this.define("tick_overruns_total", "Ticks that took longer than they stand for", () => this.stats.server?.overruns);
    this.define("ticks_dropped_total", "Ticks given up to keep to the clock", () => this.stats.server?.droppedTicks);
    this.define("tick_failures_total", "Ticks that threw", () => this.stats.server?.failedTicks);
    this.define("entities", "Entities in the world", () => simulation.world.population);
    this.define("entity_capacity", "The most entities that the world can hold", () => simulation.world.capacity);
    this.define("queue_depth", "Requests that wait for their turn", queues, "queue");
    this.define("events_total", "Events in the world", () => this.stats.events, "type");
    this.define("rewind_bytes", "Memory that holds the past", () => this.stats.rewind?.bytes);
    this.define("rewind_seconds", "How far a rewind can go", () => this.stats.rewind?.seconds);
    this.define("workers", "Worker threads", () => this.stats.jobs?.workers);
    this.define("worker_deaths_total", "Worker threads that have died", () => this.stats.jobs?.deaths);
  }

  private defineStorage(): void {
    const read = (name: string) => (): Reading => this.stats.storage?.[name];
    this.define("autosave_failures_total", "Autosaves that could not be written", read("autosaveFailures"));
    this.define("autosave_timestamp_seconds", "When this process last autosaved, or 0", read("autosavedAt"));
    this.define("recording_failures_total", "1 once a failed write has ended the recording", read("recordingFailures"));
  }

  private defineClients(traffic: Traffic): void {
    const messages = (): Reading => ({ in: traffic.messagesIn, out: traffic.messagesOut });
    const bytes = (): Reading => ({ in: traffic.bytesIn, out: traffic.bytesOut });
    this.define("clients", "Clients that have been let in", () => this.stats.roles, "role");
    this.define("clients_behind", "Clients that are not reading", () => this.stats.server?.clientsBehind);
    this.define("players", "Players, with those whose seats are kept for them", () => this.stats.server?.players);
    this.define("sockets", "Open sockets of any kind", () => this.stats.server?.sockets);
    this.define("connections_refused_total", "Websockets turned away", () => this.stats.server?.turnedAway);
    this.define("messages_total", "Websocket frames", messages, "direction");
    this.define("message_bytes_total", "Their size", bytes, "direction");
    this.define("refusals_total", "Error messages sent", () => traffic.refusals, "code");
    this.define("slow_readers_total", "Times that a client fell too far behind", () => traffic.slowReaders);
    this.define("slowed_senders_total", "Times that a client's messages had to wait", () => traffic.slowedSenders);
    this.define("connections_total", "Websockets opened", () => traffic.connections);
    this.define("resyncs_total", "Snapshots sent to clients that already had one", () => traffic.resyncs);
  }

  private histogram(name: string, help: string): Histogram {
    return new Histogram({ name: `populace_${name}`, help, buckets: SECONDS, registers: [this.registry] });
  }
}
