import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ContentError, Diagnostics, memoryFiles } from "@populace/content";
import { readWorld } from "@populace/maps";
import { Surfaces } from "@populace/navigation";
import { loadSimulation, loadSnapshot } from "@populace/simulation";

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

function yamlIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".yml"))
    .map((name) => ({ path: name, bytes: readFileSync(join(folder, name), "utf8") }));
}

const builtIn = yamlIn(join(ROOT, "prototypes/built-in"));

/** Other projects' files, which lie beside the checkout if they are anywhere. */
export const CORPUS = join(ROOT, "../shared/corpus");
export const hasCorpus = existsSync(CORPUS);
export const corpusNote = hasCorpus ? "" : " (skipped: there is no corpus beside this checkout)";

export function rowsOf(picture) {
  return picture.trim().split(/\s*[\n/]\s*/);
}

/**
 * Builds a world from a picture of its map. Capital letters but L mark floor tiles, and `cast` says what stands on
 * them, under the letter as its name. `world` adds to the world file, and `yaml` is a file of prototypes.
 */
export function simulate(picture, { cast = {}, yaml = "", corpus, legend, world = {}, files, features, jobs } = {}) {
  const markers = {};
  const rows = rowsOf(picture).map((row, y) =>
    row.replace(/[A-KM-Z]/g, (letter, x) => {
      markers[letter] = [x + 0.5, y + 0.5];
      return ".";
    }),
  );
  const spawn = Object.entries(cast).map(([name, who]) => ({
    name,
    at: markers[name],
    ...(typeof who === "string" ? { proto: who } : who),
  }));
  const text = JSON.stringify({
    prototypes: ["npcs"],
    ...world,
    grids: [{ id: "main", tiles: rows.join("\n"), legend }, ...(world.grids ?? [])],
    spawn: [...spawn, ...(world.spawn ?? [])],
  });
  const borrowed = corpus ? yamlIn(join(CORPUS, corpus)).map(({ path, bytes }) => [`npcs/${path}`, bytes]) : [];
  return tell(text, { ...Object.fromEntries(borrowed), ...files }, { yaml, features, jobs, markers });
}

/** Builds a world on one mesh, from the text of an OBJ file. `mesh` adds to its entry, and `world` to the world file. */
export function simulateMesh(obj, { spawn = [], mesh, world = {}, files, ...options } = {}) {
  const meshes = [{ id: "level", file: "level.obj", ...mesh }, ...(world.meshes ?? [])];
  return tell(
    JSON.stringify({ prototypes: ["npcs"], spawn, ...world, meshes }),
    { "level.obj": obj, ...files },
    options,
  );
}

function tell(text, others, { yaml = "", features, jobs, markers = {} }) {
  const files = {};
  const edit = (text) => Object.assign(files, memoryFiles({ "npcs/test.yml": text, ...others }));
  edit(yaml);
  const diagnostics = new Diagnostics();
  const definition = readWorld({ path: "world.yml", bytes: text }, files, diagnostics);
  const platform = { files, builtIn, now: () => 0 };
  const simulation = definition && loadSimulation(platform, definition, { features, jobs }, diagnostics);
  if (diagnostics.hasErrors) throw new ContentError(diagnostics.list());
  return new Story(simulation, markers, diagnostics.list(), edit);
}

function refuseLookupsInTicks(world) {
  const use = world.use.bind(world);
  Object.defineProperty(world, "use", {
    value(type) {
      if (world.isTicking) throw new Error(`${type.name} cannot be looked up inside a tick: see CONTRIBUTING.md`);
      return use(type);
    },
  });
}

class Story {
  log = [];
  problems = [];

  constructor(simulation, markers, warnings, rewrite) {
    Object.assign(this, { simulation, world: simulation.world, markers, warnings, rewrite });
    refuseLookupsInTicks(this.world);
    this.world.events.listen((event) => this.log.push(event));
    simulation.onProblem((problem) => this.problems.push(problem));
  }

  /** Runs a command that must work. `@B` stands for the coordinates of marker B. */
  run(line) {
    const reply = this.simulation.execute(line.replace(/@([A-Z])/g, (_, letter) => this.markers[letter].join(" ")));
    if (!reply.ok) throw new Error(reply.text);
    this.reply = reply;
    return this;
  }

  /** Saves other prototypes in place of `yaml`, for a `reload` to find. */
  edit(yaml) {
    this.rewrite(yaml);
    return this;
  }

  /** Another simulation, from a save of this one. */
  savedAndLoaded() {
    return loadSnapshot({ now: () => 0 }, this.simulation.snapshot(), "save", {}, new Diagnostics());
  }

  after(seconds, eachTick) {
    for (let ticks = this.world.ticks(seconds); ticks > 0; ticks--) {
      this.simulation.step();
      eachTick?.(this);
    }
    return this;
  }

  /** Steps until the condition holds, and throws if it does not in time. */
  until(condition, seconds = 30) {
    for (let ticks = this.world.ticks(seconds); !condition(this); ticks--) {
      if (ticks === 0) throw new Error(`after ${seconds} s, still not ${condition}`);
      this.simulation.step();
    }
    return this;
  }

  id(name) {
    return this.world.find(String(name));
  }

  /** The place that a point means, as it would in a command. */
  place([x, y, z]) {
    return this.world.use(Surfaces).locate(x, y, z);
  }

  entity(name) {
    return this.simulation.summarize(this.id(name));
  }

  inspect(name) {
    return this.run(`inspect ${name}`).reply.data;
  }

  /** From an entity to a point, to another entity, or else to a marker. */
  distance(name, to) {
    const { x, y } = this.entity(name);
    const other = typeof to === "string" && this.id(to) ? this.entity(to) : undefined;
    const [toX, toY] = other ? [other.x, other.y] : typeof to === "string" ? this.markers[to] : to;
    return Math.hypot(toX - x, toY - y);
  }

  events(type, name) {
    return this.log.filter((event) => event.type === type && (name === undefined || event.name === name));
  }

  /** How each of an entity's moves ended. */
  outcomes(name) {
    const ends = this.log.filter(({ type }) => type === "arrived" || type === "moveFailed");
    return ends.filter((event) => name === undefined || event.name === name).map(({ reason = "arrived" }) => reason);
  }
}

/** A walled room of bare floor, as a picture. */
export function room(width, height) {
  const wall = "#".repeat(width + 2);
  return [wall, ...Array(height).fill(`#${".".repeat(width)}#`), wall].join("\n");
}

/** A small seeded generator, for tests that make up their own cases. */
export function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  const next = () => {
    state = (state + 0x7f4a7c15) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(next() * limit);
  return { next, below, pick: (items) => items[below(items.length)] };
}
