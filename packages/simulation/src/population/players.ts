import type { Feature } from "@populace/content";
import { type Command, CommandError, type Entity, SpatialIndex, Transforms, type World } from "@populace/core";
import { Controlled, defused } from "@populace/gameplay";
import { Collider } from "@populace/navigation";
import { Origins } from "./origins.js";
import { Respawning, RespawnQueue } from "./respawning.js";
import type { Spot } from "./scatter.js";
import { mainland, markedSpots, SpawnPoints, safest, sampledSpots, spawnPointComponent } from "./spawn-points.js";
import { radiusOf, Spawner } from "./spawner.js";

const LONGEST_NAME = 32;

function playerName(world: World, wanted: string): string {
  const name = defused(wanted).trim();
  if ([...name].length > LONGEST_NAME) throw new CommandError(`a player's name has at most ${LONGEST_NAME} characters`);
  // An NPC whose name has been taken cannot come back.
  if (world.use(RespawnQueue).pending.some(({ options }) => options?.name === name))
    throw new CommandError(`an entity is already called "${name}"`);
  return name;
}

function setDown(world: World, body: Entity, { grid, x, y }: Spot): void {
  const transforms = world.use(Transforms);
  transforms.x[body] = x;
  transforms.y[body] = y;
  transforms.grid[body] = grid.index;
  world.use(Origins).note(body, x, y, { name: world.names[body] });
  world.use(Collider).place(body);
  world.use(SpatialIndex).invalidate();
}

const join: Command = {
  name: "join",
  parameters: "PROTO [NAME]",
  summary: "Makes a player's body, at a safe place. A server does this for each player that connects",
  changesWorld: true,
  run({ words }, { world }) {
    const spawner = world.use(Spawner);
    const prototype = spawner.prototype(words[0]);
    if (!prototype.components.some(({ definition }) => definition.name === "Body"))
      throw new CommandError(`${prototype.id} has no Body, and so cannot be a player`);
    const name = words.length > 1 ? playerName(world, words[1]) : undefined;
    const marked = markedSpots(world);
    const spots = marked.length > 0 ? marked : sampledSpots(world, radiusOf(prototype, {}));
    if (spots.length === 0) throw new CommandError(`there is no free floor for ${prototype.id}`);
    // Whose enemy it is, and which doors it opens, can be asked only once it exists.
    const body = spawner.spawn(prototype, spots[0].x, spots[0].y, { name }, spots[0].grid);
    setDown(world, body, safest(world, body, marked.length > 0 ? marked : mainland(world, body, spots)));
    // That would bring back a body with no player in it.
    world.use(Respawning).remove(body);
    world.use(Controlled).add(body);
    world.use(Controlled).isPlayer[body] = 1;
    world.events.emit("spawned", body, { proto: prototype.id });
    world.events.emit("joined", body);
    const { x, y } = world.use(Transforms);
    return {
      text: `${world.label(body)} has joined, with id ${world.serial[body]}`,
      data: { id: world.serial[body], name: name ?? null, proto: prototype.id, x: x[body], y: y[body] },
    };
  },
};

/** The public ids of the bodies that `join` has made. */
export function playerBodies(world: World): number[] {
  const controlled = world.use(Controlled);
  return Array.from(controlled.members()).flatMap((body) => (controlled.isPlayer[body] ? world.serial[body] : []));
}

/** What the player with this body now steers: the NPC that it has taken over, or else that body. */
export function steeredBy(world: World, body: Entity): Entity {
  return world.use(Controlled).puppetOf(body) || body;
}

export const playersFeature: Feature = {
  name: "players",
  stores: [SpawnPoints],
  components: [spawnPointComponent],
  commands: [join],
};
