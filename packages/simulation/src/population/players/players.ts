import { defineCommand, type EntityPrototype, type Feature, field } from "@populace/content";
import {
  type Command,
  CommandError,
  type CommandResult,
  defused,
  type Entity,
  type Place,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Carried, Controlled, Economy, Purses, spawnedEvent } from "@populace/gameplay";
import { Collider } from "@populace/navigation";
import { joinedEvent } from "../../events.js";
import { type Migrant, sendOff, takeIn } from "../../migration/migrants.js";
import { Origins } from "../origins.js";
import { Respawning, RespawnQueue } from "../respawning.js";
import { radiusOf, Spawner } from "../spawner.js";
import { AwayPlayers } from "./away-players.js";
import { mainland, markedSpots, SpawnPoints, safest, sampledSpots, spawnPointComponent } from "./spawn-points.js";

const LONGEST_NAME = 32;

function playerName(world: World, wanted: string): string {
  const name = defused(wanted).trim();
  if ([...name].length > LONGEST_NAME) throw new CommandError(`a player's name has at most ${LONGEST_NAME} characters`);
  // An NPC whose name has been taken cannot come back.
  if (world.use(RespawnQueue).pending.some(({ options }) => options?.name === name))
    throw new CommandError(`an entity is already called "${name}"`);
  return name;
}

/** Has `make` put a body on some free floor, then moves it to a safe place and makes it a player's. */
function enter(world: World, prototype: EntityPrototype, make: (spot: Place) => Entity): CommandResult {
  if (!prototype.components.some(({ definition }) => definition.name === "Body"))
    throw new CommandError(`${prototype.id} has no Body, and so cannot be a player`);
  const marked = markedSpots(world);
  const spots = marked.length > 0 ? marked : sampledSpots(world, radiusOf(prototype, {}));
  if (spots.length === 0) throw new CommandError(`there is no free floor for ${prototype.id}`);
  // Whose enemy it is, and which doors it opens, can be asked only once it exists.
  const body = make(spots[0]);
  const start = safest(world, body, marked.length > 0 ? marked : mainland(world, body, spots));
  world.use(Origins).note(body, start, { name: world.names[body] });
  world.use(Collider).teleport(body, start);
  // Respawning would create a body with no player in it.
  world.use(Respawning).remove(body);
  world.use(Controlled).add(body);
  world.use(Controlled).isPlayer[body] = 1;
  world.events.emit(spawnedEvent, body, { proto: prototype.id });
  world.events.emit(joinedEvent, body);
  const { x, y } = world.use(Transforms);
  return {
    text: `${world.label(body)} has joined, with id ${world.serial[body]}`,
    data: { id: world.serial[body], name: world.names[body] ?? null, proto: prototype.id, x: x[body], y: y[body] },
  };
}

const join = defineCommand({
  name: "join",
  summary: "Makes a player's body, at a safe place. A server does this for each player that connects",
  fields: { proto: field.text(), name: field.text({ optional: true }) },
  run({ proto, name: wanted }, { world }) {
    const spawner = world.use(Spawner);
    const prototype = spawner.prototype(proto);
    const name = wanted === undefined ? undefined : playerName(world, wanted);
    return enter(world, prototype, (spot) => spawner.spawn(prototype, spot, { name }));
  },
});

/** A player's leaving and coming back. They need every feature, since each says what of its own goes with a body. */
export function leavingCommands(features: readonly Feature[]): Command[] {
  const codecs = features.flatMap((feature) => feature.migrationCodecs ?? []);
  const leave = defineCommand({
    name: "leave",
    summary: "Removes a player's body. One that is on its feet and has coins or goods is kept for `rejoin`",
    fields: { entity: field.eid() },
    run({ entity: body }, { world }) {
      const [id, label] = [world.serial[body], world.label(body)];
      if (!world.use(Controlled).isPlayer[body]) throw new CommandError(`${label} is not a player's body`);
      const hasBelongings = world.use(Purses).coins[body] > 0 || world.use(Carried).loadOf(body).length > 0;
      const kept = hasBelongings && world.use(Vitals).canAct(body);
      const wealth = world.use(Economy).wealthOf(body);
      if (kept) world.use(AwayPlayers).keep(id, { migrant: JSON.stringify(sendOff(world, body, codecs)), wealth });
      else world.destroy(body);
      return { text: `${label} has left${kept ? `, and \`rejoin ${id}\` brings it back` : ""}`, data: { id, kept } };
    },
  });
  const rejoin = defineCommand({
    name: "rejoin",
    summary: "Brings back the body that had this id when it left, with all that it carried, at a safe place",
    fields: { id: field.number() },
    run({ id }, { world }) {
      const { bodies } = world.use(AwayPlayers);
      const kept = bodies.get(id);
      if (kept === undefined) throw new CommandError(`no body is kept under the id ${id}`);
      const migrant: Migrant = JSON.parse(kept.migrant);
      const prototype = world.use(Spawner).prototype(migrant.proto);
      const result = enter(world, prototype, (spot) => takeIn(world, migrant, spot, codecs));
      bodies.delete(id);
      return result;
    },
  });
  return [leave, rejoin];
}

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
  stores: [SpawnPoints, AwayPlayers],
  components: [spawnPointComponent],
  commands: [join],
};
