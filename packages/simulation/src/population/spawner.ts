import { Blackboards, fromLiteral, LoadedContent } from "@populace/behavior";
import { type Content, ContentError, Diagnostics, type EntityPrototype } from "@populace/content";
import {
  Bodies,
  CommandError,
  DEFAULT_RADIUS,
  type Entity,
  NO_ENTITY,
  type Place,
  Store,
  Transforms,
  type World,
  wrapAngle,
} from "@populace/core";
import { Litter, loadoutSize, Outfitter, worldIsFull } from "@populace/gameplay";
import { Collider, groundKindOf, Surfaces } from "@populace/navigation";
import { Origins, type SpawnSettings } from "./origins.js";
import { groundNamed } from "./tile-contents.js";

/** The data of a refusal that another name would mend. */
export const BAD_NAME = { refused: "name" } as const;

export const GROUND_HINT = "give it a character in a grid's `legend`, and lay that";

/** Makes entities from prototypes. What cannot be done throws a `CommandError`, with the world unchanged. */
export class Spawner extends Store {
  private readonly loadedContent = this.reads(LoadedContent);
  private readonly surfaces = this.reads(Surfaces);
  private readonly bodies = this.writes(Bodies);
  private readonly litter = this.writes(Litter);
  private readonly outfitter = this.writes(Outfitter);
  private readonly transforms = this.writes(Transforms);
  private readonly blackboards = this.writes(Blackboards);
  private readonly origins = this.writes(Origins);
  private readonly collider = this.writes(Collider);

  get content(): Content {
    return this.loadedContent.content;
  }

  spawnableIds(): string[] {
    return this.content.entityIds().filter((id) => !groundNamed(id, this.content));
  }

  prototype(id: string): EntityPrototype {
    try {
      const prototype = this.content.entity(id);
      if (!prototype) throw CommandError.unknown("entity prototype", id, this.spawnableIds());
      if (prototype.abstract) throw new CommandError(`${id} is abstract, and so can only be a parent`);
      if (groundKindOf(prototype)) throw new CommandError(`${id} is a kind of ground, and no entity: ${GROUND_HINT}`);
      return prototype;
    } catch (error) {
      throw error instanceof ContentError ? new CommandError(error.message) : error;
    }
  }

  /** The place that a point from a file, a command or a host means, which must be floor. */
  floorAt(x: number, y: number, z?: number): Place {
    return this.surfaces.needFloor(this.surfaces.locate(x, y, z));
  }

  /** Makes it with all that it starts with, or not at all. */
  spawn(prototype: EntityPrototype, at: Place, options: SpawnSettings = {}): Entity {
    const entity = this.reserve(prototype, options.name, loadoutSize(prototype));
    this.embody(entity, prototype, at, options);
    // Creatures spawned after the start can be unlimited in number, and so can their drops.
    if (this.bodies.has[entity]) this.outfitter.markLoadout(entity, dropSecondsOf(prototype));
    return entity;
  }

  /** Gives an entity its id and name, and nothing else yet. There must be room for so many items besides. */
  reserve(prototype: EntityPrototype, name?: string, items = 0): Entity {
    if (name !== undefined) this.needFreeName(name);
    this.needRoom(1 + items);
    return this.world.create(prototype.id, name);
  }

  needFreeName(name: string): void {
    if (name.trim() === "") throw new CommandError("a name cannot be blank", BAD_NAME);
    if (/^#?\d+$/.test(name)) throw new CommandError(`"${name}" cannot be a name: it reads as an id`, BAD_NAME);
    if (this.world.find(name) !== NO_ENTITY) throw new CommandError(`an entity is already called "${name}"`, BAD_NAME);
  }

  /** Clears litter away if it must, so call it after every other check. */
  needRoom(count: number): void {
    if (!this.litter.makeRoom(count)) throw new CommandError(worldIsFull(this.world), { refused: "full" });
  }

  embody(entity: Entity, prototype: EntityPrototype, at: Place, options: SpawnSettings): void {
    const { world } = this;
    const transforms = this.transforms;
    this.origins.note(entity, at, options);
    transforms.add(entity);
    transforms.move(entity, at.x, at.y, at.z, at.surface);
    transforms.facing[entity] = wrapAngle(options.facing ?? 0);
    for (const { definition, fields } of prototype.components) definition.add(world, entity, fields);
    if (prototype.componentNames.has("Respawn")) this.outfitter.markLoadout(entity, dropSecondsOf(prototype));
    for (const { key: name, value } of options.blackboard ?? []) {
      const key = this.blackboards.keys.slot(name);
      this.blackboards.write(entity, key, fromLiteral(value, this.blackboards.keys.kind(key)));
    }
    if (!this.bodies.has[entity]) return;
    if (options.speed !== undefined) this.bodies.speed[entity] = options.speed;
    if (options.radius !== undefined) this.bodies.setRadius(entity, options.radius);
    this.collider.settle(entity);
  }
}

/** How long the items that one of these starts with may lie on the floor. Only `Respawn` sets a limit. */
export function dropSecondsOf({ components }: EntityPrototype): number {
  const respawn = components.find(({ definition }) => definition.name === "Respawn");
  return (respawn?.fields as { dropSeconds: number } | undefined)?.dropSeconds ?? Infinity;
}

export function radiusOf(prototype: EntityPrototype, options: SpawnSettings): number {
  const body = prototype.components.find(({ definition }) => definition.name === "Body");
  return options.radius ?? (body?.fields as { radius: number } | undefined)?.radius ?? DEFAULT_RADIUS;
}

export function prototypeHas(world: World, id: string, component: string): boolean {
  const { content } = world.use(Spawner);
  return (
    content.entity(id, new Diagnostics())?.components.some(({ definition }) => definition.name === component) ?? false
  );
}
