// A player's leaving and coming back. They are commands, so that a recording holds each character that came in.
import { defineCommand, field } from "@populace/content";
import {
  type Command,
  CommandError,
  type CommandResult,
  defused,
  type Entity,
  NO_ENTITY,
  type Place,
  Vitals,
  type World,
} from "@populace/core";
import { Carried, Controlled, Economy, Purses } from "@populace/gameplay";
import { Surfaces } from "@populace/navigation";
import { emigratedEvent, immigratedEvent, leftEvent, loggedOutEvent } from "../../events.js";
import { Listeners } from "../../game/listeners.js";
import { destroyWithLoad, packRemains, parseJson, read, takeIn } from "../../migration/migrants.js";
import { Spawner } from "../spawner.js";
import { AwayPlayers } from "./away-players.js";
import { AccountBodies, type Character, characterOf, characterSchema } from "./characters.js";
import { enter, refuseUnlessPlayer } from "./players.js";

/** A body that has been pushed against a wall still counts as on the floor. */
const FITS_METRES = 0.05;

/** Lets the game act while the body is there, as by making it drop a flag. Returns the body, unless the game removed it. */
function announceLeaving(world: World, id: number): Entity {
  const body = world.withId(id);
  if (!body || !world.use(Controlled).isPlayer[body]) return NO_ENTITY;
  world.events.emit(leftEvent, body);
  world.use(Listeners).settle();
  return world.withId(id);
}

/** One that is on its feet takes its load with it. The load of one that is down falls to the floor. */
function takeOut(world: World, body: Entity): void {
  const isUp = world.use(Vitals).canAct(body);
  world.use(Controlled).remove(body);
  if (isUp) destroyWithLoad(world, body);
  else world.destroy(body);
}

function bringIn(world: World, { body, isFresh, at }: Character, account: string | undefined): CommandResult {
  const surfaces = world.use(Surfaces);
  const place = at && surfaces.tryLocate(at[0], at[1], at[2]);
  const make = (spot: Place): Entity => {
    const entity = takeIn(world, body, spot, isFresh);
    if (account !== undefined) world.use(AccountBodies).add(entity);
    world.use(AccountBodies).account[entity] = account;
    return entity;
  };
  const prototype = world.use(Spawner).prototype(body.proto);
  return enter(world, prototype, make, place && surfaces.fits(place, FITS_METRES) ? place : undefined);
}

function hasSomethingToLose(world: World, body: Entity): boolean {
  const hasGoods = world.use(Purses).coins[body] > 0 || world.use(Carried).loadOf(body).length > 0;
  return (
    (hasGoods && world.use(Vitals).canAct(body)) ||
    world.use(AccountBodies).has[body] === 1 ||
    Object.keys(packRemains(world, body).luggage).length > 0
  );
}

const leave = defineCommand({
  name: "leave",
  summary: "Removes a player's body. One that has coins, goods or a game's components is kept for `rejoin`",
  fields: { entity: field.eid() },
  run({ entity }, { world }) {
    const [id, label] = [world.serial[entity], world.label(entity)];
    refuseUnlessPlayer(world, entity);
    const body = announceLeaving(world, id);
    const character = characterOf(world, id);
    if (body && character && hasSomethingToLose(world, body)) {
      const account = world.use(AccountBodies).account[body];
      world.use(AwayPlayers).keep(id, {
        migrant: JSON.stringify(character.body),
        wealth: character.isFresh ? 0 : world.use(Economy).wealthOf(body),
        ...(character.isFresh && { isFresh: true }),
        ...(account !== undefined && { account }),
      });
    }
    if (body) takeOut(world, body);
    const kept = world.use(AwayPlayers).bodies.has(id);
    return { text: `${label} has left${kept ? `, and \`rejoin ${id}\` brings it back` : ""}`, data: { id, kept } };
  },
});

const rejoin = defineCommand({
  name: "rejoin",
  summary: "Brings back the body that had this id when it left, with all that it carried, at a safe place",
  fields: { id: field.number() },
  run({ id }, { world }) {
    const { bodies } = world.use(AwayPlayers);
    const [kept, character] = [bodies.get(id), characterOf(world, id)];
    if (!kept || !character) throw new CommandError(`no body is kept under the id ${id}`);
    const result = bringIn(world, character, kept.account);
    bodies.delete(id);
    return result;
  },
});

const logout = defineCommand({
  name: "logout",
  summary: "Removes the player's body with this id, and replies with its character. A server does this for an account",
  fields: { id: field.number(), world: field.text({ optional: true }) },
  run({ id, world: destination }, { world }) {
    const [body, character] = [announceLeaving(world, id), characterOf(world, id)];
    if (!character) throw new CommandError(`no player's body has the id ${id}`);
    if (body) {
      if (destination !== undefined) world.events.emit(emigratedEvent, body, { world: destination });
      takeOut(world, body);
    }
    world.use(AwayPlayers).bodies.delete(id);
    world.events.emit(loggedOutEvent, NO_ENTITY, { id, character: JSON.stringify(character) });
    return { text: `${character.body.name ?? character.body.proto} has left`, data: { id, character } };
  },
});

const login = defineCommand({
  name: "login",
  summary: "Gives an account a body, made from the character that `logout` gave",
  fields: { account: field.text(), character: field.text(), world: field.text({ optional: true }) },
  // Whatever was stored must be let in again.
  longestLine: Infinity,
  run({ account, character: text, world: source }, { world }) {
    const given = parseJson(text, "CHARACTER must be the JSON that `logout` gave");
    const character = read(characterSchema, given, "the character");
    const { name } = character.body;
    const body = { ...character.body, name: name === undefined ? undefined : defused(name).trim() };
    const result = bringIn(world, { ...character, body }, account);
    if (source !== undefined)
      world.events.emit(immigratedEvent, world.withId(Number(result.data?.id)), { world: source });
    return result;
  },
});

export const leavingCommands: readonly Command[] = [leave, rejoin, logout, login];
