import { Component, Crossings, type Entity, Possessed, Transforms, Vitals } from "@populace/core";
import { Blackboards } from "./blackboard/blackboards.js";
import { Keys } from "./blackboard/keys.js";

/** How long an NPC remembers who hurt it. */
const MEMORY_SECONDS = 15;

/** The NPCs that someone has lately hurt. Each knows who that was and from where, whether or not it saw them. */
export class Hits extends Component {
  readonly savedAs = "hits";
  private readonly attacker = this.handles("attacker");
  readonly hitAt: Int32Array = this.integers("hitAt");
  /** The tick of the first hit that it has taken since it last answered one, or 0. */
  readonly unansweredSince: Int32Array = this.integers("unansweredSince");

  private readonly blackboards = this.writes(Blackboards);
  private readonly transforms = this.reads(Transforms);
  private readonly crossings = this.reads(Crossings);
  private readonly vitals = this.reads(Vitals);
  private readonly possessed = this.reads(Possessed);

  /** A player's body learns nothing, or its blackboard would give away an attacker that the player cannot see. */
  record(entity: Entity, attacker: Entity): void {
    const { world, transforms } = this;
    if (attacker === entity || !transforms.has[attacker]) return;
    if (!this.blackboards.has[entity] || this.possessed.has[entity]) return;
    const { surface, x, y, z } = this.crossings.footingOf(attacker);
    this.add(entity);
    this.attacker[entity] = world.handle(attacker);
    this.hitAt[entity] = world.tick;
    this.unansweredSince[entity] ||= world.tick;
    this.blackboards.write(entity, Keys.LastAttacker, { entity: world.handle(attacker), surface, x, y, z });
  }

  /** Call when the entity shoots, strikes or throws, or is found to be closing in or hiding. */
  answer(entity: Entity): void {
    this.unansweredSince[entity] = 0;
  }

  attackerOf(entity: Entity): Entity {
    return this.world.resolve(this.attacker[entity]);
  }

  /** Forgets the hits that are too old, and those whose attacker has fallen. */
  forgetOld(): void {
    const { world } = this;
    const oldest = world.tick - world.ticks(MEMORY_SECONDS);
    for (const entity of this.members()) {
      const attacker = this.attackerOf(entity);
      if (this.hitAt[entity] > oldest && attacker && this.vitals.canAct(attacker)) continue;
      this.remove(entity);
      this.blackboards.write(entity, Keys.LastAttacker, undefined);
    }
  }
}
