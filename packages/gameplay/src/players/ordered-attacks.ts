import { Keys, Npc, turnTowards } from "@populace/behavior";
import { atan2, Component, DEGREE, type Entity, Intent, Intents, Life, Transforms, Vitals } from "@populace/core";
import { Ammunition } from "../ammunition/ammunition.js";
import { MeleeCombat } from "../combat/melee.js";
import { aimAt } from "../combat/projectiles.js";
import { Guns, MeleeWeapons } from "../combat/weapons.js";

const FIRING_ARC = 30 * DEGREE;

/**
 * A held trigger. The weapon is used whenever it is ready and the target is in range and in sight, so giving the
 * order again gains nothing. It never moves the body.
 */
export class OrderedAttacks extends Component {
  readonly savedAs = "orderedAttacks";
  readonly target = this.handles("target");

  private readonly transforms = this.reads(Transforms);
  private readonly vitals = this.reads(Vitals);
  private readonly guns = this.writes(Guns);
  private readonly blades = this.writes(MeleeWeapons);
  private readonly ammunition = this.writes(Ammunition);
  private readonly npc = this.reads(Npc);
  private readonly meleeCombat = this.reads(MeleeCombat);
  private readonly intents = this.writes(Intents);

  isArmed(entity: Entity): boolean {
    return this.hasLoadedGun(entity) || this.blades.has[this.blades.wieldedBy(entity)] === 1;
  }

  /** What it would do from where it stands. A gun comes before its fists, but not before a blade in its hand. */
  meansAgainst(entity: Entity, target: Entity): Intent | undefined {
    const strikes = this.canStrike(entity, target);
    if (strikes && this.blades.wieldedBy(entity) !== entity) return Intent.Strike;
    if (this.canShoot(entity, target)) return Intent.Shoot;
    return strikes ? Intent.Strike : undefined;
  }

  run(): void {
    const { world, vitals } = this;
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      const target = world.resolve(this.target[entity]);
      if (!this.transforms.has[target] || vitals.life[target] === Life.Dead || !vitals.canAct(entity)) {
        this.remove(entity);
        continue;
      }
      const means = this.meansAgainst(entity, target);
      if (means === Intent.Shoot) this.shoot(entity, target);
      else if (means === Intent.Strike) this.strike(entity, target);
    }
  }

  private hasLoadedGun(entity: Entity): boolean {
    const gun = this.guns.wieldedBy(entity);
    return this.guns.has[gun] === 1 && !this.ammunition.isSpent(gun);
  }

  private canShoot(entity: Entity, target: Entity): boolean {
    const npc = this.npc.focus(entity);
    return this.hasLoadedGun(entity) && npc.canSee(target, npc.blackboard.number(Keys.RangedRange));
  }

  private canStrike(entity: Entity, target: Entity): boolean {
    const weapon = this.blades.wieldedBy(entity);
    return this.blades.has[weapon] === 1 && this.meleeCombat.canStrike(entity, weapon, target);
  }

  private shoot(entity: Entity, target: Entity): void {
    const { world, guns } = this;
    const gun = guns.wieldedBy(entity);
    const mostTurn = this.npc.focus(entity).blackboard.number(Keys.RotateSpeed) * world.dt;
    const offset = turnTowards(world, entity, aimAt(world, entity, gun, target), mostTurn);
    if (offset > FIRING_ARC || !guns.isReady(gun) || !this.ammunition.spendRound(gun)) return;
    guns.use(gun);
    this.intents.state(Intent.Shoot, entity, target);
  }

  private strike(entity: Entity, target: Entity): void {
    const { world, blades } = this;
    const { x, y } = this.transforms;
    const weapon = blades.wieldedBy(entity);
    turnTowards(world, entity, atan2(y[target] - y[entity], x[target] - x[entity]), Math.PI);
    if (!blades.isReady(weapon)) return;
    blades.use(weapon);
    this.intents.state(Intent.Strike, entity, target);
  }
}
