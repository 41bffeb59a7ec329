import { defineCommand, defineComponent, type Feature, field } from "@populace/content";
import {
  Bodies,
  type Command,
  CommandError,
  DEFAULT_RADIUS,
  DEFAULT_SPEED,
  defineSystem,
  MAX_RADIUS,
  MAX_SPEED,
  Overlaps,
  pointText,
  SpatialIndex,
  Transforms,
} from "@populace/core";
import { Surfaces } from "@populace/navigation";
import { z } from "zod";
import { Crowd } from "./crowd.js";
import { Driving } from "./driving.js";
import { Arrival } from "./following/arrival.js";
import { Detours } from "./following/detours.js";
import { Following } from "./following/following.js";
import { returnSystem } from "./following/giving-way.js";
import { Jams } from "./following/jams.js";
import { Obstacles } from "./following/obstacles.js";
import { Routing } from "./following/routing.js";
import { Shaking } from "./following/shaking.js";
import { Shores } from "./following/shores.js";
import { ShortCuts } from "./following/short-cuts.js";
import { Squeezing } from "./following/squeezing.js";
import { StandingRoom } from "./following/standing-room.js";
import { StuckDetector } from "./following/stuck-detector.js";
import { JamMemory } from "./jam-memory.js";
import { Juking } from "./juking.js";
import { linkStateOf } from "./links/accounts.js";
import { Carrying } from "./links/carrying.js";
import { LinkQueues } from "./links/link-queues.js";
import { Motion } from "./motion.js";
import { Passes } from "./passes.js";
import { Passing } from "./passing.js";
import { Steering } from "./steering.js";
import { steeringViews } from "./views.js";

const GOTO_RANGE_METRES = 0.5;
/** Far outside any map, and yet near enough for distances to it to be finite. */
const FURTHEST_METRES = 1e12;

const body = defineComponent({
  name: "Body",
  summary: "A disc that walks, and that walls and other living bodies stop. At speed 0 it is fixed in place.",
  fields: {
    radius: z.number().min(0.05).max(MAX_RADIUS).default(DEFAULT_RADIUS),
    speed: z.number().min(0).max(MAX_SPEED).default(DEFAULT_SPEED),
  },
  uses: { bodies: Bodies, motion: Motion, index: SpatialIndex },
  add(_, entity, { radius, speed, bodies, motion }) {
    bodies.add(entity);
    bodies.setRadius(entity, radius);
    bodies.speed[entity] = speed;
    motion.add(entity);
  },
  update(_, entity, { radius, speed, bodies, index }) {
    index.wake(entity);
    bodies.setRadius(entity, radius);
    bodies.speed[entity] = speed;
  },
});

const movementSpeed = defineComponent({
  name: "MovementSpeedModifier",
  summary: "Space Station 14's way to say that something walks. It implies a `Body`.",
  implies: ["Body"],
  fields: {
    baseSprintSpeed: z.number().min(0).optional().describe("Metres a second, in place of the body's `speed`."),
  },
  uses: { bodies: Bodies },
  add(_, entity, { baseSprintSpeed, bodies }) {
    if (baseSprintSpeed !== undefined) bodies.speed[entity] = Math.min(baseSprintSpeed, MAX_SPEED);
  },
});

const goto: Command = defineCommand({
  name: "goto",
  summary: "Sends an entity to a point. Its brain waits until it has arrived or failed",
  fields: { x: field.number(), y: field.number(), z: field.height() },
  uses: { bodies: Bodies, transforms: Transforms, surfaces: Surfaces, steering: Steering },
  role: "player",
  rateLimit: false,
  whileDown: true,
  run({ x, y, z, bodies, transforms, surfaces, steering }, { world }, { eid: entity }) {
    if (!bodies.has[entity]) throw new CommandError(`${world.label(entity)} has no body to move`);
    if (Math.max(Math.abs(x), Math.abs(y)) > FURTHEST_METRES) throw new CommandError(`(${x}, ${y}) is on no grid`);
    const goal = surfaces.locate(x, y, z, transforms.surface[entity]);
    steering.moveTo(entity, goal, { range: GOTO_RANGE_METRES, ordered: true });
    return {
      text: `${world.label(entity)} is going to ${pointText(x, y, z)}`,
      data: { id: world.serial[entity], x, y, ...world.use(Overlaps).heightField(goal.z) },
    };
  },
});

export const steeringFeature: Feature = {
  name: "steering",
  stores: [
    Motion,
    JamMemory,
    Steering,
    Squeezing,
    Shaking,
    Passes,
    StandingRoom,
    Detours,
    Jams,
    ShortCuts,
    Shores,
    Routing,
    StuckDetector,
    Obstacles,
    Arrival,
    Carrying,
    LinkQueues,
    Following,
    Juking,
    Crowd,
    Driving,
    Passing,
  ],
  components: [body, movementSpeed],
  systems: [
    defineSystem({
      name: "follow",
      phase: "steering",
      writes: { following: Following, driving: Driving, linkQueues: LinkQueues, passing: Passing },
      update({ following, driving, linkQueues, passing }) {
        following.run();
        driving.run();
        linkQueues.run();
        passing.run();
      },
    }),
    returnSystem,
    defineSystem({ name: "juke", phase: "steering", writes: { juking: Juking }, update: ({ juking }) => juking.run() }),
    defineSystem({ name: "steer", phase: "movement", writes: { crowd: Crowd }, update: ({ crowd }) => crowd.steer() }),
    defineSystem({
      name: "move",
      phase: "movement",
      writes: { crowd: Crowd, following: Following },
      update({ crowd, following }) {
        crowd.move();
        following.review();
      },
    }),
    defineSystem({
      name: "cross",
      phase: "movement",
      writes: { carrying: Carrying },
      update: ({ carrying }) => carrying.run(),
    }),
  ],
  commands: [goto],
  views: steeringViews,
  inspect(world, entity) {
    const { has, radius, speed, vx, vy } = world.use(Bodies);
    const steering = world.use(Steering);
    if (!has[entity]) return undefined;
    const goal = steering.has[entity] ? world.use(Overlaps).tupleOf(steering.goalOf(entity)) : null;
    const link = linkStateOf(world, entity);
    return {
      radius: radius[entity],
      speed: speed[entity],
      velocity: [vx[entity], vy[entity]],
      goal,
      ...(link && { link }),
    };
  },
};
