import { Blackboards, Guests, Keys, Npc, Readiness } from "@populace/behavior";
import { Attention, Component, Detail, type Entity, type World } from "@populace/core";
import { TeamMembers } from "@populace/tactics";
import type { Role } from "./action-table.js";
import { TRAITS } from "./fields.js";
import { Handler, THINK_SECONDS } from "./handler.js";
import { Mind } from "./mind.js";
import { mindCodec } from "./stored-minds.js";

/** With no threat about, it thinks this seldom while its action rests, as on a long walk. */
const LONGEST_REST_SECONDS = 0.3;

/** The entities whose own brain is a subgoal planner. */
export class Minds extends Component {
  readonly savedAs = "subgoals";
  readonly mind = this.objects("mind", mindCodec);
  /** 0 until its first think, which is at once. */
  private readonly restsUntil = this.integers("restsUntil");

  private readonly handler = this.writes(Handler);
  private readonly npc = this.reads(Npc);
  private readonly readiness = this.writes(Readiness);
  private readonly guests = this.writes(Guests);
  private readonly attention = this.reads(Attention);
  private readonly teamMembers = this.reads(TeamMembers);

  constructor(world: World) {
    super(world);
    this.readiness.soleBrains.push(this);
  }

  setRole(entity: Entity, role: Role): void {
    this.add(entity);
    this.halt(entity, "reloaded");
    this.mind[entity] = new Mind(this.world.handle(entity), role, undefined);
  }

  halt(entity: Entity, why: string): void {
    const mind = this.mind[entity];
    if (mind && (mind.run || mind.pursuits.length > 0))
      this.guests.within(entity, undefined, () => this.handler.halt(mind, "interrupted", why));
  }

  think(): void {
    const { world, handler, restsUntil } = this;
    if (this.count === 0) return;
    const { detail, slowTicks } = this.attention;
    const usual = world.ticks(THINK_SECONDS);
    const [threat] = this.teamMembers.threats;
    // A copy, since a task may spawn something.
    for (const entity of this.members().slice()) {
      const period = detail[entity] === Detail.Slow ? Math.max(usual, slowTicks[entity]) : usual;
      const isDue = world.isDue(entity, period) && (threat[entity] !== 0 || world.tick >= restsUntil[entity]);
      if (!this.readiness.mayThink(entity)) this.halt(entity, "it cannot think");
      else if ((isDue || restsUntil[entity] === 0) && this.has[entity]) {
        this.npc.focus(entity);
        const rest = Math.min(handler.think(this.mind[entity] as Mind), LONGEST_REST_SECONDS);
        if (this.has[entity]) restsUntil[entity] = world.tick + Math.floor(rest * world.tickRate + 1e-9);
      }
    }
  }

  /** After the planner, so that an answer is acted on in the tick that it comes. */
  wake(): void {
    if (this.count === 0) return;
    for (const entity of this.members().slice()) {
      const mind = this.mind[entity];
      if (!mind?.isWoken) continue;
      this.npc.focus(entity);
      this.handler.wake(mind);
    }
  }

  protected override removed(entity: Entity): void {
    this.halt(entity, "it has been removed");
  }
}

/** Draws the traits that it has none of, and those that came from a range which has since been edited. */
export function givePersonality(world: World, entity: Entity, { personality }: Role, before?: Role): void {
  const blackboards = world.use(Blackboards);
  for (const trait of TRAITS) {
    const [low, high] = personality[trait];
    const [wasLow, wasHigh] = before?.personality[trait] ?? [low, high];
    const present = blackboards.read(entity, Keys[trait]);
    const isOutdated =
      (low !== wasLow || high !== wasHigh) &&
      Number(present) >= Math.min(wasLow, wasHigh) &&
      Number(present) <= Math.max(wasLow, wasHigh);
    if (present === undefined || isOutdated)
      blackboards.write(entity, Keys[trait], low === high ? low : world.random.between(entity, low, high));
  }
}
