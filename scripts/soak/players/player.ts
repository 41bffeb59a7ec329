import { type Area, Client, type EntityState } from "@populace/client";
import { Dice } from "../../bench/harness/dice.js";
import { Audit, type Findings } from "./audit.js";
import type { Sight } from "./sight.js";

export const ACTS_A_SECOND = 10;
/** The mean seconds between two of each. */
const SECONDS_BETWEEN = { turns: 0.5, zaps: 4, attacks: 10, inspections: 10 };
const REACH_METRES = 10;

/** A scripted player. */
export class Player {
  readonly audit: Audit;
  /** Deltas that showed a new tick. */
  updates = 0;
  zaps = 0;
  /** In milliseconds, for the game's command. */
  readonly roundTrips: number[] = [];

  private readonly dice: Dice;

  private constructor(
    readonly client: Client,
    number: number,
    sight: Sight,
    findings: Findings,
  ) {
    const name = `player ${number}`;
    this.dice = new Dice(number);
    this.audit = new Audit(name, client, sight, findings);
    let { tick } = client.mirror;
    client.on("delta", (delta) => {
      this.updates += Number(delta.tick > tick);
      tick = delta.tick;
    });
    client.on("disconnected", (reason) => findings.faults.push(`${name} lost its connection: ${reason}`));
    client.on("snapshot", () => findings.faults.push(`${name} was sent a second snapshot`));
  }

  /** `view` is measured from its body. Without one, it is sent all that its body sees. */
  static async join(url: string, number: number, view: Area | null, sight: Sight, findings: Findings): Promise<Player> {
    const client = await Client.connect(url, {
      token: `account ${number}`,
      name: `player ${number}`,
      view,
      follow: true,
    });
    return new Player(client, number, sight, findings);
  }

  /** Resolves when its commands are answered. */
  async act(highestId: number): Promise<void> {
    const { client, dice } = this;
    const isTimeFor = (habit: keyof typeof SECONDS_BETWEEN): boolean =>
      dice.chance(1 / (SECONDS_BETWEEN[habit] * ACTS_A_SECOND));
    if (isTimeFor("turns")) client.drive(dice.below(3) - 1, dice.below(3) - 1);
    else if (isTimeFor("zaps")) await this.zap();
    else if (isTimeFor("attacks")) await client.command(`attack #${this.enemy()?.id}`);
    else if (isTimeFor("inspections")) await this.inspect(dice.chance(0.5) ? this.enemy()?.id : dice.below(highestId));
  }

  private async zap(): Promise<void> {
    const start = performance.now();
    this.zaps += Number((await this.client.command(`zap #${this.enemy()?.id}`)).ok);
    this.roundTrips.push(performance.now() - start);
  }

  private async inspect(id: number | undefined): Promise<void> {
    if (id === undefined) return;
    const reply = await this.client.command(`inspect #${id}`);
    if (reply.data.refused !== "rate") this.audit.checkInspection(id, reply);
  }

  private enemy(): Readonly<EntityState> | undefined {
    const { entities } = this.client.mirror;
    const body = entities.get(this.client.body ?? 0);
    for (const entity of entities.values()) {
      const isEnemy = entity.proto === "BlueMage" && entity.life === "alive";
      if (isEnemy && body && Math.hypot(entity.x - body.x, entity.y - body.y) < REACH_METRES) return entity;
    }
    return undefined;
  }
}
