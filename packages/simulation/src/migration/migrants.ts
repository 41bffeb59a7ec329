import type { MigrationCodec } from "@populace/content";
import {
  CommandError,
  type Entity,
  NO_ENTITY,
  type Place,
  SpatialIndex,
  Store,
  Transforms,
  type World,
} from "@populace/core";
import { Carried, Hands, loadoutSize, Outfitter, STOWED } from "@populace/gameplay";
import { z } from "zod";
import { SECTION_PREFIX, unknownComponent } from "../game/component.js";
import { Origins } from "../population/origins.js";
import { RespawnQueue } from "../population/respawning.js";
import { Spawner } from "../population/spawner.js";
import { Exits, Newcomers } from "./exits.js";

const VERSION = 1;

const thing = { proto: z.string(), name: z.string().optional(), luggage: z.record(z.string(), z.unknown()) };
export const migrantSchema = z.object({
  version: z.literal(VERSION),
  ...thing,
  facing: z.number(),
  speed: z.number().min(0).optional(),
  radius: z.number().positive().optional(),
  /** `carrier` is a place in the party, of which the NPC is the first. Each comes after its carrier. */
  load: z.array(z.object({ ...thing, carrier: z.int().min(0), place: z.int().min(0).max(255) })),
});

/** An NPC between two worlds, with all that it carries. It is a stored format. */
export type Migrant = z.output<typeof migrantSchema>;

/** The codecs of all a world's features. */
export class MigrationCodecs extends Store {
  all: readonly MigrationCodec[] = [];
}

function partyOf(world: World, leader: Entity): Entity[] {
  const party = [leader];
  for (const carrier of party) party.push(...world.use(Carried).loadOf(carrier));
  return party;
}

/** The innermost first, so that nothing falls to the floor. */
function destroyAll(world: World, party: readonly Entity[]): void {
  for (const entity of party.toReversed()) world.destroy(entity);
}

export function destroyWithLoad(world: World, entity: Entity): void {
  destroyAll(world, partyOf(world, entity));
}

/** One with no state of its own. */
export function blankMigrant(proto: string, name: string | undefined): Migrant {
  return { version: VERSION, proto, name, luggage: {}, facing: 0, load: [] };
}

function luggageOf(
  world: World,
  member: Entity,
  party: readonly Entity[],
  codecs: readonly MigrationCodec[],
): Migrant["luggage"] {
  const own = codecs.filter((codec) => world.use(codec.component).has[member] || codec.packsWithout?.(world, member));
  return Object.fromEntries(own.map((codec) => [codec.name, codec.pack(world, member, party)]));
}

/** An entity as data, with all that it carries. The world is unchanged. */
export function pack(world: World, entity: Entity): Migrant {
  const party = partyOf(world, entity);
  const carried = world.use(Carried);
  const describe = (member: Entity): Pick<Migrant, keyof typeof thing> => ({
    proto: world.prototypes[member],
    name: world.names[member],
    luggage: luggageOf(world, member, party, world.use(MigrationCodecs).all),
  });
  const { speed, radius } = world.use(Origins).options[entity] ?? {};
  return {
    version: VERSION,
    ...describe(entity),
    facing: world.use(Transforms).facing[entity],
    speed,
    radius,
    load: party.slice(1).map((item) => ({
      ...describe(item),
      carrier: party.indexOf(carried.carrierOf(item)),
      place: carried.place[item],
    })),
  };
}

/** As `pack`, but only the state that outlasts death, and no load. */
export function packRemains(world: World, entity: Entity): Migrant {
  const codecs = world.use(MigrationCodecs).all.filter(({ outlastsDeath }) => outlastsDeath);
  return {
    ...blankMigrant(world.prototypes[entity], world.names[entity]),
    luggage: luggageOf(world, entity, [entity], codecs),
  };
}

/** Reads a command's word that holds JSON. */
export function parseJson(text: string, expected: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new CommandError(expected);
  }
}

export function read<T>(schema: z.ZodType<T>, given: unknown, what: string): T {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new CommandError(`${what} cannot be read${path.length > 0 ? ` at ${path.join(".")}` : ""}: ${message}`);
}

/** A name that is taken gets a number. */
function freeName(world: World, wanted: string | undefined): string | undefined {
  const isTaken = (name: string): boolean =>
    world.find(name) !== NO_ENTITY || world.use(RespawnQueue).pending.some(({ options }) => options?.name === name);
  let name = wanted;
  for (let number = 2; name !== undefined && isTaken(name); number++) name = `${wanted}-${number}`;
  return name;
}

/**
 * Brings one in at a point. With `isFresh` it starts with its prototype's load, in place of its own. What cannot be done
 * throws a `CommandError`, with the world unchanged.
 */
export function takeIn(world: World, given: unknown, at: Place, isFresh = false): Entity {
  const codecs = world.use(MigrationCodecs).all;
  const migrant = read(migrantSchema, given, "the migrant");
  const { load, facing, speed, radius } = migrant;
  const spawner = world.use(Spawner);
  const lost = [migrant, ...load]
    .flatMap(({ luggage }) => Object.keys(luggage))
    .find((name) => name.startsWith(SECTION_PREFIX) && !codecs.some((codec) => codec.name === name));
  if (lost !== undefined) throw unknownComponent(lost.slice(SECTION_PREFIX.length));
  const members = [migrant, ...load].map(({ proto, luggage: pieces }) => ({
    prototype: spawner.prototype(proto),
    pieces: codecs
      .filter(({ name }) => Object.hasOwn(pieces, name))
      .map((piece) => ({ piece, packed: read(piece.schema, pieces[piece.name], `its ${piece.name}`) })),
  }));
  const misfit = members.slice(1).find(({ prototype }) => !prototype.componentNames.has("Item"));
  if (misfit) throw new CommandError(`${misfit.prototype.id} cannot be carried here, as it has no Item component`);
  if (load.some(({ carrier }, index) => carrier > index)) throw new CommandError("an item comes before its carrier");
  spawner.needRoom(members.length + (isFresh ? loadoutSize(members[0].prototype) : 0));

  const options = { name: freeName(world, migrant.name), facing, speed, radius };
  const party = [spawner.reserve(members[0].prototype, options.name)];
  spawner.embody(party[0], members[0].prototype, at, options);
  if (!isFresh) destroyAll(world, partyOf(world, party[0]).slice(1));
  load.forEach(({ name, carrier, place }, index) => {
    const hand = place <= world.use(Hands).handCount[party[carrier]] ? place : STOWED;
    const item = world
      .use(Outfitter)
      .makeItem(members[index + 1].prototype, party[carrier], hand, freeName(world, name));
    destroyAll(world, partyOf(world, item).slice(1));
    party.push(item);
  });
  members.forEach(({ pieces }, index) => {
    for (const { piece, packed } of pieces) piece.unpack(world, party[index], packed, party);
  });
  if (world.use(Exits).isOnOne(party[0])) world.use(Newcomers).add(party[0]);
  world.use(SpatialIndex).invalidate();
  return party[0];
}
