import { Blackboards, DEFAULTS, Keys } from "@populace/behavior";
import { Bodies, Crossings, type Entity, Factions, length, placeOf, Store, Transforms, Vitals } from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { type Appraiser, Fact, type FactKind } from "./facts.js";
import type { Team } from "./team.js";
import { TeamMembers, Teams } from "./teams.js";

const MOVING_SPEED = 1;

const NO_APPRAISER: Appraiser = {
  kindOf: () => undefined,
  describe() {},
  contentsOf: () => [],
  coinsIn: () => 0,
  firepowerOf: () => 0,
};

/** Turns what a member perceives into its team's facts. Whether it does perceive it is for the caller to say. */
export class Reports extends Store {
  appraiser: Appraiser = NO_APPRAISER;

  private readonly teams = this.writes(Teams);
  private readonly members = this.writes(TeamMembers);
  private readonly transforms = this.reads(Transforms);
  private readonly crossings = this.reads(Crossings);
  private readonly vitals = this.reads(Vitals);
  private readonly bodies = this.reads(Bodies);
  private readonly blackboards = this.reads(Blackboards);
  private readonly fixtures = this.reads(Fixtures);
  private readonly factions = this.reads(Factions);

  /** An entity as it is now, of which no one is told. */
  draft(entity: Entity, kind: FactKind, reporter: Entity): Fact {
    const { world, transforms } = this;
    const fact = new Fact();
    fact.id = world.serial[entity];
    fact.subject = world.handle(entity);
    fact.kind = kind;
    fact.proto = world.prototypes[entity];
    fact.surface = transforms.surface[entity];
    fact.x = transforms.x[entity];
    fact.y = transforms.y[entity];
    fact.z = transforms.z[entity];
    this.refresh(fact, entity, reporter, 1);
    return fact;
  }

  enemy(reporter: Entity, enemy: Entity, certainty: number): void {
    const team = this.teams.of(reporter);
    const known = team.about(this.world.serial[enemy]);
    const fact = known?.kind === "Enemy" ? known : this.draft(enemy, "Enemy", reporter);
    if (fact !== known) team.learn(fact);
    team.moveEnemy(fact, this.crossings.footingOf(enemy));
    this.refresh(fact, enemy, reporter, certainty);
  }

  /** An item, a container or a vendor. A vendor's stock is on show, but a container's contents only to one who `isClose`. */
  thing(reporter: Entity, entity: Entity, kind: FactKind, isClose: boolean): void {
    const team = this.teams.of(reporter);
    const before = team.about(this.world.serial[entity]);
    const isRevealed = kind === "Vendor" || (kind === "Container" && isClose);
    const contents = isRevealed ? this.appraiser.contentsOf(entity, reporter) : undefined;
    const isKnown = before?.kind === kind && before.holder === 0 && this.holds(team, before);
    const fact = isKnown ? before : this.draft(entity, kind, reporter);
    if (kind !== "Vendor" && before?.kind !== kind) this.members.foundLootAt[reporter] = this.world.tick;
    if (isKnown) this.refresh(fact, entity, reporter, 1);
    else team.learn(fact);
    if (contents) this.reveal(team, fact, contents, reporter);
  }

  private reveal(team: Team, holder: Fact, contents: readonly Entity[], reporter: Entity): void {
    const { world } = this;
    const ids = new Set(contents.map((item) => world.serial[item]));
    holder.opened = 1;
    holder.money = this.appraiser.coinsIn(world.resolve(holder.subject));
    for (const { id } of team.contentsOf(holder)) if (!ids.delete(id)) team.erase(id);
    for (const item of contents.filter((each) => ids.has(world.serial[each]))) {
      const held = this.draft(item, holder.kind === "Vendor" ? "Ware" : "Item", reporter);
      team.learn(Object.assign(held, placeOf(holder), { holder: holder.id }));
    }
  }

  door(reporter: Entity, door: Entity): void {
    const team = this.teams.of(reporter);
    const { door: state, locked } = this.fixtures.barrier[door];
    if (state === "shut" && locked) team.learn(this.draft(door, "Door", reporter));
    else team.erase(this.world.serial[door]);
  }

  /** All that there is to know of it, as from close by. */
  anything(reporter: Entity, entity: Entity, isClose: boolean): void {
    const kind = this.transforms.has[entity] ? this.appraiser.kindOf(entity) : undefined;
    if (kind) this.thing(reporter, entity, kind, isClose);
    else if (this.fixtures.has[entity]) this.door(reporter, entity);
    else if (this.bodies.has[entity] && this.factions.isHostile(reporter, entity)) this.enemy(reporter, entity, 1);
  }

  /** Whether what a team believes of a thing's whereabouts is still so. */
  holds(team: Team, fact: Fact): boolean {
    const { transforms } = this;
    const entity = this.world.resolve(fact.subject);
    if (fact.holder) return team.about(fact.holder) !== undefined;
    return transforms.has[entity] === 1 && transforms.distanceTo(entity, fact) < 0.5;
  }

  private refresh(fact: Fact, entity: Entity, reporter: Entity, certainty: number): void {
    const { vitals, bodies } = this;
    fact.tick = this.world.tick;
    fact.reporter = this.world.serial[reporter];
    fact.certainty = certainty;
    fact.health = vitals.canAct(entity) ? vitals.health[entity] : 0;
    if (fact.kind === "Enemy") {
      fact.speed = bodies.speed[entity];
      fact.moving = +(length(bodies.vx[entity], bodies.vy[entity]) > MOVING_SPEED);
      fact.range = Number(this.blackboards.read(entity, Keys.RangedRange) ?? DEFAULTS[Keys.RangedRange]) || 0;
    }
    this.appraiser.describe(entity, fact);
  }
}
