import { defineComponent, type Feature } from "@populace/content";
import { z } from "zod";
import { Collider, makeRoomSystem } from "./collider.js";
import { Navigation, rebuildSystem } from "./graph/navigation.js";
import { CRUMBS } from "./graph/polygons.js";
import { Fixtures } from "./grid/fixtures.js";
import { Terrain } from "./grid/terrain.js";
import { whyGround } from "./grounds/account.js";
import { groundComponent, groundCostsComponent, reloadGroundKinds } from "./grounds/components.js";
import { GroundKinds } from "./grounds/ground-kinds.js";
import { Meshes } from "./mesh/meshes.js";
import { MeshRouter } from "./mesh/search/mesh-router.js";
import { StoredMeshes } from "./mesh/stored-meshes.js";
import { AgentProfiles } from "./paths/agent-profiles.js";
import { Nearness } from "./paths/nearness.js";
import { PathQueue } from "./paths/path-queue.js";
import { findPathCommand, PathAnswers, PathRequests, pathsSystem, prefetchSystem } from "./paths/path-requests.js";
import { Portals } from "./portals.js";
import { Rays } from "./rays.js";
import { Rooms } from "./rooms/rooms.js";
import { roomsView } from "./rooms/view.js";
import { Surfaces } from "./surfaces.js";
import { TileGrids } from "./tile-grids.js";
import { TileSenses } from "./tile-senses.js";
import { DebugPathFinder, graphViews } from "./views.js";

const fraction = z
  .number()
  .min(0)
  .max(1)
  .multipleOf(1 / CRUMBS);

const metres = z.number().min(0.01).max(64);

const fixture = defineComponent({
  name: "Fixture",
  summary:
    "Anchors the entity to its tile, or its point of a mesh, where it stops bodies. With `Health` it can be smashed.",
  fields: {
    shape: z
      .tuple([fraction, fraction, fraction, fraction])
      .refine(([x, y, width, height]) => width > 0 && height > 0 && x + width <= 1 && y + height <= 1, {
        message: "a shape is [x, y, width, height], and must cover some of its tile and nothing outside it",
      })
      .default([0, 0, 1, 1])
      .describe("The part of its tile that it fills: [x, y, width, height], in steps of a quarter."),
    size: z
      .tuple([metres, metres])
      .optional()
      .describe("On a mesh: its width and depth in metres, turned by its `facing`. By default those of its `shape`."),
    opaque: z.boolean().default(false).describe("Whether it also blocks sight."),
    climbTime: z.number().min(0).max(600).default(0).describe("Seconds. At 0 it cannot be climbed."),
    openTop: z
      .boolean()
      .default(false)
      .describe("Whether grenades pass over it, as do the sight and shots of and at the `Airborne`."),
    low: z
      .boolean()
      .default(false)
      .describe("Whether it is low cover: shots and grenades pass over it, and it hides whoever crouches behind it."),
    loudness: z
      .number()
      .min(0)
      .max(500)
      .default(12)
      .describe("Metres that the sound of breaking or prying it carries."),
  },
  uses: { fixtures: Fixtures },
  add(_, entity, { shape: [left, top, width, height], size, opaque, climbTime, openTop, low, loudness, fixtures }) {
    fixtures.add(entity);
    fixtures.size[entity] = size;
    fixtures.anchor(entity, { left, top, right: left + width, bottom: top + height }, opaque, climbTime);
    fixtures.openTop[entity] = +openTop;
    fixtures.low[entity] = +low;
    fixtures.loudness[entity] = loudness;
  },
});

const access = defineComponent({
  name: "Access",
  summary: "The access tags that the entity carries, for doors that ask for one.",
  fields: { tags: z.array(z.string()).default([]) },
  uses: { profiles: AgentProfiles },
  add: (_, entity, { tags, profiles }) => profiles.setAccess(entity, tags),
  update: (_, entity, { tags, profiles }) => profiles.setAccess(entity, tags),
});

export const navigationFeature: Feature = {
  name: "navigation",
  stores: [
    GroundKinds,
    Surfaces,
    Terrain,
    Fixtures,
    Navigation,
    Portals,
    TileGrids,
    TileSenses,
    StoredMeshes,
    Meshes,
    Collider,
    Rays,
    Rooms,
    PathQueue,
    MeshRouter,
    Nearness,
    AgentProfiles,
    PathAnswers,
    PathRequests,
    DebugPathFinder,
  ],
  components: [fixture, access, groundComponent, groundCostsComponent],
  setUp: (world, content) => reloadGroundKinds(world.use(GroundKinds), content),
  commands: [findPathCommand],
  systems: [rebuildSystem, pathsSystem, makeRoomSystem, prefetchSystem],
  views: [...graphViews, roomsView],
  why: whyGround,
  stats(world) {
    const { totals, depth } = world.use(PathQueue);
    return { queued: depth, ...totals, revision: world.use(Navigation).changes.revision };
  },
  inspect(world, entity) {
    const { has, barrier } = world.use(Fixtures);
    return has[entity] ? { barrier: barrier[entity] } : undefined;
  },
};
