import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, relative, sep } from "node:path";
import { CommandError, Overlaps, type WorldEvent } from "@populace/core";
import type { EntitySummary, Recording, Replay, Simulation } from "@populace/simulation";
import { isFile, writeAtomically } from "./atomic-write.js";
import { encodeSave } from "./save-format.js";

const MAX_SUBJECTS = 20;
const NEAR_METRES = 0.5;
/** The test accepts a death this much later than it was recorded. */
const TOLERANCE_SECONDS = 1;

/** Quotes text for YAML, escaping every character that a terminal or a parser would act on. */
const quoted = (text: string): string =>
  JSON.stringify(text).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u00a0]/gu, (mark) =>
    mark.length > 1 ? mark : `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Watches a replay, and then writes it as a scenario test: its start, its commands, and how it came out. */
export class RecordedTest {
  private readonly first: Set<number>;
  private readonly deaths: WorldEvent[] = [];

  constructor(
    private readonly simulation: Simulation,
    private readonly recording: Recording,
    private readonly replay: Replay,
  ) {
    this.first = new Set(simulation.summary().map(({ id }) => id));
    simulation.world.events.listen((event) => this.deaths.push(event), ["died"]);
  }

  /**
   * The paths of the test and its save. Throws a `CommandError` rather than overwrite a file that is not an earlier
   * recorded test: the run's own world file is easily named by mistake, and a recording does not say which that is.
   */
  static filesFor(file: string): [test: string, save: string] {
    const save = `${file.replace(/\.ya?ml$/i, "")}.save`;
    const hasContent = (path: string): boolean => isFile(path) && statSync(path).size > 0;
    const isEarlierTest = hasContent(file) && readFileSync(file, "utf8").startsWith(`start: ${quoted(basename(save))}`);
    const taken = isEarlierTest ? undefined : [file, save].find(hasContent);
    if (taken !== undefined)
      throw new CommandError(`the test would overwrite ${taken}, which is not part of an earlier recorded test`);
    return [file, save];
  }

  /** Writes `file`, and its save beside it. It uses `prototypes`, or else those of the recording that are still on disk. */
  async write(file: string, prototypes?: readonly string[]): Promise<void> {
    const { start, entries } = this.recording;
    const { tick, tickRate } = this.simulation.world;
    const seconds = (at: number): number => Math.floor(((at - start.state.tick) / tickRate) * 1e4) / 1e4;
    if (entries.some((entry) => "reload" in entry && entry.tick > start.state.tick && entry.tick < tick)) {
      throw new CommandError(
        "a test has one set of prototypes, and this run reloaded them; stop before that with --to",
      );
    }
    const chosen = this.subjects()
      .sort((a, b) => +(a.name === null) - +(b.name === null))
      .slice(0, MAX_SUBJECTS);
    if (chosen.length === 0) throw new CommandError("there is no one left in this run to expect anything of");
    const [, save] = RecordedTest.filesFor(file);
    const paths = prototypes ?? start.sources.user.map(({ path }) => path).filter(existsSync);
    const nameOf = ({ id, name }: Pick<EntitySummary, "id" | "name">): string => quoted(name ?? `#${id}`);
    const lines = [
      `start: ${quoted(basename(save))}`,
      `prototypes: [${paths.map((path) => quoted(relative(dirname(file), path).replaceAll(sep, "/"))).join(", ")}]`,
      "script:",
      ...this.replay.obeyed.map(({ tick: at, command }) => `  - { time: ${seconds(at)}, run: ${quoted(command)} }`),
      "expect:",
      ...this.deaths.flatMap(({ tick: at, entity }) =>
        chosen
          .filter(({ id }) => id === entity)
          .map(
            (who) =>
              `  - { within: ${+(seconds(at) + TOLERANCE_SECONDS).toFixed(2)}, entity: ${nameOf(who)}, life: dead }`,
          ),
      ),
      ...chosen.map((who) => {
        const point = this.simulation.world.use(Overlaps).tupleOf(who);
        const place = `near: [${point.map((part) => part?.toFixed(2)).join(", ")}], distance: ${NEAR_METRES}`;
        return `  - { after: ${seconds(tick)}, within: 0, entity: ${nameOf(who)}, ${place}${who.health === null ? "" : `, health: ${who.health}`} }`;
      }),
    ];
    await writeAtomically(save, await encodeSave(start));
    await writeAtomically(file, Buffer.from(`${lines.join("\n")}\n`));
  }

  /** The entities that a test can name: those there at its start, and those named by a `spawn` or `join` in it. */
  private subjects(): EntitySummary[] {
    const lines = this.replay.obeyed.map(({ command }) => this.simulation.commandLine.parse(command));
    const spawned = new Set(
      lines.flatMap(({ command, words }) =>
        command.name === "spawn" ? words.slice(3) : command.name === "join" ? words.slice(1, 2) : [],
      ),
    );
    return this.simulation
      .summary()
      .filter(({ id, name }) => this.first.has(id) || (name !== null && spawned.has(name)));
  }
}
