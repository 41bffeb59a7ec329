import { Blackboards, Keys } from "@populace/behavior";
import { columnComponent, getOrInsert } from "@populace/content";
import { defineSystem, type Entity, Factions, SpatialIndex, Store, Transforms, Vitals } from "@populace/core";
import { Sight } from "@populace/perception";
import { z } from "zod";
import { Squads } from "./squads.js";

const RECRUITING_METRES = 32;
const LARGEST_SQUAD = 32;

/** Puts newly spawned `SquadMember`s into squads. */
export class Recruiting extends Store {
  private readonly squads = this.writes(Squads);
  private readonly blackboards = this.reads(Blackboards);
  private readonly vitals = this.reads(Vitals);
  private readonly factions = this.reads(Factions);
  private readonly transforms = this.reads(Transforms);
  private readonly index = this.reads(SpatialIndex);
  private readonly sight = this.reads(Sight);

  /** Has each newcomer look for a squad, in the order of their spawning. */
  recruit(): void {
    const { squads, blackboards } = this;
    const newcomers = squads.members().filter((entity) => squads.isNew[entity] === 1);
    const nameOf = (entity: Entity): unknown => blackboards.read(entity, Keys.Squad);
    for (const entity of newcomers) {
      squads.isNew[entity] = 0;
      if (nameOf(entity) === undefined && this.isFree(entity)) this.enlist(entity, this.unnamedNear(entity));
    }
    const names = new Set(Array.from(newcomers, nameOf));
    names.delete(undefined);
    if (names.size === 0) return;
    const byName = new Map<unknown, Entity[]>();
    for (const entity of squads.members())
      if (names.has(nameOf(entity))) getOrInsert(byName, nameOf(entity), () => []).push(entity);
    for (const namesakes of byName.values()) {
      const leaders = namesakes.filter(
        (entity) => blackboards.read(entity, Keys.SquadLeader) === true && this.vitals.canAct(entity),
      );
      for (const leader of leaders)
        if (squads.leaderOf(leader) === leader || this.isFree(leader)) this.enlist(leader, namesakes);
    }
  }

  private isFree(entity: Entity): boolean {
    return this.squads.has[entity] === 1 && !this.squads.leaderOf(entity) && this.vitals.canAct(entity);
  }

  /** Nearest first, and only as far as they are asked for, since each costs a ray. */
  private *unnamedNear(entity: Entity): Generator<Entity> {
    const { index, transforms } = this;
    const near = Array.from(
      index.found.subarray(0, index.around(entity, RECRUITING_METRES)),
      (slot) => index.entity[slot],
    )
      .filter((other) => this.isFree(other) && this.blackboards.read(other, Keys.Squad) === undefined)
      .sort((a, b) => transforms.distance(entity, a) - transforms.distance(entity, b));
    for (const other of near) if (this.sight.hasLine(entity, other)) yield other;
  }

  private enlist(leader: Entity, candidates: Iterable<Entity>): void {
    const { side } = this.factions;
    const members = [leader, ...this.squads.matesOf(leader)];
    for (const other of candidates) {
      if (members.length >= this.squads.size[leader]) break;
      if (other !== leader && side[other] === side[leader] && this.isFree(other)) members.push(other);
    }
    this.squads.form(members);
  }
}

export const squadsSystem = defineSystem({
  name: "squads",
  phase: "senses",
  reads: { vitals: Vitals },
  writes: { squads: Squads, recruiting: Recruiting },
  update({ vitals, squads, recruiting }) {
    if (squads.count === 0) return;
    for (const entity of squads.members()) if (!vitals.canAct(entity)) squads.leave(entity);
    recruiting.recruit();
  },
});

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

export const squadMemberComponent = columnComponent(Squads, {
  name: "SquadMember",
  mergedByKey: ["slots"],
  summary:
    "Forms a squad with others of its factions when it is spawned. Those with the same `Squad` on their blackboards are gathered by the one whose `SquadLeader` is true; the rest by the first of them, within 32 m and a clear line.",
  implies: ["Senses"],
  fields,
  toColumns: ({ size, slots, promote }) => ({
    size,
    promotes: +promote,
    slotCounts: Object.entries(slots).map(([name, count]) => ({ name, count })),
  }),
});
