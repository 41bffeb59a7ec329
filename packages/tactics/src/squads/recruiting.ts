import { Blackboards, Keys } from "@populace/behavior";
import { defineComponent } from "@populace/content";
import { type Entity, Factions, SpatialIndex, Transforms, Vitals, type World } from "@populace/core";
import { Sight } from "@populace/perception";
import { z } from "zod";
import { Squads } from "./squads.js";

const RECRUITING_METRES = 32;
const LARGEST_SQUAD = 32;

/** Has each newcomer look for a squad, in the order of their spawning. */
export function recruit(world: World): void {
  const squads = world.use(Squads);
  if (squads.count === 0) return;
  const blackboards = world.use(Blackboards);
  const newcomers = squads.members().filter((entity) => squads.isNew[entity] === 1);
  const nameOf = (entity: Entity): unknown => blackboards.read(entity, Keys.Squad);
  for (const entity of newcomers) {
    squads.isNew[entity] = 0;
    if (nameOf(entity) === undefined && isFree(world, entity)) enlist(world, entity, unnamedNear(world, entity));
  }
  const names = new Set(Array.from(newcomers, nameOf));
  names.delete(undefined);
  if (names.size === 0) return;
  const byName = new Map<unknown, Entity[]>();
  for (const entity of squads.members()) {
    if (names.has(nameOf(entity))) byName.set(nameOf(entity), [...(byName.get(nameOf(entity)) ?? []), entity]);
  }
  for (const namesakes of byName.values()) {
    const leaders = namesakes.filter(
      (entity) => blackboards.read(entity, Keys.SquadLeader) === true && world.use(Vitals).canAct(entity),
    );
    for (const leader of leaders)
      if (squads.leaderOf(leader) === leader || isFree(world, leader)) enlist(world, leader, namesakes);
  }
}

function isFree(world: World, entity: Entity): boolean {
  const squads = world.use(Squads);
  return squads.has[entity] === 1 && !squads.leaderOf(entity) && world.use(Vitals).canAct(entity);
}

/** Nearest first, and only as far as they are asked for, since each costs a ray. */
function* unnamedNear(world: World, entity: Entity): Generator<Entity> {
  const index = world.use(SpatialIndex);
  const transforms = world.use(Transforms);
  const count = index.around(entity, RECRUITING_METRES);
  const near = Array.from(index.found.subarray(0, count), (slot) => index.entity[slot])
    .filter((other) => isFree(world, other) && world.use(Blackboards).read(other, Keys.Squad) === undefined)
    .sort((a, b) => transforms.distance(entity, a) - transforms.distance(entity, b));
  for (const other of near) if (world.use(Sight).hasLine(entity, other)) yield other;
}

function enlist(world: World, leader: Entity, candidates: Iterable<Entity>): void {
  const squads = world.use(Squads);
  const { side } = world.use(Factions);
  const members = [leader, ...squads.matesOf(leader)];
  for (const other of candidates) {
    if (members.length >= squads.size[leader]) break;
    if (other !== leader && side[other] === side[leader] && isFree(world, other)) members.push(other);
  }
  squads.form(members);
}

const fields = {
  size: z
    .number()
    .int()
    .min(1)
    .max(LARGEST_SQUAD)
    .default(5)
    .describe("The most in a squad that it leads, itself included."),
  slots: z
    .record(z.string(), z.number().int().min(0))
    .default({})
    .describe("How many members may hold each kind of slot at once."),
  promote: z
    .boolean()
    .default(false)
    .describe("Whether the next member leads when it falls. If not, the squad dissolves."),
};

function fit(world: World, entity: Entity, { size, slots, promote }: z.output<z.ZodObject<typeof fields>>): void {
  const squads = world.use(Squads);
  squads.size[entity] = size;
  squads.promotes[entity] = +promote;
  squads.slotCounts[entity] = Object.entries(slots).map(([name, count]) => ({ name, count }));
}

export const squadMemberComponent = defineComponent({
  name: "SquadMember",
  mergedByKey: ["slots"],
  summary:
    "Forms a squad with others of its factions when it is spawned. Those with the same `Squad` on their blackboards are gathered by the one whose `SquadLeader` is true; the rest by the first of them, within 32 m and a clear line.",
  implies: ["Senses"],
  fields,
  add(world, entity, given) {
    const squads = world.use(Squads);
    squads.add(entity);
    squads.isNew[entity] = 1;
    fit(world, entity, given);
  },
  update: fit,
});
