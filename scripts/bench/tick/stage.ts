import { readFileSync } from "node:fs";
import { type Server, serve } from "@populace/server";
import type { Simulation } from "@populace/simulation";
import { Contestant } from "../harness/contestant.js";
import { FloorPlan } from "../harness/floor-plan.js";
import { openGenerated, TICK_RATE } from "../harness/generated-world.js";
import { checkMirror } from "../harness/mirror-check.js";
import { demand } from "../harness/wrong-answer.js";
import { farTrips } from "./far-trips.js";
import type { Scene } from "./scenes.js";
import type * as Viewer from "./viewer.js";

/** Long enough for the first fighters to have died. */
const WARM_UP_SECONDS = 10;
const MEGABYTE = 1e6;

export interface Activity {
  /** Moves that ended in arrival. */
  readonly moves: number;
  readonly plans: number;
  readonly searches: number;
  readonly hits: number;
  readonly respawns: number;
  readonly events: number;
}

export interface Spell {
  readonly tickMs: number[];
  /** The mean of a tick. */
  readonly systemMs: Record<string, number>;
  /** The mean time in a tick spent on batches of several jobs, which more cores could share. */
  readonly batchMs: number;
  /** For each simulated second. */
  readonly activity: Activity;
  readonly residentMb: number;
  readonly heapMb: number;
}

export interface Ending {
  readonly hash: string;
  readonly planWaitSeconds: number;
  readonly pathWaitSeconds: number;
  readonly peakMb: number;
  readonly entities: number;
}

interface Stats {
  readonly htn: { readonly searches: number; readonly longestWait: number };
  readonly navigation: { readonly searched: number; readonly longestWait: number };
  readonly events: Readonly<Record<string, number>>;
}

interface Audience {
  readonly server: Server;
  readonly viewer: Contestant<typeof Viewer>;
}

/** Runs a scene as fast as it can. A tick is timed from its step until its delta has been written to the socket. */
class Stage {
  private batchMs = 0;

  constructor(
    private readonly scene: Scene,
    private readonly simulation: Simulation,
    private readonly audience: Audience | undefined,
  ) {
    const { jobs } = simulation.world;
    const run = jobs.run.bind(jobs);
    jobs.run = (kernel, inputs) => {
      const start = performance.now();
      const outputs = run(kernel, inputs);
      if (inputs.length > 1) this.batchMs += performance.now() - start;
      return outputs;
    };
  }

  async play(seconds: number): Promise<Spell> {
    const { simulation, audience } = this;
    const { systems, last } = simulation.profile;
    const names = [...systems.map(({ name }) => name), "(events, script)", "(encode, send)"];
    const totalMs = new Float64Array(names.length);
    const before = this.activity();
    const tickMs: number[] = [];
    this.batchMs = 0;
    while (tickMs.length < seconds * TICK_RATE) {
      const start = performance.now();
      simulation.step();
      const stepped = performance.now();
      audience?.server.publish();
      const end = performance.now();
      tickMs.push(end - start);
      for (let system = 0; system < last.length; system++) totalMs[system] += last[system];
      totalMs[last.length] += stepped - start - last.reduce((total, ms) => total + ms, 0);
      totalMs[last.length + 1] += end - stepped;
      // The client reads between ticks, so it never takes a core from one.
      await audience?.viewer.call("reach", simulation.world.tick);
    }
    const activity = { ...this.activity() };
    for (const key of Object.keys(activity) as (keyof Activity)[])
      activity[key] = (activity[key] - before[key]) / seconds;
    const systemMs = Object.fromEntries(names.map((name, index) => [name, totalMs[index] / tickMs.length]));
    const { rss, heapUsed } = process.memoryUsage();
    return {
      tickMs,
      systemMs,
      batchMs: this.batchMs / tickMs.length,
      activity,
      residentMb: rss / MEGABYTE,
      heapMb: heapUsed / MEGABYTE,
    };
  }

  async finish(): Promise<Ending> {
    const { simulation, audience } = this;
    const peakMb = (process.resourceUsage().maxRSS * 1024) / MEGABYTE;
    const { htn, navigation, events } = this.stats();
    demand(!events.error, `${events.error} tasks threw`);
    demand(Object.keys(this.scene.cast).length === 0 || events.arrived > 0, "no one arrived anywhere");
    demand(!this.scene.fights || events.damaged > 0, "the factions did not fight");
    demand(!events.respawnFailed, `${events.respawnFailed} fighters could not respawn`);
    if (audience) checkMirror(simulation, await audience.viewer.call("entities"));
    return {
      hash: simulation.hash(),
      planWaitSeconds: htn.longestWait / TICK_RATE,
      pathWaitSeconds: navigation.longestWait / TICK_RATE,
      peakMb,
      entities: simulation.world.population,
    };
  }

  awake(): number {
    const { simulation } = this;
    return simulation.world.population - (simulation.stats().detail as { asleep: number }).asleep;
  }

  private stats(): Stats {
    const { htn, navigation, events } = this.simulation.stats();
    return { htn, navigation, events } as Stats;
  }

  private activity(): Activity {
    const { htn, navigation, events } = this.stats();
    return {
      moves: events.arrived ?? 0,
      plans: htn.searches,
      searches: navigation.searched,
      hits: events.damaged ?? 0,
      respawns: events.spawned ?? 0,
      events: Object.values(events).reduce((total, count) => total + count, 0),
    };
  }
}

async function attachViewer(simulation: Simulation): Promise<Audience> {
  const server = await serve(simulation, { port: 0, paused: true });
  const module = new URL("./viewer.ts", import.meta.url);
  return { server, viewer: await Contestant.enter<typeof Viewer>("the client", module, { url: server.url }) };
}

export async function enter({ scene, workers }: { scene: Scene; workers: number }): Promise<Stage> {
  const { side, cast, watched, isFurnished } = scene;
  const files = ["./cast.yml", ...(isFurnished ? ["./furnished-cast.yml"] : [])];
  const middles = scene.observed ? [side / 4, (3 * side) / 4] : [];
  const observers = middles.flatMap((x) => middles.map((y) => ({ proto: "Player", in: [x - 4, y - 4, 8, 8] })));
  const simulation = await openGenerated({
    plan: isFurnished ? FloorPlan.furnished(side) : FloorPlan.pillared(side),
    spawn: [...observers, ...Object.entries(cast).map(([proto, count]) => ({ proto, count, in: [0, 0, side, side] }))],
    prototypes: files.map((file) => readFileSync(new URL(file, import.meta.url), "utf8")).join("\n"),
    features: isFurnished ? [farTrips(side)] : [],
    workers,
  });
  const stage = new Stage(scene, simulation, watched ? await attachViewer(simulation) : undefined);
  await stage.play(WARM_UP_SECONDS);
  return stage;
}
