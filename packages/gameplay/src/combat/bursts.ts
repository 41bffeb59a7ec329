import { defineOperator, Keys, type Npc, type Operator, type Status, turnTowards } from "@populace/behavior";
import { field, type Key } from "@populace/content";
import {
  atan2,
  Component,
  DEGREE,
  type Entity,
  Intent,
  Intents,
  Life,
  NO_ENTITY,
  Transforms,
  Vitals,
} from "@populace/core";
import { Rays } from "@populace/navigation";
import { Beliefs } from "@populace/tactics";
import { Ammunition } from "../ammunition/ammunition.js";
import { MeleeCombat } from "./melee.js";
import { aimAt, Projectiles } from "./projectiles.js";
import { Guns, MeleeWeapons } from "./weapons.js";

const AIM_SECONDS = 0.2;
const FIRING_ARC = 15 * DEGREE;
/** It does not hold its fire for a step or two beyond `RangedRange`. */
const RANGE_SHARE = 1.25;

interface Fields {
  readonly targetKey: Key;
  readonly seconds: number;
  readonly hold: boolean;
  readonly blind: boolean;
  readonly within?: number | undefined;
}

/** Those who attack for a set time. Their brains look now and then, and this aims and fires in every tick. */
export class Bursts extends Component {
  readonly savedAs = "bursts";
  private readonly beganAt = this.integers("beganAt");
  /** Set while it is in sight. */
  private readonly target = this.handles("target");
  private readonly seenSince = this.integers("seenSince");
  /** Where it faces otherwise. */
  private readonly x = this.floats("x");
  private readonly y = this.floats("y");
  private readonly isBlind = this.bytes("isBlind");
  private readonly rotateSpeed = this.floats("rotateSpeed");

  private readonly transforms = this.reads(Transforms);
  private readonly vitals = this.reads(Vitals);
  private readonly guns = this.writes(Guns);
  private readonly weapons = this.writes(MeleeWeapons);
  private readonly ammunition = this.writes(Ammunition);
  private readonly beliefs = this.reads(Beliefs);
  private readonly intents = this.writes(Intents);
  private readonly projectiles = this.writes(Projectiles);
  private readonly meleeCombat = this.reads(MeleeCombat);
  private readonly rays = this.reads(Rays);

  update({ targetKey, seconds, hold, blind, within }: Fields, npc: Npc): Status {
    const { world, transforms } = this;
    const { eid, blackboard } = npc;
    const place = this.beliefs.place(npc, targetKey);
    if (!place) return npc.fail("noTarget");
    if (within !== undefined && transforms.distanceTo(eid, place) <= within) return "done";
    if (!this.has[eid]) {
      this.add(eid);
      this.beganAt[eid] = world.tick;
    }
    const target = blackboard.entity(targetKey);
    const isSeen = transforms.has[target] === 1 && this.hasShot(npc, target);
    const isDown = isSeen && this.vitals.life[target] === Life.Dead;
    const wasSeen = this.seenSince[eid] > 0;
    this.target[eid] = world.handle(isSeen && !isDown ? target : NO_ENTITY);
    this.seenSince[eid] = isSeen ? this.seenSince[eid] || world.tick : 0;
    this.x[eid] = place.x;
    this.y[eid] = place.y;
    this.isBlind[eid] = +(blind && !isDown);
    this.rotateSpeed[eid] = blackboard.number(Keys.RotateSpeed);
    if (world.tick - this.beganAt[eid] >= world.ticks(seconds)) return "done";
    const isSpent = !this.loadedGunOf(eid) && !(isSeen && this.canStrike(eid, target));
    return !hold && (isDown || isSpent || (wasSeen && !target)) ? "done" : "running";
  }

  run(): void {
    const members = this.members();
    for (let i = 0; i < members.length; i++) if (this.vitals.canAct(members[i])) this.attack(members[i]);
  }

  private attack(entity: Entity): void {
    const { world, guns, weapons } = this;
    const { x, y } = this.transforms;
    const target = world.resolve(this.target[entity]);
    const gun = this.loadedGunOf(entity);
    const [aimX, aimY] = target ? [x[target], y[target]] : [this.x[entity], this.y[entity]];
    const aim = target && gun ? aimAt(world, entity, gun, target) : atan2(aimY - y[entity], aimX - x[entity]);
    if (turnTowards(world, entity, aim, this.rotateSpeed[entity] * world.dt) > FIRING_ARC) return;
    if (target ? world.tick - this.seenSince[entity] < world.ticks(AIM_SECONDS) : !this.isBlind[entity]) return;
    if (gun) {
      if (!guns.isReady(gun) || !this.ammunition.spendRound(gun)) return;
      guns.use(gun);
      if (target) this.intents.state(Intent.Shoot, entity, target);
      else this.projectiles.fireAt(entity, { surface: this.transforms.surface[entity], x: aimX, y: aimY }, NO_ENTITY);
    } else if (target && weapons.isReady(weapons.wieldedBy(entity)) && this.canStrike(entity, target)) {
      weapons.use(weapons.wieldedBy(entity));
      this.intents.state(Intent.Strike, entity, target);
    }
  }

  private loadedGunOf(entity: Entity): Entity {
    const gun = this.guns.wieldedBy(entity);
    return this.guns.has[gun] && !this.ammunition.isSpent(gun) ? gun : NO_ENTITY;
  }

  private canStrike(entity: Entity, target: Entity): boolean {
    const weapon = this.weapons.wieldedBy(entity);
    return this.weapons.has[weapon] === 1 && this.meleeCombat.canStrike(entity, weapon, target);
  }

  private hasShot(npc: Npc, target: Entity): boolean {
    const { eid } = npc;
    return npc.canSee(target, RANGE_SHARE * npc.blackboard.number(Keys.RangedRange)) && this.rays.reaches(eid, target);
  }
}

export const burstOperator: Operator = defineOperator({
  name: "BurstOperator",
  summary:
    "Faces the target and attacks it for `seconds`, whenever it has a clear shot: with a loaded gun, or else in melee. Out of sight, it faces where its team believes the target to be. It does not move the NPC.",
  needs: [["Gun", "MeleeWeapon", "Hands"]],
  fields: {
    targetKey: field.key("coordinates", { default: "Threat" }),
    seconds: field.number({ min: 0, max: 86_400, default: 1.5 }),
    hold: field.boolean({
      default: false,
      summary: "It lasts its time even once the target is dead or the gun empty.",
    }),
    blind: field.boolean({ default: false, summary: "Out of sight, it fires at that place." }),
    within: field.number({
      min: 0,
      optional: true,
      summary: "It is done as soon as the target is this near, in metres.",
    }),
  },
  uses: { bursts: Bursts },
  lasts: ({ seconds }) => seconds,
  update: (fields, npc) => fields.bursts.update(fields, npc),
  stop: ({ bursts }, { eid }) => bursts.remove(eid),
});
