import {
  Attention,
  Bodies,
  CommandError,
  Component,
  Detail,
  defineSystem,
  type Entity,
  NO_HANDLE,
  Observers,
  Possessed,
  Transforms,
  Vitals,
} from "@populace/core";
import { Driving, Steering } from "@populace/steering";
import { possessedEvent, releasedEvent } from "../events.js";
import { OrderedAttacks } from "./ordered-attacks.js";

/** The bodies that are steered from outside. Their brains wait, and the world around them stays awake. */
export class Controlled extends Component {
  readonly savedAs = "controlled";
  private readonly vitals = this.reads(Vitals);
  private readonly bodies = this.reads(Bodies);
  private readonly transforms = this.reads(Transforms);
  private readonly possessed = this.writes(Possessed);
  private readonly observers = this.writes(Observers);
  private readonly attention = this.writes(Attention);
  private readonly steering = this.writes(Steering);
  private readonly driving = this.writes(Driving);
  readonly attacks = this.writes(OrderedAttacks);

  /** 1 for a player's own body, which no one else can take and which is never given back to a brain. */
  readonly isPlayer: Uint8Array = this.bytes("isPlayer");
  /** The NPC that it has taken over. */
  private readonly puppet = this.handles("puppet");
  /** Who has taken it over. */
  private readonly master = this.handles("master");
  private readonly wasObserver = this.bytes("wasObserver");

  /** Returns the entity, or refuses the command if it has no body or is down. */
  ableBody(entity: Entity): Entity {
    if (!this.bodies.has[entity]) throw new CommandError(`${this.world.label(entity)} has no body`);
    this.vitals.refuseIfDown(entity);
    return entity;
  }

  /** A command's target. The refusal suggests no other name: that searches every name, and players may ask often. */
  otherParty(nameOrId: string): Entity {
    const entity = this.world.find(nameOrId);
    if (!this.transforms.has[entity]) throw new CommandError(`nothing on the map is called "${nameOrId}"`);
    return entity;
  }

  puppetOf(entity: Entity): Entity {
    return this.world.resolve(this.puppet[entity]);
  }

  masterOf(entity: Entity): Entity {
    return this.world.resolve(this.master[entity]);
  }

  /** The master's own body stands where it is meanwhile. */
  takeOver(master: Entity, npc: Entity): void {
    this.add(master);
    this.letGo(master);
    this.halt(master);
    this.add(npc);
    this.puppet[master] = this.world.handle(npc);
    this.master[npc] = this.world.handle(master);
    this.world.events.emit(possessedEvent, npc, { by: this.world.serial[master] });
  }

  letGo(master: Entity): void {
    const puppet = this.puppetOf(master);
    if (puppet) this.remove(puppet);
  }

  halt(entity: Entity): void {
    this.steering.remove(entity);
    this.driving.remove(entity);
    this.attacks.remove(entity);
  }

  protected override added(entity: Entity): void {
    this.wasObserver[entity] = this.observers.has[entity];
    this.observers.add(entity);
    this.possessed.add(entity);
    this.attention.rouse(entity, Detail.Full, this.world.ticks(1));
    this.halt(entity);
    this.world.touch(entity);
  }

  protected override removed(entity: Entity): void {
    const master = this.masterOf(entity);
    this.letGo(entity);
    this.halt(entity);
    this.possessed.remove(entity);
    if (!this.wasObserver[entity]) this.observers.remove(entity);
    if (!master) return;
    this.puppet[master] = NO_HANDLE;
    this.world.events.emit(releasedEvent, entity, { by: this.world.serial[master] });
  }
}

/** Releases an NPC that goes down. */
export const controlSystem = defineSystem({
  name: "control",
  phase: "rules",
  reads: { vitals: Vitals },
  writes: { controlled: Controlled },
  update({ vitals, controlled }) {
    for (const body of controlled.members())
      if (!controlled.isPlayer[body] && !vitals.canAct(body)) controlled.remove(body);
  },
});
