import { describeVocabulary, formatDiagnostic, type Vocabulary } from "@populace/content";
import { Arguments, type Command, CommandError, type CommandResult } from "@populace/core";
import type { Simulation } from "@populace/simulation";
import { inSlices } from "../clock/time-slicing.js";
import type { Log } from "../log.js";
import { checkDrafts, type Draft, withDrafts } from "./drafts.js";
import { FileLister } from "./file-lister.js";
import { projectFile, prototypeFolders } from "./project-paths.js";
import { saveText } from "./saving.js";
import { TextStore, versionOf } from "./text-store.js";

/** At three bytes a character, a part still fits a frame of 64 KiB. */
const PART_CHARACTERS = 16_000;
const MOST_DIAGNOSTICS = 500;

interface Deed {
  readonly usage: string;
  fits(words: number): boolean;
  run(args: Arguments): CommandResult;
}

/** `source` and `edit`, by which a client reads, checks, applies and saves prototype files. */
export function editingCommands(simulation: Simulation, canSave: boolean, log: Log): Command[] {
  const texts = new TextStore();
  const reading = readingDeeds(simulation, texts, canSave);
  const editing = editingDeeds(simulation, texts, canSave, log);

  function dispatch(
    name: string,
    deeds: Record<string, Deed>,
    [deed = "list", ...words]: readonly string[],
  ): CommandResult {
    if (!Object.hasOwn(deeds, deed)) throw CommandError.unknown(`form of ${name}`, deed, Object.keys(deeds));
    const { usage, fits, run } = deeds[deed];
    if (!fits(words.length)) throw new CommandError(`usage: ${name} ${deed} ${usage}`.trim());
    return run(new Arguments(words, usage, simulation.world));
  }

  return [
    {
      name: "source",
      parameters: "[list|read|vocabulary] [WORD]…",
      summary: "Lists and reads the prototype files, and gives what they can name",
      changesWorld: false,
      run: ({ words }) => dispatch("source", reading, words),
    },
    {
      name: "edit",
      parameters: "splice|check|apply|save [WORD]…",
      summary: "Takes unsaved text for a prototype file, and checks, applies or saves it",
      // As with `reload`, what is recorded is the content, and not the line.
      changesWorld: false,
      run: ({ words }) => dispatch("edit", editing, words),
    },
  ];
}

function readingDeeds(simulation: Simulation, texts: TextStore, canSave: boolean): Record<string, Deed> {
  const fileLister = new FileLister(simulation, texts);
  let vocabulary: Vocabulary | undefined;

  async function list(): Promise<CommandResult> {
    const files = await fileLister.list();
    const text = files.map(({ version, path }) => `${version}  ${path}`).join("\n");
    return {
      text,
      data: { files, unsaved: fileLister.unsaved(files), folders: prototypeFolders(simulation), canSave },
    };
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

  return {
    list: { usage: "", fits: (words) => words === 0, run: () => ({ text: "listing", later: list() }) },
    read: { usage: "VERSION [OFFSET]", fits: (words) => words === 1 || words === 2, run: read },
    vocabulary: { usage: "", fits: (words) => words === 0, run: describe },
  };
}

function editingDeeds(simulation: Simulation, texts: TextStore, canSave: boolean, log: Log): Record<string, Deed> {
  let last: Promise<unknown> = Promise.resolve();

  function inTurn(text: string, work: () => Promise<CommandResult>): CommandResult {
    const later = last.then(work);
    last = later.catch(() => undefined);
    return { text, later };
  }

  function draftsIn({ words }: Arguments): Draft[] {
    const builtIn = new Set(simulation.content.sources.builtIn.map(({ path }) => path));
    return words.flatMap((path, at) =>
      at % 2
        ? []
        : { path, real: builtIn.has(path) ? undefined : projectFile(simulation, path), text: texts.get(words[at + 1]) },
    );
  }

  function splice(args: Arguments): CommandResult {
    const version = texts.splice(args.words[0], args.number(1), args.number(2), args.words[3]);
    return { text: version, data: { version } };
  }

  function check(args: Arguments): CommandResult {
    const drafts = draftsIn(args);
    return inTurn("checking", async () => {
      const all = await inSlices(checkDrafts(simulation, drafts));
      const found = all
        .toSorted((a, b) => +(a.severity !== "error") - +(b.severity !== "error"))
        .slice(0, MOST_DIAGNOSTICS);
      const diagnostics = found.map(({ at: { file, line, column, length = 1 }, severity, message, hint = null }) => ({
        file,
        line,
        column,
        length,
        severity,
        message,
        hint,
      }));
      return { text: found.map(formatDiagnostic).join("\n") || "nothing is wrong", data: { diagnostics } };
    });
  }

  function apply(args: Arguments): CommandResult {
    const drafts = draftsIn(args);
    return inTurn("reloading", async () => {
      const result = await inSlices(simulation.reloading.steps((found) => withDrafts(simulation, drafts, found)));
      simulation.world.events.deliver();
      return result;
    });
  }

  function save({ words: [path, version, base] }: Arguments): CommandResult {
    if (!canSave) throw new CommandError("this server saves no files: start it with --edit", { refused: "off" });
    const text = texts.get(version);
    return inTurn("saving", async () => {
      await saveText(path, () => projectFile(simulation, path), text, base);
      log({ level: "info", event: "fileSaved", message: `saved ${path}`, path });
      return { text: `saved ${path}`, data: { version: versionOf(text) } };
    });
  }

  const inPairs = (words: number): boolean => words % 2 === 0;
  return {
    splice: { usage: "VERSION FROM TO TEXT", fits: (words) => words === 4, run: splice },
    check: { usage: "[FILE VERSION]…", fits: inPairs, run: check },
    apply: { usage: "[FILE VERSION]…", fits: inPairs, run: apply },
    save: { usage: "FILE VERSION BASE", fits: (words) => words === 3, run: save },
  };
}
