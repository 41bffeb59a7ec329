import { boundsOf, type Mirror, storeyAt, storeyBeyond, storeysOf } from "@populace/client";
import { Projection, type Scale } from "./projection.js";

/** The zoom levels. All keep the map's proportions but 1×1, which looks like the rows of a world file. */
const SCALES: readonly Scale[] = [
  ...[1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2].map((columns) => ({ columns, rows: columns / 2 })),
  { columns: 1, rows: 1 / 2 },
  { columns: 1, rows: 1 },
  ...[2, 4, 8, 16, 32].map((columns) => ({ columns, rows: columns / 2 })),
];

/** What part of the world a canvas shows. Until it is moved, it fits the whole map to whatever size it is given. */
export class Camera {
  /** The id of the entity that is kept in view. */
  following: number | undefined;
  width = 80;
  height = 24;

  private level: number | undefined;
  private centre: [number, number] | undefined;
  /** The storey that is nearest to this height is shown. */
  private z = 0;

  constructor(private readonly mirror: Mirror) {}

  get scale(): Scale {
    return SCALES[this.currentLevel()];
  }

  get position(): readonly [number, number] {
    const [left, top, width, height] = boundsOf(this.mirror.map);
    return this.centre ?? [left + width / 2, top + height / 2];
  }

  get storeys(): readonly number[] {
    return storeysOf(this.mirror.map);
  }

  get storey(): number {
    return storeyAt(this.storeys, this.mirror.entities.get(this.following ?? 0)?.z ?? this.z);
  }

  /** Shows the storey that is nearest to a height. Following would lead back, so that ends. */
  showStorey(z: number): void {
    if (storeyAt(this.storeys, z) !== this.storey) this.following = undefined;
    this.z = z;
  }

  climb(steps: number): void {
    this.showStorey(storeyBeyond(this.storeys, this.storey, steps));
  }

  fit(): void {
    this.level = undefined;
    this.centre = undefined;
    this.following = undefined;
  }

  zoomBy(levels: number): void {
    this.level = Math.max(0, Math.min(SCALES.length - 1, this.currentLevel() + levels));
  }

  /** Picks the closest zoom level that has at most this many columns per metre. */
  zoomTo(columns: number): void {
    const level = SCALES.findLastIndex((scale) => scale.columns <= columns);
    this.level = Math.max(0, level);
  }

  panTo(x: number, y: number): void {
    this.level = this.currentLevel();
    this.centre = [x, y];
    this.following = undefined;
  }

  /** Pans by eighths of the canvas. */
  panBy(across: number, down: number): void {
    const [x, y] = this.position;
    const { columns, rows } = this.scale;
    this.panTo(x + (across * Math.ceil(this.width / 8)) / columns, y + (down * Math.ceil(this.height / 8)) / rows);
  }

  follow(id: number): void {
    const entity = this.mirror.entities.get(id);
    if (!entity) return;
    this.panTo(entity.x, entity.y);
    this.z = entity.z;
    this.following = id;
  }

  project(): Projection {
    this.trackFollowed();
    return new Projection(...this.position, this.scale, this.width, this.height, this.storeys, this.storey);
  }

  /** Recentres only when the entity leaves the middle half of the view, since scrolling text is hard to read. */
  private trackFollowed(): void {
    if (this.following === undefined) return;
    const entity = this.mirror.entities.get(this.following);
    if (!entity) {
      this.following = undefined;
      return;
    }
    this.z = entity.z;
    const [x, y] = this.position;
    const { columns, rows } = this.scale;
    const strayed =
      Math.abs(entity.x - x) * columns > this.width / 4 || Math.abs(entity.y - y) * rows > this.height / 4;
    if (strayed) this.centre = [entity.x, entity.y];
  }

  private currentLevel(): number {
    if (this.level !== undefined) return this.level;
    const [, , width, height] = boundsOf(this.mirror.map);
    const fits = ({ columns, rows }: Scale): boolean =>
      columns <= 4 && width * columns <= this.width + 1e-6 && height * rows <= this.height + 1e-6;
    return Math.max(0, SCALES.findLastIndex(fits));
  }
}
