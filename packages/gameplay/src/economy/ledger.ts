import { Store } from "@populace/core";

/** What there is of a thing is always `broughtIn - usedUp - lost`. The fields' names are part of the save format. */
export interface Flows {
  broughtIn: number;
  usedUp: number;
  lost: number;
}

interface Books {
  readonly money: Flows;
  readonly rounds: Flows;
  /** By prototype. */
  readonly goods: readonly (readonly [string, Flows])[];
}

const noFlows = (): Flows => ({ broughtIn: 0, usedUp: 0, lost: 0 });

/** Counts what enters and leaves the world. It opens with the first goods or money, so other worlds save nothing. */
export class Ledger extends Store {
  override readonly savedAs = "ledger";
  isOpen = false;
  readonly money: Flows = noFlows();
  readonly rounds: Flows = noFlows();
  readonly goods = new Map<string, Flows>();

  flowsOf(prototype: string): Flows {
    const flows = this.goods.get(prototype) ?? noFlows();
    this.goods.set(prototype, flows);
    return flows;
  }

  noteRounds(flow: keyof Flows, count: number): void {
    if (this.isOpen) this.rounds[flow] += count;
  }

  override save(): Books | undefined {
    if (!this.isOpen) return undefined;
    const goods = Array.from(this.goods, ([prototype, flows]) => [prototype, { ...flows }] as const);
    return { money: { ...this.money }, rounds: { ...this.rounds }, goods };
  }

  override restore({ money, rounds, goods }: Books): void {
    this.isOpen = true;
    Object.assign(this.money, money);
    Object.assign(this.rounds, rounds);
    for (const [prototype, flows] of goods) this.goods.set(prototype, { ...flows });
  }
}
