import { defineCommand, defineComponent, type Feature, field } from "@populace/content";
import {
  Attention,
  Bodies,
  Crossings,
  Detail,
  defineSystem,
  type Entity,
  Observers,
  type Place,
  SpatialIndex,
  Store,
  separation,
  sleptEvent,
  Transforms,
} from "@populace/core";
import { Portals } from "@populace/navigation";
import { Motion, Steering } from "@populace/steering";
import { z } from "zod";

/** Each observer looks round this often, and each NPC's detail is reviewed as often. */
const REVIEW_SECONDS = 0.25;
/** Detail outlasts its cause by this long, so that an NPC on the boundary does not flicker. */
const LINGER_SECONDS = 2;
/** Making sleepers dormant sorts them all again, so it waits until this many have gathered, and this share of them. */
const FEWEST_MADE_DORMANT = 64;
const DORMANT_SHARE = 0.01;
const MAX_METRES = 1000;
const NAMES = ["full", "slow", "asleep"];

/** Works outwards from the observers, so its cost grows with the NPCs that are awake and not with those asleep. */
class LevelsOfDetail extends Store {
  /** The furthest that any NPC so far notices an observer. Looking too far costs time, and changes nothing. */
  reach = 0;

  private readonly attention = this.writes(Attention);
  private readonly observers = this.reads(Observers);
  private readonly transforms = this.reads(Transforms);
  private readonly index = this.writes(SpatialIndex);
  private readonly crossings = this.reads(Crossings);
  private readonly portals = this.reads(Portals);
  private readonly bodies = this.reads(Bodies);
  private readonly motion = this.reads(Motion);
  private readonly steering = this.reads(Steering);

  run(): void {
    const { attention, world } = this;
    if (attention.count === 0) return;
    const period = world.ticks(REVIEW_SECONDS);
    for (const observer of this.observers.members()) {
      if (!world.isDue(observer, period)) continue;
      const place = this.crossings.footingOf(observer);
      this.rouseAround(place, 0);
      for (const outlet of this.portals.outletsFrom(place, this.reach)) this.rouseAround(outlet.place, outlet.metres);
    }
    if (this.index.isOutOfDate) this.index.rebuild();
    if (world.tick % period === 0) this.review();
  }

  override restored(): void {
    for (const entity of this.attention.members())
      this.reach = Math.max(this.reach, this.attention.sleepBeyond[entity]);
  }

  private review(): void {
    const { attention, index, world } = this;
    const { vx, vy } = this.bodies;
    const { displaced } = this.motion;
    const awake = index.awake();
    const still: Entity[] = [];
    for (let i = 0; i < awake.length; i++) {
      const entity = awake[i];
      if (attention.detail[entity] === Detail.Asleep) {
        const isUnderWay = this.steering.has[entity] || this.crossings.has[entity] || displaced[entity];
        if (vx[entity] === 0 && vy[entity] === 0 && !isUnderWay) still.push(entity);
      } else if (attention.has[entity] && world.tick > attention.fullUntil[entity]) {
        const sleeps = world.tick > attention.awakeUntil[entity];
        attention.detail[entity] = sleeps ? Detail.Asleep : Detail.Slow;
        if (sleeps) world.events.emit(sleptEvent, entity);
      }
    }
    if (still.length >= Math.max(FEWEST_MADE_DORMANT, DORMANT_SHARE * attention.count)) index.makeDormant(still);
  }

  /** `beyond` is how far the place is from the observer, by way of portals. */
  private rouseAround(observer: Place, beyond: number): void {
    const { attention, index } = this;
    const { z } = this.transforms;
    const linger = this.world.ticks(LINGER_SECONDS);
    for (let i = index.near(observer, this.reach - beyond) - 1; i >= 0; i--) {
      const slot = index.found[i];
      const entity = index.entity[slot];
      const distance =
        beyond + separation(index.x[slot] - observer.x, index.y[slot] - observer.y, z[entity] - observer.z);
      if (distance > attention.sleepBeyond[entity]) continue;
      attention.rouse(entity, distance <= attention.slowBeyond[entity] ? Detail.Full : Detail.Slow, linger);
    }
  }
}

const sleeper = defineComponent({
  name: "Sleeper",
  summary:
    "Thinks only every `slowInterval` seconds when no observer is within `slowBeyond`, and sleeps past `sleepBeyond`.",
  fields: {
    slowBeyond: z.number().min(0).max(MAX_METRES).default(30),
    sleepBeyond: z.number().min(0).max(MAX_METRES).default(60),
    slowInterval: z.number().positive().max(60).default(0.5),
  },
  uses: { attention: Attention, levels: LevelsOfDetail },
  add(world, entity, { slowBeyond, sleepBeyond, slowInterval, attention, levels }) {
    attention.add(entity);
    attention.detail[entity] = Detail.Asleep;
    attention.slowBeyond[entity] = slowBeyond;
    attention.sleepBeyond[entity] = sleepBeyond;
    attention.slowTicks[entity] = world.ticks(slowInterval);
    levels.reach = Math.max(levels.reach, sleepBeyond);
  },
});

const observer = defineComponent({
  name: "Observer",
  summary: "Keeps the `Sleeper`s around it awake.",
  fields: {},
  uses: { observers: Observers },
  add: (_, entity, { observers }) => observers.add(entity),
});

const observerCommand = defineCommand({
  name: "observer",
  summary: "Makes an entity keep the sleepers around it awake, or stop doing so",
  fields: { entity: field.eid(), state: field.choice(["on", "off"]) },
  uses: { observers: Observers },
  run({ entity, state, observers }, { world }) {
    const observer = state === "on";
    if (observer) observers.add(entity);
    else observers.remove(entity);
    return {
      text: `${world.label(entity)} is ${observer ? "an" : "no"} observer`,
      data: { id: world.serial[entity], observer },
    };
  },
});

export const detailFeature: Feature = {
  name: "detail",
  stores: [LevelsOfDetail],
  components: [sleeper, observer],
  systems: [
    defineSystem({
      name: "detail",
      phase: "senses",
      writes: { levelsOfDetail: LevelsOfDetail },
      update: ({ levelsOfDetail }) => levelsOfDetail.run(),
    }),
  ],
  commands: [observerCommand],
  inspect(world, entity) {
    const { has, detail } = world.use(Attention);
    return has[entity] ? { detail: NAMES[detail[entity]] } : undefined;
  },
  stats(world) {
    const attention = world.use(Attention);
    const counts = [0, 0, 0];
    for (const entity of attention.members()) counts[attention.detail[entity]]++;
    return {
      observers: world.use(Observers).count,
      ...Object.fromEntries(NAMES.map((name, detail) => [name, counts[detail]])),
    };
  },
};
