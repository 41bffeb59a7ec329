import { factionKind, HostValues } from "@populace/behavior";
import {
  Bodies,
  CommandError,
  type Entity,
  Factions,
  Hosted,
  HostHealth,
  NO_SURFACE,
  Overlaps,
  Transforms,
  UsageError,
  Vitals,
  type World,
} from "@populace/core";
import { HealthRules, Litter, Purses, spawnedEvent } from "@populace/gameplay";
import { Surfaces } from "@populace/navigation";
import { Game } from "../game/game.js";
import { Respawning } from "../population/respawning.js";
import { prototypeHas, Spawner } from "../population/spawner.js";
import { HostMovement } from "./movement.js";
import type { UpdatePart } from "./update.js";

type Entry = UpdatePart<"entities">;

export function hasHealth(world: World, proto: string): boolean {
  return prototypeHas(world, proto, "Health") || prototypeHas(world, proto, "MobThresholds");
}

function make(
  world: World,
  { id, x, y, z, facing, health, maxHealth, mirror = false, hosted = true, name }: Entry,
  proto: string,
): Entity {
  const spawner = world.use(Spawner);
  const prototype = spawner.prototype(proto);
  if (x === undefined || y === undefined) throw new CommandError(`a new ${proto} needs both x and y`);
  if ((health ?? maxHealth) !== undefined && !hasHealth(world, proto))
    throw new CommandError(`a ${proto} has no Health component to set`);
  const options = {
    name: name ?? (typeof id === "string" && !/^\d+$/.test(id) ? id : undefined),
    facing,
    speed: mirror ? 0 : undefined,
  };
  // A mirror may be anywhere, even in a wall or in the air.
  const surfaces = world.use(Surfaces);
  const at = !mirror ? spawner.floorAt(x, y, z) : z === undefined ? surfaces.locate(x, y) : surfaces.beneath(x, y, z);
  const entity = spawner.spawn(prototype, at, options);
  if (hosted) world.use(Hosted).enrol(entity, id, mirror);
  // Respawning would create a body that the host has no id for.
  if (hosted) world.use(Respawning).remove(entity);
  world.events.emit(spawnedEvent, entity, { proto });
  return entity;
}

function entityFor(world: World, entry: Entry): Entity {
  const hosted = world.use(Hosted);
  const { id, proto, adopt } = entry;
  const known = hosted.find(id);
  if (proto === undefined && adopt === undefined) return hosted.need(id);
  if (typeof id === "string" && id.startsWith("#")) throw new CommandError(`an id of the host's cannot start with "#"`);
  if (adopt === undefined) {
    if (!known) return make(world, entry, proto as string);
    if (hosted.has[known] && world.prototypes[known] === proto) return known;
    throw new CommandError(
      `the id ${JSON.stringify(id)} is that of ${world.label(known)}; remove it first, or choose another`,
    );
  }
  const entity = hosted.need(adopt);
  if (hosted.hostId[entity] === id) return entity;
  if (known && known !== entity)
    throw new CommandError(`the id ${JSON.stringify(id)} is already taken by ${world.label(known)}; choose another`);
  world.use(Litter).exempt(entity);
  hosted.enrol(entity, id, hosted.has[entity] === 1 && hosted.isMirror[entity] === 1);
  return entity;
}

function updateHealth(world: World, entity: Entity, { health, maxHealth }: Entry, isNew: boolean): void {
  if ((health ?? maxHealth) === undefined) return;
  const vitals = world.use(Vitals);
  if (!vitals.has[entity]) throw new CommandError(`${world.label(entity)} has no Health component to set`);
  // Health that the host owns, or spawns the entity with, is taken as given. Any other change counts as healing or damage.
  const isHosts = isNew || world.use(HostHealth).has[entity] === 1;
  const max = maxHealth ?? Math.max(vitals.maxHealth[entity], isHosts ? (health ?? 0) : 0);
  world.use(HealthRules).setMaxHealth(entity, max);
  // Lowering the maximum cannot kill, so it is still there.
  if (health !== undefined || isNew) world.use(HealthRules).setHealth(entity, health ?? max);
}

function updateComponents(world: World, entity: Entity, { components = {} }: Entry): void {
  const known = world.use(Game).components;
  for (const [name, values] of Object.entries(components)) {
    const component = known.get(name);
    if (!component) throw CommandError.unknown("component of the game's", name, known.keys());
    try {
      if (values) component.write(entity, values);
      else component.remove(entity);
    } catch (error) {
      throw error instanceof UsageError ? new CommandError(error.message) : error;
    }
  }
}

export function updateEntity(world: World, entry: Entry): void {
  const { content } = world.use(Spawner);
  const { x, y, z, facing, factions, coins, blackboard } = entry;
  for (const id of factions ?? []) CommandError.need("faction", id, content.all(factionKind));
  const storeValues = world.use(HostValues).prepare(blackboard);
  // Unlike a move, a whole point without a height must mean one floor. This throws if it does not.
  const isBare = x !== undefined && y !== undefined && z === undefined && world.use(Overlaps).hasHeights;
  const floor = isBare ? world.use(Surfaces).locate(x, y) : undefined;
  const height = floor && floor.surface !== NO_SURFACE ? floor.z : z;
  const spawnedBefore = world.spawned;
  const entity = entityFor(world, entry);
  const transforms = world.use(Transforms);
  const isPlaced = world.use(Bodies).has[entity] || !entry.proto;
  if (isPlaced && (x ?? y ?? z ?? facing) !== undefined)
    world.use(HostMovement).move(entity, x ?? transforms.x[entity], y ?? transforms.y[entity], height, facing);
  if (factions) world.use(Factions).join(entity, factions);
  storeValues(entity);
  if (coins !== undefined) world.use(Purses).setTo(entity, coins);
  updateComponents(world, entity, entry);
  updateHealth(world, entity, entry, world.serial[entity] > spawnedBefore);
}
