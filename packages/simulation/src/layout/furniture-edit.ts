import type { EntityPrototype } from "@populace/content";
import { Bodies, CommandError, type Entity, type Place, placeAt, Transforms, type World } from "@populace/core";
import { loadoutSize, worldIsFull } from "@populace/gameplay";
import { Surfaces } from "@populace/navigation";
import { Origins } from "../population/origins.js";
import { RespawnQueue } from "../population/respawning.js";
import { Spawner } from "../population/spawner.js";
import { stockFixture, Tiles } from "../population/tiles.js";
import type { GridEdit } from "./grid-edit.js";
import { relocate } from "./relocation.js";

/** A piece of furniture that an edited tile calls for, and the one from another edited tile that will serve. */
interface Slot {
  readonly edit: GridEdit;
  readonly column: number;
  readonly row: number;
  readonly prototype: EntityPrototype;
  readonly piece: Entity | undefined;
}

/**
 * What an edit of the map does to the entities that tiles stand for. One whose tile is erased goes to a new tile of its
 * prototype if there is one, so that moving a chest, or inserting a column before it, neither empties it nor refills it.
 */
export class FurnitureEdit {
  private readonly slots: Slot[] = [];
  /** By prototype, the last in the order of rows first. */
  private readonly spare = new Map<string, Entity[]>();

  /** Changes nothing. Throws a `CommandError` if the new furniture cannot be made. */
  constructor(
    private readonly world: World,
    edits: readonly GridEdit[],
    private readonly isErased: (home: Place) => boolean,
  ) {
    const [spawner, { surface, x, y }] = [world.use(Spawner), world.use(Origins)];
    const erased = this.furniture().filter((piece) => isErased(this.homeOf(piece)));
    for (const piece of erased.sort((a, b) => surface[b] - surface[a] || y[b] - y[a] || x[b] - x[a])) {
      const id = world.prototypes[piece];
      if (!this.spare.get(id)?.push(piece)) this.spare.set(id, [piece]);
    }
    let needed = 0;
    for (const edit of edits) {
      for (const { column, row, kind } of edit.changes()) {
        for (const id of edit.entitiesOn(kind)) {
          const prototype = stockFixture(id, spawner.content) ?? spawner.prototype(id);
          const piece = this.spare.get(prototype.id)?.pop();
          this.slots.push({ edit, column, row, prototype, piece });
          if (piece === undefined) needed += 1 + loadoutSize(prototype);
        }
      }
    }
    if (world.population + needed > world.capacity) throw new CommandError(worldIsFull(world));
  }

  /** Call it before any grid is added, while a place on a grid that was replaced earlier can lead to only one. */
  cancelRespawns(): void {
    const [queue, surfaces] = [this.world.use(RespawnQueue), this.world.use(Surfaces)];
    queue.pending = queue.pending.filter((each) => !(each.isFurniture && this.isErased(surfaces.resolve(each))));
  }

  apply(centreOf: (edit: GridEdit, column: number, row: number) => Place): void {
    const { world } = this;
    const origins = world.use(Origins);
    for (const piece of [...this.spare.values()].flat()) {
      // What someone has carried off is no longer a part of the map.
      if (this.goesWithTile(piece)) world.destroy(piece);
      else origins.furniture[piece] = 0;
    }
    for (const { edit, column, row, prototype, piece } of this.slots) {
      const centre = centreOf(edit, column, row);
      if (piece === undefined) world.use(Tiles).furnish(centre, [prototype]);
      else {
        if (this.goesWithTile(piece)) relocate(world, piece, centre);
        origins.note(piece, centre, {});
      }
    }
  }

  private furniture(): Entity[] {
    const origins = this.world.use(Origins);
    return Array.from(origins.members()).filter((entity) => origins.furniture[entity]);
  }

  private homeOf(piece: Entity): Place {
    const { surface, x, y, z } = this.world.use(Origins);
    return placeAt(surface[piece], x[piece], y[piece], z[piece]);
  }

  /** A creature does, wherever it has walked to. Anything else does while it lies on its tile. */
  private goesWithTile(piece: Entity): boolean {
    const { world } = this;
    const [transforms, home] = [world.use(Transforms), this.homeOf(piece)];
    if (!transforms.has[piece]) return false;
    const surface = world.use(Surfaces).of(home);
    return world.use(Bodies).has[piece] === 1 || surface?.patchAt(home) === surface?.patchAt(transforms.placeOf(piece));
  }
}
