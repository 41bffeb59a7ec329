import { Brains, Journal, Keys, type Npc } from "@populace/behavior";
import { Airborne, Bodies, Component, type Entity, type Place } from "@populace/core";
import { Steering } from "@populace/steering";
import { evadedEvent } from "../events.js";

const AT_SPOT_METRES = 0.15;
const DANGERS = { grenade: "a grenade", attacker: "an attacker", ground: "ground that it keeps off" } as const;
const RESTRAINTS = [Keys.Buckled, Keys.Pulled, Keys.InContainer];

/** NPCs that are running for safety. Whatever their brains are, those wait until the run is over. */
export class Evading extends Component {
  readonly savedAs = "evading";
  /** 1 if from a grenade, and 0 if from anything else. */
  readonly isFromGrenade: Uint8Array = this.bytes("isFromGrenade");

  private readonly brains = this.writes(Brains);
  private readonly steering = this.writes(Steering);
  private readonly journal = this.writes(Journal);
  private readonly bodies = this.reads(Bodies);
  private readonly airborne = this.reads(Airborne);

  /** False for one that is under orders, held, or unable to walk. */
  isAble({ eid, blackboard }: Npc): boolean {
    if (this.bodies.speed[eid] === 0 || this.airborne.has[eid] || !this.brains.maySuspend(eid)) return false;
    return !RESTRAINTS.some((key) => blackboard.get(key) === true);
  }

  runTo(entity: Entity, spot: Place, from: keyof typeof DANGERS): void {
    const isNews = !this.has[entity] || this.isFromGrenade[entity] !== +(from === "grenade");
    this.brains.suspend(entity, "it is running for safety");
    // Stopping a task may remove the NPC.
    if (!this.bodies.has[entity]) return;
    this.add(entity);
    this.isFromGrenade[entity] = +(from === "grenade");
    this.steering.moveTo(entity, spot, { range: AT_SPOT_METRES });
    if (!isNews) return;
    this.journal.note(entity, "ran from", DANGERS[from]);
    this.world.events.emit(evadedEvent, entity, { from });
  }

  /** Gives the body back to the brain of each that has arrived, has failed to, or is no longer free to run. */
  finish(): void {
    for (const entity of this.members())
      if (!this.steering.has[entity] || !this.brains.maySuspend(entity)) this.remove(entity);
  }

  protected override removed(entity: Entity): void {
    this.steering.release(entity);
    this.brains.resume(entity);
  }
}
