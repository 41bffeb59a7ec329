import {
  CommandError,
  type GamePoint,
  MAX_CAPACITY,
  type Place,
  pointText,
  Transforms,
  Vitals,
  World,
} from "@populace/core";
import { Fixtures } from "../grid/fixtures.js";
import { floorOfKind, type TileGround } from "../grid/grid.js";
import { WHOLE_TILE } from "../grid/rectangle.js";
import { type Legend, needTileKind, type TileKind } from "../grid/tile-characters.js";
import { GroundKinds } from "../grounds/ground-kinds.js";
import { rememberPortals } from "../portal-edits.js";
import { Surfaces } from "../surfaces.js";
import { TileGrids } from "../tile-grids.js";
import type { CheckedGrid } from "./read-grid.js";
import { fixturesAmong, STOCK_FIXTURES, STOCK_GROUNDS, type StockFixture } from "./stock-fixtures.js";

/** Room for later edits, beyond twice what the map starts with. */
const SPARE_FIXTURES = 16_384;

/** A world that holds only grids and their fixtures. What cannot be done throws a `CommandError`, and changes nothing. */
export class StandaloneMap {
  readonly world: World;
  private readonly surfaces: Surfaces;
  private readonly grids: TileGrids;
  private readonly fixtures: Fixtures;
  private readonly legends = new Map<string, Legend>();

  constructor(initial: readonly CheckedGrid[]) {
    const count = initial.reduce((sum, { fixtureCount }) => sum + fixtureCount, 0);
    this.world = new World({ capacity: Math.min(2 * count + SPARE_FIXTURES, MAX_CAPACITY) });
    this.surfaces = this.world.use(Surfaces);
    this.grids = this.world.use(TileGrids);
    this.fixtures = this.world.use(Fixtures);
    for (const grid of initial) {
      if (this.grids.named(grid.id)) throw new CommandError(`two grids are called "${grid.id}"`);
      this.setGrid(grid);
    }
  }

  setGrid(definition: CheckedGrid): void {
    const { world, grids } = this;
    const old = grids.named(definition.id);
    const { surface } = world.use(Transforms);
    this.needRoom(
      definition.fixtureCount - this.fixtures.members().filter((each) => surface[each] === old?.index).length,
    );
    const restorePortals = rememberPortals(world);
    if (old) grids.remove(old);
    const grid = grids.add(definition, (column, row) => this.groundOf(definition.kindAt(column, row)));
    this.legends.set(grid.id, definition.legend);
    for (let row = 0; definition.fixtureCount > 0 && row < definition.height; row++) {
      for (let column = 0; column < definition.width; column++) {
        const kind = definition.kindAt(column, row);
        if (kind.anchored.length > 0) this.furnish(grid.centreOf(column, row), kind);
      }
    }
    restorePortals((end) =>
      this.surfaces.resolve(end.surface === old?.index ? { ...end, z: grid.level } : end, grid.project(end)),
    );
  }

  removeGrid(id: string): void {
    this.grids.remove(CommandError.need("grid", id, this.grids.all()));
  }

  setTile({ x, y, z }: GamePoint, character: string): void {
    const place = this.grids.locateTile(x, y, z);
    const grid = this.grids.of(place);
    if (!grid) throw new CommandError(`(${x}, ${y}) is on no grid`);
    const kind = needTileKind(character, this.legends.get(grid.id) as Legend, grid.id);
    const old = grid.fixturesAt(place);
    this.needRoom(fixturesAmong(kind.anchored).length - old.length);
    for (const entity of old) this.world.destroy(entity);
    this.grids.setGround(place, this.groundOf(kind));
    this.furnish(grid.centreOf(...grid.tileUnder(place)), kind);
  }

  setDoor({ x, y, z }: GamePoint, open: boolean | undefined, locked: boolean | undefined): void {
    const { fixtures } = this;
    const place = this.surfaces.locate(x, y, z);
    const doors = (this.surfaces.of(place)?.fixturesAt(place) ?? []).filter((each) => fixtures.isDoor(each));
    if (doors.length === 0) throw new CommandError(`there is no door at ${pointText(x, y, z)}`);
    for (const door of doors) {
      if (locked !== undefined) fixtures.change(door, { locked });
      if (open !== undefined) fixtures.change(door, { door: open ? "open" : "shut" });
    }
  }

  private groundOf({ ground, anchored }: TileKind): TileGround {
    for (const id of anchored) {
      const kind = STOCK_GROUNDS.get(id);
      if (kind) return floorOfKind(this.world.use(GroundKinds).define(kind));
    }
    return ground;
  }

  private needRoom(count: number): void {
    const { population, capacity } = this.world;
    if (population + count > capacity)
      throw new CommandError(
        `this pathfinder holds at most ${capacity} doors and other fixtures: give createPathfinder the largest map at once`,
      );
  }

  private furnish({ x, y, z, surface }: Place, { anchored }: TileKind): void {
    const { world, fixtures } = this;
    const [transforms, vitals] = [world.use(Transforms), world.use(Vitals)];
    for (const id of fixturesAmong(anchored)) {
      const { shape = WHOLE_TILE, health = 0, climbTime = 0, door } = STOCK_FIXTURES.get(id) as StockFixture;
      const entity = world.create(id);
      transforms.add(entity);
      transforms.move(entity, x, y, z, surface);
      vitals.add(entity);
      vitals.maxHealth[entity] = health;
      fixtures.anchor(entity, shape, false, climbTime);
      if (door) fixtures.makeDoor(entity, door);
    }
  }
}
