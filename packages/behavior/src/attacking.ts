import { Component, type Entity, Factions, NO_HANDLE } from "@populace/core";
import { Blackboards } from "./blackboard/blackboards.js";

/** NPCs that keep a target for some time, by their senses or in an attack. Meanwhile it may cease to be a legal one. */
export abstract class Attacking extends Component {
  /** The target, if it has been an enemy since it was chosen. A game may also set an NPC on one that never was. */
  private readonly enemy = this.handles("enemy");
  protected readonly blackboards = this.reads(Blackboards);
  private readonly factions = this.reads(Factions);

  /** Call for each target that it has, so that `mayFight` can tell when they have made peace. */
  noteTarget(entity: Entity, target: Entity): void {
    if (this.factions.isEnemy(entity, target)) this.enemy[entity] = this.world.handle(target);
  }

  forgetTarget(entity: Entity): void {
    this.enemy[entity] = NO_HANDLE;
  }

  /** False if no one may attack the target, or if the two have made peace since it was noted. */
  mayFight(entity: Entity, target: Entity): boolean {
    if (this.blackboards.isUntargetable(target, entity)) return false;
    return this.factions.isEnemy(entity, target) || this.enemy[entity] !== this.world.handle(target);
  }
}
