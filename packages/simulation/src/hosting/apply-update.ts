import {
  CommandError,
  Hosted,
  HostHealth,
  NO_ENTITY,
  NO_SURFACE,
  Ownership,
  SpatialIndex,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { HealthRules } from "@populace/gameplay";
import { Collider, Meshes, Navigation, pathsReadyEvent, removeLink, Surfaces } from "@populace/navigation";
import { Sound, Sounds } from "@populace/perception";
import { editLayout } from "../layout/edit-layout.js";
import { setRegion } from "../population/regions.js";
import { updateEntity } from "./entity-updates.js";
import { layGrid, layTile, removeGrid, setLink, setPortal, workDoor } from "./map-updates.js";
import { layMesh, removeMesh } from "./mesh-updates.js";
import { HostMovement } from "./movement.js";
import { RemoteRequests } from "./remote-operators.js";
import type { HostUpdate, UpdatePart, UpdateProblem } from "./update.js";

const SOUND_SECONDS = 0.3;
const MAX_PROBLEMS = 100;

type Lists = Exclude<keyof HostUpdate, "owns">;

/** These parts move nothing, or tell the spatial index what they move. */
const STILL: readonly Lists[] = ["moves", "damage", "healing", "sounds"];

/** Between ticks. An entry that cannot be applied is reported, and the rest are applied all the same. */
export function applyUpdate(world: World, update: HostUpdate): UpdateProblem[] {
  const [hosted, index, movement] = [world.use(Hosted), world.use(SpatialIndex), world.use(HostMovement)];
  const problems: UpdateProblem[] = [];
  function each<Name extends Lists>(name: Name, apply: (entry: UpdatePart<Name>) => void): number {
    const entries = (name === "layout" && update.layout
      ? [update.layout]
      : (update[name] ?? [])) as unknown as readonly UpdatePart<Name>[];
    // Every part except `moves` may query the spatial index.
    if (entries.length > 0 && name !== "moves" && name !== "answers" && index.isOutOfDate) index.rebuild();
    for (let at = 0; at < entries.length; at++) {
      try {
        apply(entries[at]);
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        if (problems.length < MAX_PROBLEMS) problems.push({ at: `${name}[${at}]`, message: error.message });
      }
    }
    if (entries.length > 0 && !STILL.includes(name)) index.invalidate();
    return entries.length;
  }

  if (update.owns) {
    const ownership = world.use(Ownership);
    ownership.movement = update.owns.movement ?? ownership.movement;
    ownership.damage = update.owns.damage ?? ownership.damage;
    for (const entity of hosted.members()) hosted.applyOwnership(entity);
  }
  each("remove", (ref) => world.destroy(hosted.need(ref)));
  const mapChanges =
    each("removeGrids", (id) => removeGrid(world, id)) +
    each("grids", (grid) => layGrid(world, grid)) +
    each("removeMeshes", (id) => removeMesh(world, id)) +
    each("meshes", (mesh) => layMesh(world, mesh)) +
    each("layout", (versions) => editLayout(world, versions)) +
    each("tiles", (tile) => layTile(world, tile)) +
    each("removeRegions", (id) => world.use(Meshes).removeRegion(id)) +
    each("regions", (region) => setRegion(world, region)) +
    each("doors", (door) => workDoor(world, door)) +
    each("portals", (portal) => setPortal(world, portal)) +
    each("removeLinks", (id) => removeLink(world, id)) +
    each("links", (link) => setLink(world, link));
  if (mapChanges > 0) {
    world.use(Collider).makeRoom();
    world.use(Navigation).rebuild();
    world.events.emit(pathsReadyEvent, NO_ENTITY);
  }
  each("entities", (entry) => updateEntity(world, entry));
  each("moves", (move) => {
    const entity = hosted.need(move[0]);
    movement.move(entity, move[1], move[2], move[4], move[3] ?? undefined);
    if (!index.needsRebuild) index.displaced.add(entity);
  });
  each("damage", ({ target, amount, by, kind = "other" }) => {
    const entity = hosted.need(target);
    if (!world.use(Vitals).has[entity]) throw new CommandError(`${world.label(entity)} has no health to lose`);
    const [rules, source] = [world.use(HealthRules), by === undefined ? NO_ENTITY : hosted.need(by)];
    // A host that owns this health is answering a hit, which the rules have seen already.
    rules.wound(
      entity,
      world.use(HostHealth).has[entity] ? amount : rules.afterRules(entity, amount, source, kind),
      source,
    );
  });
  each("healing", ({ target, amount, by }) =>
    world.use(HealthRules).heal(hosted.need(target), amount, by === undefined ? NO_ENTITY : hosted.need(by)),
  );
  each("sounds", ({ kind, x, y, z, radius, seconds = SOUND_SECONDS, by }) => {
    const source = by === undefined ? NO_ENTITY : hosted.need(by);
    const preferred = source ? world.use(Transforms).surface[source] : NO_SURFACE;
    const surfaces = world.use(Surfaces);
    const at = z === undefined ? surfaces.locate(x, y, z, preferred) : surfaces.beneath(x, y, z, preferred);
    world.use(Sounds).make(Sound[kind], at, radius, seconds, source);
  });
  each("answers", (answer) => world.use(RemoteRequests).answer(answer));
  return problems;
}
