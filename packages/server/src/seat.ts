import type { Hello, Role } from "@populace/protocol";
import type { Reply, Simulation } from "@populace/simulation";

/** What an admitted client may do, and the body that it has. */
export interface Seat {
  readonly role: Role;
  /** The public id of the entity that it drives, or null. It can change with any command or tick. */
  readonly body: number | null;
  /** A secret by which a player that has lost its connection gets this seat back. */
  readonly key: string | undefined;
  execute(line: string, toggles: Map<string, number>): Reply;
  /** `forGood` is false when the connection was lost rather than closed. */
  leave(forGood: boolean): void;
}

export interface Refusal {
  readonly code: "unauthorized" | "refused";
  readonly text: string;
}

/** Gives out the seats of one server. */
export class Seating {
  constructor(
    private readonly simulation: Simulation,
    private readonly accepts: (token: string | undefined) => boolean,
  ) {}

  admit({ token }: Hello): Seat | Refusal {
    if (!this.accepts(token)) {
      return {
        code: "unauthorized",
        text: token === undefined ? "this server needs a hello with its token" : "the token is wrong",
      };
    }
    return {
      role: "admin",
      body: null,
      key: undefined,
      execute: (line, toggles) => this.simulation.execute(line, toggles),
      leave() {},
    };
  }
}
