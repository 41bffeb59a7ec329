import { Blackboards, Keys, type Npc } from "@populace/behavior";
import type { Key as Slot } from "@populace/content";
import { length, NO_ENTITY } from "@populace/core";
import { Rays } from "@populace/navigation";
import { fromHostValue, Hosted, toHostValue } from "@populace/simulation";
import { type EntityState, stateOf } from "./controls.js";
import type { ActingNpc } from "./definitions.js";
import { type Detail, detailToWorld } from "./events.js";
import type { Key, KeyTypes } from "./fields.js";
import type { OperatorRun } from "./operator-runs.js";
import type { Point, Space } from "./space.js";
import { finite, UsageError } from "./usage-error.js";
import { type EntityId, type Value, valueToGame, valueToWorld } from "./values.js";

const ARRIVAL_METRES = 0.5;

export interface NamedKey extends Key<unknown> {
  readonly slot: Slot;
  readonly kind: keyof KeyTypes;
}

/** How much a definition may do: only look, predict as well, or act. */
export type Licence = "looks" | "plans" | OperatorRun;

/** The NPC in focus, as a game's definitions see it. */
export class NpcFace implements ActingNpc<unknown> {
  readonly #npc: Npc;
  readonly #space: Space;
  readonly #licence: Licence;
  /** How a move ended that `moveTo` has begun again in this call. An operator that repeats `moveTo` must still see it. */
  #outcome: string | undefined;

  constructor(npc: Npc, space: Space, licence: Licence) {
    this.#npc = npc;
    this.#space = space;
    this.#licence = licence;
  }

  get id(): EntityId {
    const { world, entity } = this.#npc;
    return world.use(Hosted).refOf(world.serial[entity]);
  }

  get position(): Point {
    const { x, y } = this.#npc.blackboard.point(Keys.OwnerCoordinates) as Point;
    return this.#space.toGame(x, y);
  }

  get time(): number {
    return this.#npc.world.time;
  }

  get dt(): number {
    return this.#npc.dt;
  }

  get state(): unknown {
    return this.#run("state").state;
  }

  get move(): string {
    return this.#outcome ?? this.#npc.steering.outcomeOf(this.#npc.entity) ?? "moving";
  }

  // biome-ignore lint/suspicious/noExplicitAny: the overloads of the interface give the type
  get(key: Key<unknown> | string): any {
    const { world, blackboard } = this.#npc;
    if (typeof key === "string") {
      const slot = world.use(Blackboards).keys.find(key);
      return slot === undefined ? undefined : valueToGame(this.#space, toHostValue(world, blackboard.get(slot)));
    }
    const { slot, kind } = named(key);
    if (kind === "entity")
      return blackboard.entity(slot) ? world.use(Hosted).refOf(world.serial[blackboard.entity(slot)]) : undefined;
    const point = kind === "coordinates" ? blackboard.point(slot) : undefined;
    if (point) return this.#space.toGame(point.x, point.y);
    const value = blackboard.get(slot);
    return typeof value === (kind === "text" ? "string" : kind) ? value : undefined;
  }

  set(key: Key<unknown> | string, value: unknown): void {
    const { world, blackboard } = this.#npc;
    if (this.#licence === "looks") throw new UsageError("only an operator may set a key");
    const name = typeof key === "string" ? key : named(key).name;
    const isEntity = typeof key !== "string" && named(key).kind === "entity" && value !== undefined;
    const given = valueToWorld(this.#space, name, isEntity ? { entity: value as EntityId } : (value as Value));
    blackboard.set(world.use(Blackboards).keys.slot(name), fromHostValue(world, name, given));
  }

  entity(id: EntityId): EntityState | undefined {
    return stateOf(this.#npc.world, this.#space, id);
  }

  explain(text: string): void {
    if (typeof this.#licence === "object") this.#licence.remark = String(text);
    else this.#npc.dryRun?.remark(String(text));
  }

  random(): number {
    if (this.#licence === "looks") throw new UsageError("only an operator may draw a random number");
    return this.#npc.random();
  }

  moveTo(point: Point, within?: number): void {
    const { x, y } = this.#space.toWorld(point, "the goal of moveTo");
    const range = within === undefined ? ARRIVAL_METRES : finite(within, "within") / this.#space.scale;
    if (range < 0) throw new UsageError("within must be 0 or more");
    const { steering, entity } = this.#npc;
    const run = this.#run("moveTo");
    const outcome = run.goal && steering.outcomeOf(entity);
    const shift = run.goal ? length(x - run.goal[0], y - run.goal[1]) : Infinity;
    run.hasMoved = true;
    run.goal = [x + 0, y + 0];
    this.#outcome = undefined;
    if (outcome === "arrived" && this.#isAt(x, y, range)) return;
    // Out of range it has arrived only if that is as near as a crowd allowed, which says nothing of another point.
    if (outcome !== "cancelled" && shift <= (outcome === "arrived" ? 0 : ARRIVAL_METRES)) this.#outcome = outcome;
    steering.moveTo(entity, x, y, { range });
  }

  fail(reason: string): "failed" {
    this.#npc.fail(String(reason));
    return "failed";
  }

  emit(type: string, detail: Detail = {}): void {
    this.#run("emit");
    if (typeof type !== "string" || ["", "*", "request", "cancel"].includes(type))
      throw new UsageError(`an event of the game's cannot have the type ${JSON.stringify(type)}: choose another name`);
    const taken = ["tick", "type", "entity", "name"].find((name) => name in detail);
    if (taken) throw new UsageError(`every event has a field called ${taken}: give yours another name`);
    const { world, entity } = this.#npc;
    world.events.emit(type, entity, detailToWorld(world, this.#space, detail));
  }

  #isAt(toX: number, toY: number, range: number): boolean {
    const { world, entity, transforms } = this.#npc;
    const [x, y] = [transforms.x[entity], transforms.y[entity]];
    return length(toX - x, toY - y) <= range && world.use(Rays).trace(x, y, toX, toY, NO_ENTITY) > 1;
  }

  #run(what: string): OperatorRun {
    if (typeof this.#licence === "object") return this.#licence;
    throw new UsageError(`${what} is only for an operator's start, update and stop`);
  }
}

function named(key: Key<unknown>): NamedKey {
  if (typeof (key as NamedKey | undefined)?.slot === "number") return key as NamedKey;
  throw new UsageError("a key is a name, or a field that was declared with field.key or field.output");
}
