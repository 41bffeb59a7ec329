import type { Mirror } from "@populace/protocol";

const NATURAL_ORDER = new Intl.Collator("en", { numeric: true }).compare;

export interface CommandForm {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly parameters: string;
  readonly summary: string;
}

/** The `data` of the server's reply to `help`. */
export interface Vocabulary {
  readonly commands?: readonly CommandForm[];
  /** By parameter name, such as `PROTO`. */
  readonly completions?: Readonly<Record<string, readonly string[]>>;
}

/** Tab completion. It takes the commands from the server's `help`, so a game's own commands complete too. */
export class Completion {
  private readonly commands: readonly CommandForm[];

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly mirror: Mirror,
    ownCommands: readonly CommandForm[] = [],
  ) {
    this.commands = [...(vocabulary.commands ?? []), ...ownCommands];
  }

  commandOf(line: string): CommandForm | undefined {
    const [word] = line.trim().split(/\s+/);
    return this.commands.find(({ name, aliases }) => name === word || aliases?.includes(word));
  }

  /** For the text before the cursor: its last word, the candidates for that word, and their common prefix. */
  complete(typed: string): { word: string; candidates: string[]; completed: string } {
    const words = typed.trimStart().split(/\s+/);
    const word = words[words.length - 1];
    const choices = words.length === 1 ? this.choicesFor("COMMAND") : this.argumentChoices(typed, words.slice(1));
    const candidates = [...new Set(choices)].filter((choice) => choice.toLowerCase().startsWith(word.toLowerCase()));
    candidates.sort(NATURAL_ORDER);
    if (candidates.length === 1) return { word, candidates, completed: `${candidates[0]} ` };
    let shared = candidates[0] ?? "";
    for (const candidate of candidates) while (!candidate.startsWith(shared)) shared = shared.slice(0, -1);
    return { word, candidates, completed: shared.length < word.length ? word : shared };
  }

  private argumentChoices(line: string, words: readonly string[]): readonly string[] {
    // A height may be left out, so a word in its place that is no number belongs to the next parameter.
    const parameters = (this.commandOf(line)?.parameters.split(" ") ?? []).filter(
      (parameter, index) => parameter !== "[Z]" || /^[-+.\d]/.test(words[index] ?? ""),
    );
    const parameter = parameters[words.length - 1] ?? parameters.find((each) => each.endsWith("…")) ?? "";
    const alternatives = parameter.replace(/[[\]…]/g, "").split("|");
    return alternatives.flatMap((each) => (/^[a-z]+$/.test(each) ? [each] : this.choicesFor(each)));
  }

  private choicesFor(parameter: string): readonly string[] {
    switch (parameter) {
      case "COMMAND":
        return this.commands.map(({ name }) => name);
      case "PORTAL":
        return this.mirror.map.portals.map(({ id }) => id);
      case "ENTITY":
      case "TARGET":
      case "NPC":
      case "ENEMY":
      case "RECEIVER":
        return [...this.mirror.entities.values()]
          .filter(({ name, anchored, task }) => name !== null || !anchored || task !== null)
          .map(({ name, id }) => (name !== null && /^[^\s\p{Cc}"']+$/u.test(name) ? name : String(id)));
      default:
        return this.vocabulary.completions?.[parameter] ?? [];
    }
  }
}
