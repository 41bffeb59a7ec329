import { type Content, Diagnostics, type EntityPrototype } from "@populace/content";
import { CommandError, type Place, Store } from "@populace/core";
import { loadoutSize } from "@populace/gameplay";
import {
  FURNISHED_TILES,
  GroundKinds,
  type Legend,
  needTileKind,
  type TileGrid,
  TileGrids,
} from "@populace/navigation";
import { Origins } from "./origins.js";
import { Spawner } from "./spawner.js";
import { checkGrounds, entitiesOn, groundOfTile } from "./tile-contents.js";

type StoredLegend = readonly { readonly character: string; readonly prototypes: readonly string[] }[];

/**
 * What stands in for `Door`, `Table` and the like where a game has an entity of that id which is no fixture of ours, or
 * is abstract. The tile characters mean the same whatever prototypes are loaded.
 */
export function stockFixture(id: string, content: Content): EntityPrototype | undefined {
  if (!Object.values(FURNISHED_TILES).includes(id)) return undefined;
  const given = content.entity(id, new Diagnostics());
  if (given === undefined || (!given.abstract && given.componentNames.has("Fixture"))) return undefined;
  return content.entity(`Stock${id}`, new Diagnostics());
}

/** Lays tiles by their characters. */
export class Tiles extends Store {
  override readonly savedAs = "legends";
  /** By grid. */
  readonly legends: Legend[] = [];
  private readonly grids = this.writes(TileGrids);
  private readonly groundKinds = this.writes(GroundKinds);
  private readonly spawner = this.writes(Spawner);
  private readonly origins = this.writes(Origins);

  /** Replaces the tile that holds a place, and with it all that was anchored there. Returns its grid. */
  lay(place: Place, character: string): TileGrid {
    const grid = this.grids.of(place);
    if (!grid) throw new CommandError(`(${place.x}, ${place.y}) is on no grid`);
    const { world } = this;
    const kind = needTileKind(character, this.legends[grid.index] ?? new Map(), grid.id);
    const { content } = this.spawner;
    checkGrounds([kind.anchored], content, this.groundKinds);
    const prototypes = entitiesOn(kind, content).map((id) => stockFixture(id, content) ?? this.spawner.prototype(id));
    const old = grid.fixturesAt(place);
    this.spawner.needRoom(prototypes.reduce((sum, prototype) => sum + 1 + loadoutSize(prototype), 0) - old.length);
    for (const entity of old) world.destroy(entity);
    this.grids.setGround(place, groundOfTile(kind, content, this.groundKinds));
    this.furnish(grid.centreOf(...grid.tileUnder(place)), prototypes);
    return grid;
  }

  override save(): StoredLegend[] {
    return this.legends.map((legend) =>
      Array.from(legend, ([character, { prototypes }]) => ({ character, prototypes })),
    );
  }

  override restore(legends: readonly StoredLegend[]): void {
    for (const legend of legends)
      this.legends.push(new Map(legend.map(({ character, prototypes }) => [character, { prototypes }])));
  }

  furnish(centre: Place, prototypes: readonly EntityPrototype[]): void {
    for (const prototype of prototypes) {
      const entity = this.spawner.reserve(prototype);
      this.spawner.embody(entity, prototype, centre, {});
      this.origins.furniture[entity] = 1;
    }
  }
}
