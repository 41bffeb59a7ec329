import { type BufferGeometry, Color, Group, InstancedMesh, MeshBasicMaterial, MeshLambertMaterial } from "three";
import { colourNamed, X_RAY } from "./drawables.js";

const FIRST_CAPACITY = 256;
const SOLID = new MeshLambertMaterial({ flatShading: true });
const HIDDEN = new MeshBasicMaterial({ ...X_RAY, opacity: 0.35 });

/** Any number of copies of one shape, in one draw call, and one more to show those that are hidden. */
export class Instances {
  readonly group = new Group();

  private meshes: InstancedMesh[] = [];
  private count = 0;

  constructor(
    private readonly shape: BufferGeometry,
    private readonly showsThrough: boolean,
  ) {
    this.grow(FIRST_CAPACITY);
  }

  /** Adds a copy on the floor at x, y and z. It is turned to `facing`, and then so long, wide and tall. */
  add(x: number, y: number, z: number, facing: number, long: number, wide: number, tall: number, colour: string): void {
    if (this.count === this.meshes[0].instanceMatrix.count) this.grow(2 * this.count);
    const [mesh] = this.meshes;
    const matrix = mesh.instanceMatrix.array;
    const [at, cos, sin] = [16 * this.count, Math.cos(facing), Math.sin(facing)];
    matrix[at] = cos * long;
    matrix[at + 2] = sin * long;
    matrix[at + 5] = tall;
    matrix[at + 8] = -sin * wide;
    matrix[at + 10] = cos * wide;
    matrix[at + 12] = x;
    matrix[at + 13] = z;
    matrix[at + 14] = y;
    mesh.setColorAt(this.count++, colourNamed(colour));
  }

  /** Shows those that were added since the last call. */
  commit(): void {
    for (const mesh of this.meshes) {
      mesh.count = this.count;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
    this.count = 0;
  }

  private grow(capacity: number): void {
    const [old] = this.meshes;
    const solid = new InstancedMesh(this.shape, SOLID, capacity);
    solid.setColorAt(0, new Color());
    if (old) {
      solid.instanceMatrix.set(old.instanceMatrix.array);
      solid.instanceColor?.set(old.instanceColor?.array ?? []);
    }
    for (const mesh of this.meshes) mesh.removeFromParent().dispose();
    const { instanceMatrix, instanceColor } = solid;
    const hidden = () => Object.assign(new InstancedMesh(this.shape, HIDDEN, 0), { instanceMatrix, instanceColor });
    this.meshes = this.showsThrough ? [solid, hidden()] : [solid];
    for (const mesh of this.meshes) mesh.frustumCulled = false;
    this.group.add(...this.meshes);
  }
}
