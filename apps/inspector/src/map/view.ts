import type { Area, Overlay, Point, Point3 } from "@populace/client";
import type { Sprite } from "./sprites.js";

/** What a camera must do for the controls, and for the names, marks and effects that are drawn over its picture. */
export interface Viewpoint {
  width: number;
  height: number;
  /** The point of the world in the middle of the picture, and the pixels to a metre there. */
  readonly centre: Point3;
  readonly scale: number;
  /** How far the picture is turned from having north at the top, in radians. */
  readonly heading: number;
  /** What to ask for overlays of. */
  readonly area: Area;
  /** Changes whenever the picture would. */
  readonly key: string;

  /** For a sprite, this is the middle of its body. */
  toScreen(at: Point3): [x: number, y: number];
  scaleAt(at: Point3): number;
  /** Whether a point is in the picture, or within so many metres of it. */
  shows(at: Point3, margin: number): boolean;
  centreOn(at: Point3): void;
  /** Moves the picture along with a drag between two pixels. */
  drag(from: Point, to: Point): void;
  zoom(factor: number, about?: Point): void;
  /** Goes round the middle, and up over it, by radians. */
  orbit?(round: number, up: number): void;
}

/** A way to picture the world: as a plan of one storey, or in three dimensions. */
export interface View {
  readonly camera: Viewpoint;
  /** From the bottom up. The scene lays one more over them, for `drawSprites` and its own captions. */
  readonly canvases: readonly HTMLCanvasElement[];

  fit(): void;
  /** Brings what is at a height into sight. */
  reveal(z: number): void;
  /** Shows the storey above, for 1, or the one below. */
  climb(steps: number): void;
  /** The point of the floor that a pixel shows. */
  pointAt(pixel: Point): Point3 | undefined;
  spriteAt(pixel: Point, admits?: (sprite: Sprite) => boolean): Sprite | undefined;
  /** Redraws what has changed, and returns whether the top canvas must follow. `overlays` is replaced when they change. */
  update(overlays: readonly Overlay[], haveSpritesChanged: boolean, now: number): boolean;
  /** Returns the living bodies in the picture. */
  drawSprites(ctx: CanvasRenderingContext2D): Sprite[];
  close(): void;
}

export const PICK_PX = 5;

export const middleOf = ({ width, height }: Viewpoint): Point => ({ x: width / 2, y: height / 2 });
