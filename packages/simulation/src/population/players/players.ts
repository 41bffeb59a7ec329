import { defineCommand, type EntityPrototype, type Feature, field } from "@populace/content";
import {
  CommandError,
  type CommandResult,
  defused,
  type Entity,
  type Place,
  Transforms,
  type World,
} from "@populace/core";
import { Controlled, spawnedEvent } from "@populace/gameplay";
import { Collider } from "@populace/navigation";
import { joinedEvent, kickedEvent } from "../../events.js";
import { Exits, Newcomers } from "../../migration/exits.js";
import { Origins } from "../origins.js";
import { Respawning, RespawnQueue } from "../respawning.js";
import { BAD_NAME, radiusOf, Spawner } from "../spawner.js";
import { AwayPlayers } from "./away-players.js";
import { AccountBodies, keepRemains } from "./characters.js";
import { mainland, markedSpots, SpawnPoints, safest, sampledSpots, spawnPointComponent } from "./spawn-points.js";

const LONGEST_NAME = 32;

export function playerName(wanted: string): string {
  const name = defused(wanted).trim();
  if ([...name].length > LONGEST_NAME)
    throw new CommandError(`a player's name has at most ${LONGEST_NAME} characters`, BAD_NAME);
  return name;
}

function unreservedName(world: World, wanted: string): string {
  const name = playerName(wanted);
  // An NPC whose name has been taken cannot come back.
  if (world.use(RespawnQueue).pending.some(({ options }) => options?.name === name))
    throw new CommandError(`an entity is already called "${name}"`, BAD_NAME);
  return name;
}

/** Has `make` put a body on some free floor, then moves it to a safe place, or to `at`, and makes it a player's. */
export function enter(
  world: World,
  prototype: EntityPrototype,
  make: (spot: Place) => Entity,
  at?: Place,
): CommandResult {
  if (!prototype.components.some(({ definition }) => definition.name === "Body"))
    throw new CommandError(`${prototype.id} has no Body, and so cannot be a player`);
  const marked = at ? [at] : markedSpots(world);
  const spots = marked.length > 0 ? marked : sampledSpots(world, radiusOf(prototype, {}));
  if (spots.length === 0) throw new CommandError(`there is no free floor for ${prototype.id}`);
  // Whose enemy it is, and which doors it opens, can be asked only once it exists.
  const body = make(spots[0]);
  const start = at ?? safest(world, body, marked.length > 0 ? marked : mainland(world, body, spots));
  world.use(Origins).note(body, start, { name: world.names[body] });
  world.use(Collider).teleport(body, start);
  if (world.use(Exits).isOnOne(body)) world.use(Newcomers).add(body);
  // Respawning would create a body with no player in it.
  world.use(Respawning).remove(body);
  world.use(Controlled).add(body);
  world.use(Controlled).isPlayer[body] = 1;
  world.events.emit(spawnedEvent, body, { proto: prototype.id });
  world.events.emit(joinedEvent, body);
  const { x, y, z } = world.use(Transforms);
  return {
    text: `${world.label(body)} has joined, with id ${world.serial[body]}`,
    data: {
      id: world.serial[body],
      name: world.names[body] ?? null,
      proto: prototype.id,
      x: x[body],
      y: y[body],
      z: z[body],
    },
  };
}

const join = defineCommand({
  name: "join",
  summary: "Makes a player's body, at a safe place. A server does this for each player that connects",
  fields: { proto: field.text(), name: field.text({ optional: true }) },
  run({ proto, name: wanted }, { world }) {
    const spawner = world.use(Spawner);
    const prototype = spawner.prototype(proto);
    const name = wanted === undefined ? undefined : unreservedName(world, wanted);
    return enter(world, prototype, (spot) => spawner.spawn(prototype, spot, { name }));
  },
});

export function refuseUnlessPlayer(world: World, entity: Entity): void {
  if (!world.use(Controlled).isPlayer[entity]) throw new CommandError(`${world.label(entity)} is not a player's body`);
}

const kick = defineCommand({
  name: "kick",
  summary: "Has the server disconnect a player, and tell it why. It leaves as if it had chosen to",
  fields: { entity: field.eid(), reason: field.words({ optional: true }) },
  run({ entity, reason }, { world }) {
    refuseUnlessPlayer(world, entity);
    world.events.emit(kickedEvent, entity, { reason: defused(reason.join(" ")) || "you have been kicked" });
    return `${world.label(entity)} is kicked`;
  },
});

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
  stores: [SpawnPoints, AwayPlayers, AccountBodies],
  components: [spawnPointComponent],
  commands: [join, kick],
  setUp(world) {
    const { isPlayer } = world.use(Controlled);
    world.beforeDestroy = (entity) => {
      if (isPlayer[entity]) keepRemains(world, entity);
    };
  },
};
