import { BufferAttribute, BufferGeometry, Points, PointsMaterial } from "three";
import { colourNamed } from "./drawables.js";

/** Bodies that are too small or too many for a shape: one square each, which shows through everything. */
export class Specks {
  readonly points = new Points(
    new BufferGeometry(),
    new PointsMaterial({ vertexColors: true, sizeAttenuation: false, depthTest: false }),
  );

  private positions = new BufferAttribute(new Float32Array(), 3);
  private colours = this.positions;
  private count = 0;

  constructor() {
    Object.assign(this.points, { frustumCulled: false, renderOrder: 1 });
  }

  /** Starts again, with room for so many. */
  begin(most: number, pixels: number): void {
    this.count = 0;
    this.points.material.size = pixels;
    if (most <= this.positions.count) return;
    [this.positions, this.colours] = [0, 1].map(() => new BufferAttribute(new Float32Array(6 * most), 3));
    this.points.geometry.dispose();
    this.points.geometry = new BufferGeometry()
      .setAttribute("position", this.positions)
      .setAttribute("color", this.colours);
  }

  add(x: number, y: number, z: number, colour: string): void {
    const { r, g, b } = colourNamed(colour);
    this.positions.setXYZ(this.count, x, z, y);
    this.colours.setXYZ(this.count++, r, g, b);
  }

  commit(): void {
    this.points.visible = this.count > 0;
    this.points.geometry.setDrawRange(0, this.count);
    this.positions.needsUpdate = this.colours.needsUpdate = this.count > 0;
  }
}
