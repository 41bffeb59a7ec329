import { SpatialIndex, Transforms, type World } from "@populace/core";

/** Copying an entity by itself takes about as long as copying so many with the whole column. */
const COST_OF_ONE = 6;

/** Where every entity was at some moment, by slot. */
export class RecordedPositions {
  readonly id: Float64Array;
  readonly surface: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;

  private readonly transforms: Transforms;
  private readonly index: SpatialIndex;
  private touchCount = -Infinity;

  constructor(private readonly world: World) {
    const { length } = world.serial;
    this.id = new Float64Array(length);
    this.surface = new Int32Array(length);
    this.x = new Float64Array(length);
    this.y = new Float64Array(length);
    this.z = new Float64Array(length);
    this.transforms = world.use(Transforms);
    this.index = world.use(SpatialIndex);
  }

  /** Makes that moment now. */
  record(): void {
    const { world, transforms } = this;
    const [awake, touched] = [this.index.awake(), world.touches.since(this.touchCount)];
    const end = world.highestEntity + 1;
    this.touchCount = world.touches.count;
    if (touched && COST_OF_ONE * (awake.length + touched.length) < end) {
      this.copy(awake);
      this.copy(touched);
      return;
    }
    this.id.set(world.serial.subarray(0, end));
    this.surface.set(transforms.surface.subarray(0, end));
    this.x.set(transforms.x.subarray(0, end));
    this.y.set(transforms.y.subarray(0, end));
    this.z.set(transforms.z.subarray(0, end));
  }

  private copy(entities: Int32Array): void {
    const { surface, x, y, z } = this.transforms;
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      this.id[entity] = this.world.serial[entity];
      this.surface[entity] = surface[entity];
      this.x[entity] = x[entity];
      this.y[entity] = y[entity];
      this.z[entity] = z[entity];
    }
  }
}
