import type { Log } from "@populace/server";
import { type Exit, Exits, lineOf, type Simulation } from "@populace/simulation";
import type { Checkpoint } from "../leases/lease.js";

type Point = Exit["to"];

/** A migrating NPC, as it is stored in a world's inbox. This is a stored format. */
interface InboxEntry {
  readonly from: string;
  readonly at: Point;
  /** Where it is put if it is sent back. An NPC that is already being sent back has none. */
  readonly back?: Point;
  readonly migrant: { readonly proto: string; readonly name?: string };
}

/** Returns undefined if the entry is damaged. The world validates the migrant itself. */
function readInboxEntry(text: string): InboxEntry | undefined {
  const isPoint = (at: unknown): boolean =>
    Array.isArray(at) && [2, 3].includes(at.length) && at.every(Number.isFinite);
  try {
    const inboxEntry = JSON.parse(text) as InboxEntry;
    const { from, at, back = at, migrant } = inboxEntry;
    const isValid = typeof from === "string" && isPoint(at) && isPoint(back) && typeof migrant.proto === "string";
    return isValid ? inboxEntry : undefined;
  } catch {
    return undefined;
  }
}

type PendingMigrations = Pick<Checkpoint, "departures" | "admitted">;

/**
 * One world's departures and arrivals since its last checkpoint. A departure reaches the other world only when a save
 * without that NPC is stored, and an arrival stays in the inbox until a save with it is. So a crash undoes a migration,
 * and never loses or duplicates an NPC.
 */
export class MigrationQueue {
  private departures: { to: string; inboxEntry: string }[] = [];
  private readonly admitted = new Set<string>();
  private readonly reported = new Set<string>();

  constructor(
    private readonly name: string,
    private readonly simulation: Simulation,
    private readonly log: Log,
  ) {}

  get hasPending(): boolean {
    return this.departures.length + this.admitted.size > 0;
  }

  /** Removes every NPC that stands on a portal to another world, and queues it for that world. */
  emigrate(): void {
    for (const { id, exit } of this.simulation.world.use(Exits).waiting()) {
      const { ok, data } = this.simulation.execute(lineOf(["emigrate", `#${id}`, exit.world]));
      const migrant = data.migrant as InboxEntry["migrant"];
      if (ok) this.send(exit.world, { from: this.name, at: exit.to, back: exit.from, migrant });
    }
  }

  /** An NPC that cannot enter is sent back. If it cannot return either, it stays in the inbox and is tried again. */
  immigrate(inbox: Readonly<Record<string, string>>): void {
    const ids = Object.keys(inbox).filter((id) => !this.admitted.has(id));
    for (const id of ids.sort((a, b) => a.localeCompare(b, "en", { numeric: true }))) {
      const inboxEntry = readInboxEntry(inbox[id]);
      if (!inboxEntry) {
        const message = `the entry "${id}" of its inbox cannot be read, and is left there`;
        if (this.isNew(id)) this.log({ level: "error", event: "arrivalDamaged", message });
        continue;
      }
      const { from, at, back, migrant } = inboxEntry;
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

  /** Call it in the same instant as the save is taken. */
  pending(): PendingMigrations {
    return { departures: [...this.departures], admitted: [...this.admitted] };
  }

  /** Call it once Redis has stored them. */
  confirm({ departures, admitted }: PendingMigrations): void {
    this.departures = this.departures.slice(departures.length);
    for (const id of admitted) this.admitted.delete(id);
  }

  /** Each cause is logged once, as an NPC may retry forever. */
  private isNew(cause: string): boolean {
    if (this.reported.has(cause)) return false;
    this.reported.add(cause);
    return true;
  }

  private send(to: string, inboxEntry: InboxEntry): void {
    this.departures.push({ to, inboxEntry: JSON.stringify(inboxEntry) });
  }
}
