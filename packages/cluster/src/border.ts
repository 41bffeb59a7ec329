import type { Log } from "@populace/server";
import { Exits, lineOf, type Simulation } from "@populace/simulation";
import type { Checkpoint } from "./store.js";

type Point = readonly [number, number];

/** An NPC on its way, as it lies in an inbox. It is a stored format. */
interface Passage {
  readonly from: string;
  readonly at: Point;
  /** Where it is put if it is sent back. One that has been sent back has none. */
  readonly back?: Point;
  readonly migrant: { readonly proto: string; readonly name?: string };
}

/** Undefined if it is damaged. The migrant itself is for the world to judge. */
function readPassage(text: string): Passage | undefined {
  const isPoint = (at: unknown): boolean => Array.isArray(at) && at.length === 2 && at.every(Number.isFinite);
  try {
    const passage = JSON.parse(text) as Passage;
    const { from, at, back = at, migrant } = passage;
    const isSound = typeof from === "string" && isPoint(at) && isPoint(back) && typeof migrant.proto === "string";
    return isSound ? passage : undefined;
  } catch {
    return undefined;
  }
}

type Dealings = Pick<Checkpoint, "departures" | "admitted">;

/**
 * One world's comings and goings since its last checkpoint. No other world hears of a departure until a save without
 * that NPC is stored, and an arrival stays in the inbox until a save with it is; so a crash undoes each, and no more.
 */
export class Border {
  private departures: { to: string; passage: string }[] = [];
  private readonly admitted = new Set<string>();
  private readonly reported = new Set<string>();

  constructor(
    private readonly name: string,
    private readonly simulation: Simulation,
    private readonly log: Log,
  ) {}

  get hasNews(): boolean {
    return this.departures.length + this.admitted.size > 0;
  }

  /** Takes out all who stand on a portal to another world. */
  letOut(): void {
    for (const { id, exit } of this.simulation.world.use(Exits).waiting()) {
      const { ok, data } = this.simulation.execute(lineOf(["emigrate", `#${id}`, exit.world]));
      const migrant = data.migrant as Passage["migrant"];
      if (ok) this.send(exit.world, { from: this.name, at: exit.to, back: exit.from, migrant });
    }
  }

  /** One that cannot come in is sent back. One that cannot come back stays in the inbox, and is tried again. */
  letIn(inbox: Readonly<Record<string, string>>): void {
    const ids = Object.keys(inbox).filter((id) => !this.admitted.has(id));
    for (const id of ids.sort((a, b) => a.localeCompare(b, "en", { numeric: true }))) {
      const passage = readPassage(inbox[id]);
      if (!passage) {
        const message = `the entry "${id}" of its inbox cannot be read, and is left there`;
        if (this.isNew(id)) this.log({ level: "error", event: "arrivalDamaged", message });
        continue;
      }
      const { from, at, back, migrant } = passage;
      const { ok, text } = this.simulation.execute(
        lineOf(["immigrate", ...at.map(String), JSON.stringify(migrant), from]),
      );
      if (!ok && back) this.send(from, { from: this.name, at: back, migrant });
      if (ok || back) this.admitted.add(id);
      if (ok || !this.isNew(text)) continue;
      const message = `${migrant.name ?? migrant.proto} from ${from} ${back ? "is sent back" : "waits to come back"}: ${text}`;
      this.log({ level: "warn", event: "arrivalRefused", message, from });
    }
  }

  /** To be taken in the same instant as the save. */
  dealings(): Dealings {
    return { departures: [...this.departures], admitted: [...this.admitted] };
  }

  /** Once Redis has confirmed them. */
  settle({ departures, admitted }: Dealings): void {
    this.departures = this.departures.slice(departures.length);
    for (const id of admitted) this.admitted.delete(id);
  }

  /** Each cause is told once, as an NPC may try again for ever. */
  private isNew(cause: string): boolean {
    if (this.reported.has(cause)) return false;
    this.reported.add(cause);
    return true;
  }

  private send(to: string, passage: Passage): void {
    this.departures.push({ to, passage: JSON.stringify(passage) });
  }
}
