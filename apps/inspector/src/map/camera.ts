import { type Area, type Point, type Point3, storeyAt } from "@populace/client";
import { middleOf, type Viewpoint } from "./view.js";

const MIN_SCALE = 0.05;
const MAX_SCALE = 240;
const MAX_FITTED_SCALE = 64;
const MARGIN_PX = 20;

/** What part of the world a plan shows. */
export class Camera implements Viewpoint {
  /** The point of the world at the centre. */
  x = 0;
  y = 0;
  /** Pixels per metre. */
  scale = 16;
  width = 0;
  height = 0;
  /** The heights of the map's storeys, and the one of those that is shown. */
  storeys: readonly number[] = [0];
  storey = 0;
  readonly heading = 0;

  get area(): Area {
    const { x, y } = this.toWorld({ x: 0, y: 0 });
    return [x, y, this.width / this.scale, this.height / this.scale];
  }

  get centre(): Point3 {
    return { x: this.x, y: this.y, z: this.storey };
  }

  get key(): string {
    return `${this.x} ${this.y} ${this.scale} ${this.width} ${this.height} ${this.storey}`;
  }

  screenX(x: number): number {
    return (x - this.x) * this.scale + this.width / 2;
  }

  screenY(y: number): number {
    return (y - this.y) * this.scale + this.height / 2;
  }

  toScreen({ x, y }: Point): [x: number, y: number] {
    return [this.screenX(x), this.screenY(y)];
  }

  toWorld({ x, y }: Point): Point {
    return { x: this.x + (x - this.width / 2) / this.scale, y: this.y + (y - this.height / 2) / this.scale };
  }

  /** Whether a point of the world is in view, or within so many metres of it. */
  sees(x: number, y: number, margin: number): boolean {
    return (
      (Math.abs(x - this.x) - margin) * this.scale < this.width / 2 &&
      (Math.abs(y - this.y) - margin) * this.scale < this.height / 2
    );
  }

  isOnStorey(z: number): boolean {
    return storeyAt(this.storeys, z) === this.storey;
  }

  shows({ x, y, z }: Point3, margin: number): boolean {
    return this.sees(x, y, margin) && this.isOnStorey(z);
  }

  scaleAt(): number {
    return this.scale;
  }

  drag(from: Point, to: Point): void {
    this.x += (from.x - to.x) / this.scale;
    this.y += (from.y - to.y) / this.scale;
  }

  centreOn({ x, y }: Point): void {
    this.x = x;
    this.y = y;
  }

  /** What is under the pixel `about` stays there. */
  zoom(factor: number, about: Point = middleOf(this)): void {
    const before = this.toWorld(about);
    this.scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, this.scale * factor));
    const after = this.toWorld(about);
    this.x += before.x - after.x;
    this.y += before.y - after.y;
  }

  fit([left, top, width, height]: Area): void {
    const scale = Math.min((this.width - 2 * MARGIN_PX) / width, (this.height - 2 * MARGIN_PX) / height);
    this.scale = Math.min(MAX_FITTED_SCALE, Math.max(MIN_SCALE, scale));
    this.centreOn({ x: left + width / 2, y: top + height / 2 });
  }
}
