import { Blackboards, Guests, Keys, Npc, Readiness } from "@populace/behavior";
import { Attention, Component, Detail, type Entity, SpatialIndex, type World } from "@populace/core";
import { Handler, THINK_SECONDS } from "./handler.js";
import { Mind } from "./mind.js";
import type { Role } from "./playbook.js";
import { TRAITS } from "./prototypes.js";
import { mindCodec } from "./stored-minds.js";

/** The entities whose own brain is a subgoal planner. */
export class Minds extends Component {
  readonly savedAs = "subgoals";
  readonly mind = this.objects("mind", mindCodec);

  private readonly handler = this.world.use(Handler);
  private readonly npc = this.world.use(Npc);
  private readonly readiness = this.world.use(Readiness);
  private readonly guests = this.world.use(Guests);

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
    const { world, handler } = this;
    if (this.count === 0) return;
    const { detail, slowTicks } = world.use(Attention);
    const usual = world.ticks(THINK_SECONDS);
    // A copy, since a task may spawn something.
    for (const entity of world.use(SpatialIndex).lively().slice()) {
      const mind = this.mind[entity];
      if (!mind) continue;
      const period = detail[entity] === Detail.Slow ? Math.max(usual, slowTicks[entity]) : usual;
      if (!this.readiness.mayThink(entity)) this.halt(entity, "it cannot think");
      else if ((world.tick + world.serial[entity]) % period === 0 || mind.thoughtAt === 0) {
        this.npc.focus(entity);
        handler.think(mind);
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
