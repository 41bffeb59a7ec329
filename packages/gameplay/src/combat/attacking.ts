import { Blackboards } from "@populace/behavior";
import { Component, type Entity, Factions } from "@populace/core";

/** NPCs whose task is an attack that goes on for some time, in which the target may cease to be a legal one. */
export abstract class Attacking extends Component {
  /** The target, if it has been an enemy during this task. A game may also set an NPC on one that never was. */
  private readonly enemy = this.handles("enemy");
  private readonly blackboards = this.reads(Blackboards);
  private readonly factions = this.reads(Factions);

  noteTarget(entity: Entity, target: Entity): void {
    if (this.factions.isEnemy(entity, target)) this.enemy[entity] = this.world.handle(target);
  }

  /** False if no one may attack the target, or if the two have made peace since the task began. */
  mayFight(entity: Entity, target: Entity): boolean {
    if (this.blackboards.isUntargetable(target)) return false;
    return this.factions.isEnemy(entity, target) || this.enemy[entity] !== this.world.handle(target);
  }
}
