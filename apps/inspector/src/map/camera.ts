import type { Area, Point } from "@populace/client";

const MIN_SCALE = 0.05;
const MAX_SCALE = 240;
const MAX_FITTED_SCALE = 64;
const MARGIN_PX = 20;

/** What part of the world the map shows. */
export class Camera {
  /** The point of the world at the centre. */
  x = 0;
  y = 0;
  /** Pixels per metre. */
  scale = 16;
  width = 0;
  height = 0;

  get area(): Area {
    const { x, y } = this.toWorld({ x: 0, y: 0 });
    return [x, y, this.width / this.scale, this.height / this.scale];
  }

  get middle(): Point {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** Changes whenever the view does. */
  get key(): string {
    return `${this.x} ${this.y} ${this.scale} ${this.width} ${this.height}`;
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

  centreOn({ x, y }: Point): void {
    this.x = x;
    this.y = y;
  }

  /** What is under the pixel `about` stays there. */
  zoom(factor: number, about: Point = this.middle): void {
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
