import { CommandError } from "./definitions/command.js";

/** Things of one sort by their ids, such as the prototypes that a brain has compiled. */
export class Registry<T> extends Map<string, T> {
  constructor(private readonly noun: string) {
    super();
  }

  /** Throws a `CommandError`, which suggests a similar id, if there is none. */
  need(id: string): T {
    const found = this.get(id);
    if (found === undefined) throw CommandError.unknown(this.noun, id, this.keys());
    return found;
  }
}
