import { type Area, Client, type EntityState } from "@populace/client";
import { TAU } from "@populace/core";
import { Dice } from "../harness/dice.js";

export const VIEW_METRES = [40, 30] as const;
export const PANS_A_SECOND = 10;
const ORBIT_METRES = 10;
const PAN_METRES_A_SECOND = 5;

interface Watcher {
  readonly client: Client;
  readonly home: Area;
  view: Area;
}

/** Real clients, each with a view of its own. Every second one keeps panning. */
class Audience {
  private readonly panning = setInterval(() => this.pan(), 1000 / PANS_A_SECOND);
  private radians = 0;

  constructor(private readonly watchers: readonly Watcher[]) {}

  /** Stops the server's clock, and gives what each then holds. */
  async settle(): Promise<{ view: Area; entities: ReadonlyMap<number, Readonly<EntityState>> }[]> {
    clearInterval(this.panning);
    for (const { client } of this.watchers) await client.command("pause");
    return this.watchers.map(({ client, view }) => ({ view, entities: client.mirror.entities }));
  }

  private pan(): void {
    this.radians += PAN_METRES_A_SECOND / ORBIT_METRES / PANS_A_SECOND;
    for (const [index, watcher] of this.watchers.entries()) {
      if (index % 2 === 0) continue;
      const [x, y] = watcher.home;
      const angle = this.radians + (TAU * index) / this.watchers.length;
      watcher.view = [x + ORBIT_METRES * Math.cos(angle), y + ORBIT_METRES * Math.sin(angle), ...VIEW_METRES];
      watcher.client.setView(watcher.view);
    }
  }
}

export async function enter({ url, side, clients }: { url: string; side: number; clients: number }): Promise<Audience> {
  const dice = new Dice(11);
  const watchers: Watcher[] = [];
  while (watchers.length < clients) {
    const [x, y] = VIEW_METRES.map((metres) => dice.between(0, Math.max(0, side - metres)));
    const view: Area = [x, y, ...VIEW_METRES];
    watchers.push({ client: await Client.connect(url, { view, reconnect: false }), home: view, view });
  }
  return new Audience(watchers);
}
