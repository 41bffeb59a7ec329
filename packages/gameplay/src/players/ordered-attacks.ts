import { Keys, Npc, Turning } from "@populace/behavior";
import { Component, defineSystem, type Entity, Intent, Intents, Life, Transforms, Vitals } from "@populace/core";
import { Motion } from "@populace/steering";
import { FIRING_ARC } from "../combat/ranged.js";
import { Guns, MeleeWeapons } from "../combat/weapons.js";

/** A player's `attack` order, like a held trigger: giving it again gains nothing. It never moves the body. */
export class OrderedAttacks extends Component {
  readonly savedAs = "orderedAttacks";
  private readonly guns = this.reads(Guns);
  private readonly weapons = this.reads(MeleeWeapons);
  readonly npc = this.reads(Npc);

  readonly target = this.handles("target");

  /** How it could attack from where it stands. A gun comes before its fists, but after a melee weapon in its hand. */
  intentAgainst(entity: Entity, target: Entity): Intent | undefined {
    const strikes = this.weapons.canStrike(entity, target);
    if (strikes && this.weapons.wieldedBy(entity) !== entity) return Intent.Strike;
    const npc = this.npc.focus(entity);
    if (this.guns.loadedGunOf(entity) && npc.canSee(target, npc.blackboard.number(Keys.RangedRange)))
      return Intent.Shoot;
    return strikes ? Intent.Strike : undefined;
  }
}

/** Runs after the bodies have moved, and before the rules resolve the intents. */
export const ordersSystem = defineSystem({
  name: "orders",
  phase: "movement",
  reads: { vitals: Vitals },
  writes: {
    transforms: Transforms,
    turning: Turning,
    orders: OrderedAttacks,
    guns: Guns,
    weapons: MeleeWeapons,
    intents: Intents,
    motion: Motion,
  },
  update({ turning, vitals, transforms, orders, guns, weapons, intents }, world) {
    for (const entity of orders.members()) {
      const target = world.resolve(orders.target[entity]);
      if (!transforms.has[target] || vitals.life[target] === Life.Dead || !vitals.canAct(entity)) {
        orders.remove(entity);
        continue;
      }
      const intent = orders.intentAgainst(entity, target);
      if (intent === Intent.Shoot) {
        const gun = guns.wieldedBy(entity);
        const turnSpeed = orders.npc.focus(entity).blackboard.number(Keys.RotateSpeed);
        const offset = turning.track(entity, target, guns.aimAt(entity, gun, target), turnSpeed);
        if (offset <= FIRING_ARC && guns.tryUse(gun)) intents.state(intent, entity, target);
      } else if (intent === Intent.Strike) {
        turning.turnTowards(entity, weapons.aimAt(entity, target), Math.PI);
        if (weapons.tryUse(weapons.wieldedBy(entity))) intents.state(intent, entity, target);
      }
    }
  },
});
