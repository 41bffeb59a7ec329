import { defineCommand, describeVocabulary, field, formatDiagnostic, type Vocabulary } from "@populace/content";
import { Arguments, type Command, CommandError, type CommandResult } from "@populace/core";
import { ADMIN_ONLY } from "../clock/run-control.js";
import { coalesced, inSlices } from "../clock/time-slicing.js";
import type { ServerContext } from "../server-context.js";
import { checkDrafts, type Draft, withDrafts } from "./drafts.js";
import { FileLister } from "./file-lister.js";
import { projectFile, prototypeFolders } from "./project-paths.js";
import { saveText } from "./saving.js";
import { TextStore, versionOf } from "./text-store.js";

/** At three bytes a character, a part still fits a frame of 64 KiB. */
const PART_CHARACTERS = 16_000;
const MAX_DIAGNOSTICS = 500;
const FILES = "[FILE VERSION]…";

type Subcommands = Record<string, readonly [usage: string, run: (args: Arguments) => CommandResult]>;

function fits(usage: string, count: number): boolean {
  const words = usage.split(" ").filter(Boolean);
  if (usage === FILES) return count % 2 === 0;
  return count <= words.length && count >= words.filter((word) => !word.startsWith("[")).length;
}

/** `source`, `edit` and `reload`, by which a client reads, checks, applies and saves prototype files. */
export function editingCommands({ simulation, log }: ServerContext, canSave: boolean): Command[] {
  const texts = new TextStore();
  const lister = new FileLister(simulation, texts);
  let vocabulary: Vocabulary | undefined;
  let lastJob: Promise<unknown> = Promise.resolve();

  /** Checks, reloads and saves run one at a time. */
  function enqueue(text: string, job: () => Promise<CommandResult>): CommandResult {
    const later = lastJob.then(job);
    lastJob = later.catch(() => undefined);
    return { text, later };
  }

  function draftsIn({ words }: Arguments): Draft[] {
    const builtIn = new Set(simulation.content.sources.builtIn.map(({ path }) => path));
    const realPathOf = (path: string): string | undefined =>
      builtIn.has(path) ? undefined : projectFile(simulation, path);
    return words.flatMap((path, at) =>
      at % 2 ? [] : { path, real: realPathOf(path), text: texts.get(words[at + 1]) },
    );
  }

  async function list(): Promise<CommandResult> {
    const files = await lister.list();
    const text = files.map(({ version, path }) => `${version}  ${path}`).join("\n");
    return { text, data: { files, unsaved: lister.unsaved(files), folders: prototypeFolders(simulation), canSave } };
  }

  function read(args: Arguments): CommandResult {
    const whole = texts.get(args.words[0]);
    const offset = args.words.length > 1 ? args.number(1) : 0;
    if (!(Number.isInteger(offset) && offset >= 0 && offset <= whole.length))
      throw new CommandError(`OFFSET must be a whole number from 0 to ${whole.length}`);
    const text = whole.slice(offset, offset + PART_CHARACTERS).replace(/(?<=.)[\ud800-\udbff]$/s, "");
    const end = offset + text.length;
    return {
      text: `characters ${offset} to ${end} of ${whole.length}`,
      data: { text, next: end < whole.length ? end : null },
    };
  }

  function describe(): CommandResult {
    vocabulary ??= describeVocabulary(simulation.features);
    const { kinds, tags, components } = vocabulary;
    return {
      text: `${kinds.length} kinds, ${tags.length} tags and ${components.length} components`,
      data: { vocabulary },
    };
  }

  function splice(args: Arguments): CommandResult {
    const version = texts.splice(args.words[0], args.number(1), args.number(2), args.words[3]);
    return { text: version, data: { version } };
  }

  async function check(drafts: readonly Draft[]): Promise<CommandResult> {
    const all = await inSlices(checkDrafts(simulation, drafts));
    const found = all
      .toSorted((a, b) => +(a.severity !== "error") - +(b.severity !== "error"))
      .slice(0, MAX_DIAGNOSTICS);
    const diagnostics = found.map(({ at: { file, line, column, length = 1 }, severity, message, hint = null }) => {
      return { file, line, column, length, severity, message, hint };
    });
    return { text: found.map(formatDiagnostic).join("\n") || "nothing is wrong", data: { diagnostics } };
  }

  /** The same steps as the simulation's own `reload`, spread between its ticks. */
  async function reload(drafts?: readonly Draft[]): Promise<CommandResult> {
    const result = await inSlices(
      simulation.reloading.steps(drafts && ((found) => withDrafts(simulation, drafts, found))),
    );
    simulation.world.events.deliver();
    return result;
  }

  function save({ words: [path, version, base] }: Arguments): CommandResult {
    if (!canSave) throw new CommandError("this server saves no files: start it with --edit", { refused: "off" });
    const text = texts.get(version);
    return enqueue("saving", async () => {
      await saveText(path, () => projectFile(simulation, path), text, base);
      log({ level: "info", event: "fileSaved", message: `saved ${path}`, path });
      return { text: `saved ${path}`, data: { version: versionOf(text) } };
    });
  }

  function withSubcommands(name: string, parameters: string, summary: string, subcommands: Subcommands): Command {
    return defineCommand({
      name,
      parameters,
      summary,
      fields: { given: field.words({ optional: true }) },
      ...ADMIN_ONLY,
      run({ given: [form = "list", ...words] }, { world }) {
        if (!Object.hasOwn(subcommands, form))
          throw CommandError.unknown(`form of ${name}`, form, Object.keys(subcommands));
        const [usage, run] = subcommands[form];
        if (!fits(usage, words.length)) throw new CommandError(`usage: ${name} ${form} ${usage}`.trim());
        return run(new Arguments(words, usage, world));
      },
    });
  }

  const reloadFromDisk = coalesced(reload);
  return [
    { ...simulation.reloading.command, run: () => ({ text: "reloading", later: reloadFromDisk() }) },
    withSubcommands(
      "source",
      "[list|read|vocabulary] [WORD]…",
      "Lists and reads the prototype files, and gives what they can name",
      {
        list: ["", () => ({ text: "listing", later: list() })],
        read: ["VERSION [OFFSET]", read],
        vocabulary: ["", describe],
      },
    ),
    // `edit apply` is not recorded as a line. As with `reload`, the recorder keeps the content that it loads.
    withSubcommands(
      "edit",
      "splice|check|apply|save [WORD]…",
      "Takes unsaved text for a prototype file, and checks, applies or saves it",
      {
        splice: ["VERSION FROM TO TEXT", splice],
        check: [FILES, (args) => enqueue("checking", check.bind(null, draftsIn(args)))],
        apply: [FILES, (args) => enqueue("reloading", reload.bind(null, draftsIn(args)))],
        save: ["FILE VERSION BASE", save],
      },
    ),
  ];
}
