import { type Area, Client, type ClientOptions } from "@populace/client";
import { Dice } from "../../bench/harness/dice.js";
import { TOKENS } from "../server-process.js";
import { BadLine } from "./bad-line.js";
import { Garbler } from "./garbler.js";

export const ACTS_A_SECOND = 5;
const [VIEW_WIDTH, VIEW_HEIGHT] = [40, 30];
const LONGEST_STALL_SECONDS = 55;
/** A client waits ever longer when it is cut off again soon after coming back. */
const SETTLED_MS = 5000;

export interface Member {
  readonly label: string;
  readonly client: Client;
  /** What it last asked to see, or undefined if its view follows its body. */
  view: Area | null | undefined;
}

/** Of every twenty: one stalls, one drops, one sends rubbish, ten play, two pan, and the rest watch one place. */
export class Crowd {
  /** All that keep a mirror. Those with faults must have caught up whenever their line is well. */
  readonly members: Member[] = [];
  readonly tally = { stalls: 0, drops: 0, malformed: 0, deeds: 0 };
  /** What has gone wrong for a client that did nothing wrong. */
  readonly mishaps: string[] = [];

  private readonly dice = new Dice(1);
  private readonly habits: (() => void)[] = [];
  private readonly stalls = new Map<BadLine, { end: () => void; until: number }>();
  private readonly closers: { close(): void }[] = [];

  constructor(
    private readonly url: string,
    private readonly side: number,
  ) {}

  async gather(count: number): Promise<void> {
    for (let n = 0; n < count; n++) {
      const place = n % 20;
      if (place === 1) await this.addStaller(n);
      else if (place === 2) await this.addDropper(n);
      else if (place === 3) this.addGarbler();
      else if (place >= 9 && place !== 15) await this.addPlayer(n);
      else await this.addWatcher(n, place % 10 === 5);
    }
  }

  act(): void {
    for (const habit of this.habits) habit();
  }

  endStalls(): void {
    for (const { end } of this.stalls.values()) end();
    this.stalls.clear();
  }

  close(): void {
    for (const closer of this.closers.splice(0)) closer.close();
  }

  private anywhere(): Area {
    const { dice, side } = this;
    const corner = (size: number): number => dice.between(0, Math.max(0, side - size));
    return [corner(VIEW_WIDTH), corner(VIEW_HEIGHT), VIEW_WIDTH, VIEW_HEIGHT];
  }

  private everyAbout(seconds: number, habit: () => void): void {
    this.habits.push(() => this.dice.chance(1 / (seconds * ACTS_A_SECOND)) && habit());
  }

  /** One that has no line of its own is healthy, and so must never be cut off, refused or started over. */
  private async add(label: string, options: ClientOptions, line?: BadLine): Promise<Member> {
    const client = await Client.connect(line?.url ?? this.url, { token: TOKENS.viewer, ...options });
    const member = { label, client, view: options.follow ? undefined : (options.view ?? null) };
    this.members.push(member);
    this.closers.push(client, ...(line ? [line] : []));
    if (line) return member;
    client.on("disconnected", (reason) => this.mishaps.push(`${label} lost its connection: ${reason}`));
    client.on("error", ({ text }) => this.mishaps.push(`${label} was refused: ${text}`));
    client.on("snapshot", () => this.mishaps.push(`${label} was sent a second snapshot`));
    return member;
  }

  private async addWatcher(n: number, pans: boolean): Promise<void> {
    const manner: ClientOptions =
      n % 20 === 6 ? { encoding: "json", rate: 10 } : n % 20 === 7 ? { maxFrame: 1024 } : {};
    const member = await this.add(`viewer ${n}`, { view: this.anywhere(), ...manner });
    if (!pans) return;
    this.everyAbout(2, () => {
      member.view = this.anywhere();
      member.client.setView(member.view);
    });
  }

  private async addPlayer(n: number, line?: BadLine): Promise<Client> {
    const view: Area = [-VIEW_WIDTH / 2, -VIEW_HEIGHT / 2, VIEW_WIDTH, VIEW_HEIGHT];
    const name = `player ${n}`;
    // One in ten asks for all that it can see.
    const interest = n % 20 === 9 ? {} : { view };
    const { client } = await this.add(name, { token: TOKENS.player, name, follow: true, ...interest }, line);
    this.everyAbout(0.4, () => {
      client.command(this.deedOf(client)).then(
        ({ ok }) => (this.tally.deeds += Number(ok)),
        () => undefined,
      );
    });
    return client;
  }

  private deedOf({ mirror }: Client): string {
    const { dice } = this;
    const near = [...mirror.entities.values()];
    const { id = 0, x = 0, y = 0 } = near[dice.below(near.length)] ?? {};
    const rare = [
      `goto ${x} ${y}`,
      `attack ${id}`,
      `possess ${id}`,
      "release",
      "release",
      "say hello",
      `inspect ${id}`,
    ];
    return dice.chance(0.7) ? `drive ${dice.between(-1, 1)} ${dice.between(-1, 1)}` : rare[dice.below(rare.length)];
  }

  /** It sees the whole world, or the system's socket buffers would hide its stalls from the server. */
  private async addStaller(n: number): Promise<void> {
    const line = await BadLine.to(this.url);
    await this.add(`staller ${n}`, { heartbeatSeconds: LONGEST_STALL_SECONDS }, line);
    this.everyAbout(1, () => {
      const stall = this.stalls.get(line);
      if (!stall) {
        const until = performance.now() + 1000 * this.dice.between(1, LONGEST_STALL_SECONDS);
        this.stalls.set(line, { end: line.stall(), until });
        this.tally.stalls++;
      } else if (performance.now() > stall.until) {
        stall.end();
        this.stalls.delete(line);
      }
    });
  }

  private async addDropper(n: number): Promise<void> {
    const line = await BadLine.to(this.url);
    const client =
      n % 40 === 2
        ? await this.addPlayer(n, line)
        : (await this.add(`dropper ${n}`, { view: this.anywhere() }, line)).client;
    const { seat } = client;
    let backAt = performance.now();
    client.on("reconnected", () => {
      backAt = performance.now();
      if (client.seat !== seat) this.mishaps.push(`player ${n} lost its seat`);
    });
    this.everyAbout(3, () => {
      if (!client.connected || performance.now() - backAt < SETTLED_MS) return;
      line.cut();
      this.tally.drops++;
    });
  }

  private addGarbler(): void {
    const garbler = new Garbler(this.url, this.anywhere(), this.dice);
    this.closers.push(garbler);
    this.habits.push(() => (this.tally.malformed += Number(garbler.act())));
  }
}
