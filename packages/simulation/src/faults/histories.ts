import {
  type Entity,
  type Handle,
  NO_ENTITY,
  type Place,
  type Point3,
  separationOf,
  type WorldEvent,
} from "@populace/core";
import { type Blast, History, since } from "./history.js";
import type { Scene } from "./scene.js";

/** No shot is in the air for longer than this. */
const FLIGHT_SECONDS = 3;

/** An NPC may keep away from a grenade this far off, for this long after the throw. */
const GRENADE_METRES = 13;
const GRENADE_SECONDS = 4;
const KEPT_THROWS = 100;

export const OBSERVED_EVENTS: readonly string[] = [
  ...["shot", "missed", "threw", "damaged", "exploded", "spawned"],
  ...["opened", "pried", "climbed", "flagged", "task"],
];

/** Keeps the history of every NPC and every player, from the world's events. */
export class Histories {
  private readonly byHandle = new Map<Handle, History>();
  /** By id: the things without a body that have appeared during the run, any of which may be a grenade. */
  private readonly loose = new Map<number, { readonly handle: Handle; place: Place; movedAt: number }>();

  private throws: { readonly time: number; readonly aim: Point3 }[] = [];

  constructor(private readonly scene: Scene) {}

  all(): Iterable<History> {
    return this.byHandle.values();
  }

  of(entity: Entity): History | undefined {
    return this.byHandle.get(this.scene.world.handle(entity));
  }

  /** Whether it may have a live grenade to keep away from, which excuses it from fighting. */
  isNearGrenade(entity: Entity): boolean {
    const here = this.scene.placeOf(entity);
    const recent = since(this.throws, this.scene.world.time - GRENADE_SECONDS);
    return recent.some(({ aim }) => separationOf(aim, here) <= GRENADE_METRES);
  }

  /** Takes in the tick that has just run. */
  update(events: readonly WorldEvent[]): void {
    const { scene, byHandle } = this;
    const { world } = scene;
    for (const handle of byHandle.keys()) if (!world.resolve(handle)) byHandle.delete(handle);
    for (const members of [scene.brains.members(), scene.observers.members()]) {
      for (const entity of members)
        if (!this.of(entity) && scene.bodies.has[entity])
          byHandle.set(world.handle(entity), new History(entity, scene));
    }
    for (const history of byHandle.values()) history.startTick();
    // The event of a blast comes just before those of its damage.
    let blast: Blast | undefined;
    for (const event of events) {
      if (event.type === "exploded") blast = this.blastOf(event);
      else if (event.type === "damaged") this.noteDamage(event, blast);
      else this.note(event);
    }
    this.trackLooseThings();
  }

  private find(id: WorldEvent[string]): Entity {
    return typeof id === "number" ? this.scene.world.find(String(id)) : NO_ENTITY;
  }

  private note(event: WorldEvent): void {
    const { scene } = this;
    const { time } = scene.world;
    const entity = this.find(event.type === "opened" ? event.by : event.entity);
    if (event.type === "spawned" && scene.transforms.has[entity] && !scene.bodies.has[entity])
      this.loose.set(Number(event.entity), {
        handle: scene.world.handle(entity),
        place: scene.placeOf(entity),
        movedAt: time,
      });
    if (event.type === "threw")
      this.throws = [
        ...this.throws.slice(-KEPT_THROWS),
        { time, aim: { x: Number(event.x), y: Number(event.y), z: Number(event.z ?? 0) } },
      ];
    const history = this.of(entity);
    if (!history) return;
    history.newEvents.push(event);
    if (event.type === "shot") history.addAttack("shot", this.find(event.target));
    else if (event.type === "missed") history.addAttack("miss", this.find(event.target));
    else if (event.type === "threw") history.addAttack("throw", NO_ENTITY);
    else if (["opened", "pried", "climbed"].includes(event.type)) history.passedObstacleAt = time;
  }

  private noteDamage(event: WorldEvent, blast: Blast | undefined): void {
    const { world } = this.scene;
    const [victim, source, amount] = [this.find(event.entity), this.find(event.by), Number(event.amount)];
    const [hurt, attacker] = [this.of(victim), this.of(source)];
    hurt?.hits.push({ time: world.time, by: world.handle(source), amount, isBlast: blast !== undefined });
    if (hurt && blast) hurt.newBlast = blast;
    if (!attacker) return;
    attacker.dealtDamageAt = world.time;
    if (!blast && this.isBlow(attacker, amount)) attacker.addAttack("blow", victim);
  }

  /** A `damaged` event does not say which weapon did it. If the attacker has fired lately, the amount must tell. */
  private isBlow({ entity, attacks }: History, amount: number): boolean {
    const { melee, guns, world } = this.scene;
    if (!since(attacks, world.time - FLIGHT_SECONDS).some(({ kind }) => kind === "shot")) return true;
    return amount === melee.damage[melee.wieldedBy(entity)] && amount !== guns.damage[guns.wieldedBy(entity)];
  }

  private blastOf({ entity, x, y, radius }: WorldEvent): Blast {
    const grenade = this.loose.get(Number(entity));
    const centre = { surface: grenade?.place.surface ?? 0, x: Number(x), y: Number(y), z: grenade?.place.z ?? 0 };
    return { centre, radius: Number(radius), landedAt: grenade?.movedAt ?? this.scene.world.time };
  }

  private trackLooseThings(): void {
    const { scene } = this;
    for (const [id, thing] of this.loose) {
      const entity = scene.world.resolve(thing.handle);
      if (!scene.transforms.has[entity]) this.loose.delete(id);
      else if (separationOf(thing.place, scene.placeOf(entity)) > 0) {
        thing.place = scene.placeOf(entity);
        thing.movedAt = scene.world.time;
      }
    }
  }
}
