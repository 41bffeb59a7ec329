import { Blackboards, Keys } from "@populace/behavior";
import { Crossings, type Entity, Factions, Life, NO_ENTITY, type Place, Store, Vitals } from "@populace/core";
import { newEnemyEvent } from "./events.js";
import { Senses } from "./senses.js";
import { Signal } from "./signals.js";

const MAX_REMEMBERED = 4;

/** Changes whom an NPC is fighting. Those that it turns from are remembered, with where they were. */
export class Enemies extends Store {
  private readonly senses = this.writes(Senses);
  private readonly blackboards = this.writes(Blackboards);
  private readonly factions = this.reads(Factions);
  private readonly vitals = this.reads(Vitals);
  private readonly crossings = this.reads(Crossings);

  /** Whether it is neither critical nor dead. */
  stands(enemy: Entity): boolean {
    return enemy !== NO_ENTITY && this.vitals.life[enemy] <= Life.Alive;
  }

  /** Whether the NPC may make an enemy of it by itself. */
  isFairGame(entity: Entity, other: Entity): boolean {
    return (
      this.stands(other) && this.factions.isEnemy(entity, other) && !this.blackboards.isUntargetable(other, entity)
    );
  }

  lastKnown(entity: Entity): Place | undefined {
    const value = this.blackboards.read(entity, Keys.LastKnownPosition);
    return typeof value === "object" && "x" in value ? value : undefined;
  }

  take(entity: Entity, enemy: Entity, where: Place = this.crossings.footingOf(enemy)): void {
    const { senses, blackboards, world } = this;
    const present = senses.enemyOf(entity);
    const others = (senses.oldEnemies[entity] ?? []).filter(
      ({ who }) => who !== world.handle(enemy) && this.stands(world.resolve(who)),
    );
    if (present !== enemy && this.stands(present))
      others.push({ who: world.handle(present), where: this.lastKnown(entity) });
    senses.oldEnemies[entity] = others.length > 0 ? others.slice(-MAX_REMEMBERED) : undefined;
    senses.enemySeenAt[entity] = world.tick;
    senses.enemyTakenAt[entity] = world.tick;
    senses.noteTarget(entity, enemy);
    senses.signals[entity] &= ~Signal.EnemyDead;
    senses.raise(entity, Signal.NewEnemy);
    blackboards.write(entity, Keys.Enemy, { entity: world.handle(enemy) });
    blackboards.write(entity, Keys.LastKnownPosition, where);
    world.events.emit(
      newEnemyEvent,
      entity,
      world.events.hears(newEnemyEvent) ? { target: world.serial[enemy] } : undefined,
    );
  }

  /** Goes back to the latest of its old enemies that is still fair game, if there is one. */
  recall(entity: Entity): boolean {
    const { senses, world } = this;
    const old = senses.oldEnemies[entity]?.findLast(({ who }) => this.isFairGame(entity, world.resolve(who)));
    if (old) this.take(entity, world.resolve(old.who), old.where);
    else senses.oldEnemies[entity] = undefined;
    return old !== undefined;
  }

  /** Gives up its enemy. The last known position stays, as that is where the body lies. */
  drop(entity: Entity): void {
    this.blackboards.write(entity, Keys.Enemy, undefined);
    this.senses.forgetTarget(entity);
  }
}
