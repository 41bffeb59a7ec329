import { factionKind } from "@populace/behavior";
import { type Content, ContentError, Diagnostics, type WorldDefinition } from "@populace/content";
import { CommandError, DEFAULT_RADIUS, DEGREE, type Entity, MAX_CAPACITY, type Place } from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { Scene } from "../faults/scene.js";
import { type LoadOptions, loadSimulation, type Platform } from "../load.js";
import { onMainFloor } from "../population/main-floor.js";
import { countEntities } from "../population/populate.js";
import { Spawner } from "../population/spawner.js";
import type { Simulation } from "../simulation.js";
import { findPassages, type Passage } from "./passages.js";
import { coordinatesOf, definitionOf, type Spawn, type Trial } from "./trial.js";

/** A larger map is searched at this many spots of each surface. */
const MOST_SPOTS = 3000;
/** A trial has less room to spawn into than a world has by default, because a small world loads sooner. */
const SPARE_ENTITIES = 256;

/** A prototype that takes part in the trials, with what can be seen of it before it acts. */
export interface Actor {
  readonly proto: string;
  /** One of them, in the level's `scene`. */
  readonly body: Entity;
  /** Where the world spawns them. */
  readonly spawns: readonly Spawn[];
  readonly radius: number;
  readonly speed: number;
  readonly health: number;
  readonly hasGun: boolean;
  readonly hasMeleeWeapon: boolean;
  readonly hasGrenades: boolean;
  readonly factions: readonly string[];
  /** The factions that it attacks. */
  readonly enemies: readonly string[];
}

/** The world that is being probed. It finds places on the map, and loads a world for each trial. */
export class Level {
  readonly content: Content;
  /** The map with one of each actor on it. It is only asked questions, and never run. */
  readonly scene: Scene;
  /** All that the world spawns apart from creatures. */
  readonly props: readonly Spawn[];
  readonly player: Actor;
  readonly npcs: readonly Actor[];
  /** Places all over the map where a player fits. */
  readonly spots: readonly Place[];
  private knownPassages: readonly Passage[] | undefined;

  /** `simulation` is the world as loaded. Without `npcs`, they are the prototypes with a brain that the world spawns. */
  constructor(
    private readonly platform: Platform,
    readonly definition: WorldDefinition,
    private readonly options: LoadOptions,
    simulation: Simulation,
    cast: { readonly player: string; readonly npcs?: readonly string[] },
  ) {
    this.content = simulation.content;
    const spawns = spawnsOf(simulation, definition);
    const has = (proto: string, component: string): boolean =>
      simulation.world.use(Spawner).prototype(proto).componentNames.has(component);
    const brains = this.content.brainIds();
    const spawned = spawns.map(({ proto }) => proto).filter((proto) => proto !== cast.player && has(proto, "Body"));
    const npcs = [...new Set(cast.npcs ?? spawned.filter((proto) => brains.includes(proto)))];
    for (const proto of [cast.player, ...npcs])
      if (!has(proto, "Body")) throw new CommandError(`${proto} has no Body, and so cannot take part in a probe`);
    for (const proto of npcs)
      if (!brains.includes(proto)) throw new CommandError(`${proto} has no brain, and so is no NPC to probe`);
    if (!has(cast.player, "Health"))
      throw new CommandError(`${cast.player} has no Health, and so cannot be a probe's player`);

    this.props = spawns.filter(({ proto }) => !has(proto, "Body") && !brains.includes(proto));
    this.scene = new Scene(this.load({ ...definition, seconds: 0, spawn: this.props, script: [] }).world);
    const sampled = this.scene.floor.surfaces.all.flatMap(
      (surface) =>
        surface
          ?.sampleSpots(MOST_SPOTS, DEFAULT_RADIUS, 0)
          .filter((spot) => this.scene.floor.surfaces.isOffAvoided(spot, DEFAULT_RADIUS)) ?? [],
    );
    this.spots = this.scene.floor.surfaces.all.flatMap((surface) =>
      surface
        ? onMainFloor(
            this.scene.world,
            surface,
            sampled.filter((spot) => spot.surface === surface.index),
            DEFAULT_RADIUS,
          )
        : [],
    );
    if (this.spots.length === 0) throw new CommandError("this world has no free floor for a player");
    this.player = this.actorOf(cast.player, []);
    this.npcs = npcs.map((proto) =>
      this.actorOf(
        proto,
        spawns.filter((spawn) => spawn.proto === proto),
      ),
    );
  }

  get passages(): readonly Passage[] {
    this.knownPassages ??= findPassages(this.scene.floor, this.spots, this.player.radius);
    return this.knownPassages;
  }

  /** The anchored things that let sight through and stop shots. */
  get glass(): Entity[] {
    const fixtures = this.scene.world.use(Fixtures);
    return Array.from(fixtures.members()).filter((each) => !fixtures.opaque[each] && !fixtures.isShotOver(each));
  }

  /** An item that bursts when it is thrown, if any prototype is one. */
  get grenade(): string | undefined {
    const { content } = this;
    return content.entityIds().find((id) => content.entity(id, new Diagnostics())?.componentNames.has("Bomb"));
  }

  placeOf({ at }: Spawn): Place {
    return this.scene.world.use(Spawner).floorAt(...at);
  }

  /** All that the world spawns, where this seed puts it. */
  populationOn(seed: number): Spawn[] {
    return spawnsOf(this.loadDefinition({ ...this.definition, seed, scenario: undefined }), this.definition);
  }

  load(trial: Trial): Simulation {
    return this.loadDefinition(definitionOf(trial, this.definition));
  }

  private loadDefinition(definition: WorldDefinition): Simulation {
    const diagnostics = new Diagnostics();
    const options = { ...this.options, seed: definition.seed, content: this.content };
    const { initial, carried } = countEntities(definition, this.content);
    const { capacity = Math.min(2 * (initial + carried) + SPARE_ENTITIES, MAX_CAPACITY) } = definition;
    const simulation = loadSimulation(this.platform, { ...definition, capacity }, options, diagnostics);
    if (diagnostics.hasErrors) throw new ContentError(diagnostics.list());
    return simulation;
  }

  private actorOf(proto: string, spawns: readonly Spawn[]): Actor {
    const { scene, content } = this;
    const spawner = scene.world.use(Spawner);
    const { speed, radius, blackboard = {} } = spawns[0] ?? {};
    const values = Object.entries(blackboard).map(([key, value]) => ({ key, value }));
    const body = spawner.spawn(spawner.prototype(proto), this.spots[0], { speed, radius, blackboard: values });
    const factions = scene.factions.of(body);
    const relations = factions.flatMap((id) => content.get(factionKind, id) ?? []);
    return {
      proto,
      body,
      spawns,
      radius: scene.bodies.radius[body],
      speed: scene.bodies.speed[body],
      health: scene.vitals.health[body],
      hasGun: Boolean(scene.guns.loadedGunOf(body)),
      hasMeleeWeapon: Boolean(scene.melee.wieldedBy(body)),
      hasGrenades: scene.grenades.hasOne(body),
      factions,
      enemies: relations
        .flatMap(({ hostile, nemesis, dislike }) => [...hostile, ...nemesis, ...dislike])
        .filter((id) => content.get(factionKind, id)),
    };
  }
}

/** One entry for each entity that a freshly loaded world has spawned. Their ids count from 1 in the order of its list. */
function spawnsOf(simulation: Simulation, definition: WorldDefinition): Spawn[] {
  let id = 0;
  return definition.spawn.flatMap(({ proto, name, position, count, facing, speed, radius, blackboard }) =>
    Array.from({ length: count }, () => {
      const entity = simulation.world.withId(++id);
      return {
        proto,
        name,
        at: position ?? coordinatesOf(simulation.summarize(entity), simulation.world),
        facing: facing === undefined ? undefined : Math.round(facing / DEGREE),
        speed,
        radius,
        blackboard: Object.fromEntries(blackboard.map(({ key, value }) => [key, value])),
      };
    }),
  );
}
