import type { Area, EntityChanges, EntityColumns, Roster, WorldEvent } from "@populace/protocol";
import { type HeardSound, type LastPosition, PlayerVisibility, perceivedEvent, wasInSight } from "@populace/simulation";
import { RememberedMap } from "./remembered-map.js";
import type { WorldView } from "./world-view.js";

/** Limits one player's feed to what its body sees and hears, and to its team. */
export class FogOfWar {
  /** The world's columns, in which only what the player perceives is present. They are valid only during `update`. */
  readonly columns: EntityColumns;
  readonly map: RememberedMap;

  private readonly visibility: PlayerVisibility;
  private readonly lastPosition: LastPosition;
  private perceived: Int32Array = new Int32Array();
  /** The world view's revision when visibility was last computed. */
  private lookedAt = -1;
  private updatedAt = -1;

  /** `body` gives the public id of what the player steers. */
  constructor(
    private readonly worldView: WorldView,
    private readonly body: () => number | null,
  ) {
    const visibility = new PlayerVisibility(worldView.world);
    this.visibility = visibility;
    this.lastPosition = (id) => worldView.lastPositionOf(id);
    this.map = new RememberedMap(worldView.level);
    this.columns = {
      ...worldView.columns,
      members: () => this.perceived,
      present: worldView.scratch.marks,
      changes: undefined,
      task: (slot) => (visibility.isAlly(slot) ? worldView.columns.task(slot) : null),
    };
  }

  /** Brings the roster up to what the player now perceives. */
  update(roster: Roster): EntityChanges {
    const { marks } = this.worldView.scratch;
    this.lookedAt = -1;
    const perceived = this.markPerceived(this.look(), roster.view);
    this.perceived = perceived;
    const changes: { -readonly [Field in keyof EntityChanges]: EntityChanges[Field] } = roster.update();
    const { removed, left: stillExist } = changes;
    const hasKeptUp = this.worldView.world.tick - this.updatedAt <= 1;
    this.updatedAt = this.worldView.world.tick;
    for (let i = 0; i < perceived.length; i++) marks[perceived[i]] = 0;
    if (!removed || removed.length === stillExist?.length) return changes;
    // At a low rate, an entity may have walked out of sight before its removal. The player learns only that it left.
    const known = new Set(stillExist);
    const left = removed.filter(
      (id) => known.has(id) || !(hasKeptUp || wasInSight(id, this.visibility, this.lastPosition)),
    );
    if (left.length > 0) changes.left = left;
    return changes;
  }

  /** The event as the player may know it, or undefined. */
  filter(event: WorldEvent): WorldEvent | undefined {
    return perceivedEvent(event, this.look(), this.lastPosition);
  }

  /** A `heard` event, if a sound that the player hears is from out of sight. It places the sound only to the metre. */
  hear(sound: HeardSound): WorldEvent | undefined {
    const { kindName, x, y, source } = sound;
    const visibility = this.look();
    const { world, body } = visibility;
    if (source === world.serial[body]) return undefined;
    if (visibility.seesPlace(sound) || visibility.perceives(world.withId(source))) return undefined;
    const [entity, name] = [world.serial[body], world.names[body] ?? null];
    return { tick: world.tick, type: "heard", entity, name, kind: kindName, x: Math.round(x), y: Math.round(y) };
  }

  look(): PlayerVisibility {
    if (this.lookedAt !== this.worldView.revision) this.visibility.lookFrom(this.body());
    this.lookedAt = this.worldView.revision;
    return this.visibility;
  }

  /** Marks and lists what the player perceives. Allies outside the view are included, and the roster filters them. */
  private markPerceived(visibility: PlayerVisibility, view: Area | null): Int32Array {
    const { worldView } = this;
    const { marks, list } = worldView.scratch;
    const { x, y, present } = worldView.columns;
    let count = 0;
    for (const ally of [visibility.body, visibility.owner, ...worldView.membersOf(visibility.team)]) {
      if (present[ally] === 0 || marks[ally] === 1) continue;
      marks[ally] = 1;
      list[count++] = ally;
    }
    const { bounds } = visibility;
    const area = view ? overlap(view, bounds) : bounds;
    const [left, top, width, height] = area;
    // Sight is round, so the circle inside its bounds may be smaller than the one around the area.
    const near = Math.hypot(width, height) < bounds[2] ? worldView.near(area) : worldView.near(bounds, bounds[2] / 2);
    visibility.prepareFor(area);
    for (let i = 0; i < near.length; i++) {
      const slot = near[i];
      const isInArea = x[slot] >= left && y[slot] >= top && x[slot] <= left + width && y[slot] <= top + height;
      if (!isInArea || marks[slot] === 1 || !visibility.sees(slot)) continue;
      marks[slot] = 1;
      list[count++] = slot;
    }
    return list.subarray(0, count);
  }
}

function overlap(a: Area, b: Area): Area {
  const [left, top] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  const [right, bottom] = [Math.min(a[0] + a[2], b[0] + b[2]), Math.min(a[1] + a[3], b[1] + b[3])];
  return [left, top, Math.max(0, right - left), Math.max(0, bottom - top)];
}
