import { heightIn, type Overlay, type Shape, type Tone } from "@populace/client";
import { DoubleSide, Group, Mesh, MeshBasicMaterial, Points, PointsMaterial } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { dotsIn, FILL_OPACITY, MAX_DOTS } from "../drawing/overlays.js";
import { knownTone, TONES } from "../drawing/tones.js";
import { empty, geometryOf, X_RAY } from "./drawables.js";
import { FLOOR_LIFT_METRES } from "./terrain.js";

const LIFT_METRES = 2.5 * FLOOR_LIFT_METRES;
/** The tones' dashes are in pixels, at this scale. */
const DASH_SCALE = 24;

/** One tone's shapes, as positions for three.js, and how to draw them. */
class Batch {
  lines: number[] = [];
  dots: number[] = [];
  fills: number[] = [];

  private readonly lineMaterials: LineMaterial[];
  private readonly dotMaterial: PointsMaterial;
  private readonly fillMaterial: MeshBasicMaterial;

  constructor(private readonly tone: Tone) {
    const { colour: color, width, dash } = TONES[tone];
    const [dashSize = 1, gapSize = 0] = dash.map((pixels) => pixels / DASH_SCALE);
    const line = { color, linewidth: width + 0.5, dashed: dash.length > 0, dashSize, gapSize };
    this.lineMaterials = [new LineMaterial(line), new LineMaterial({ ...line, ...X_RAY })];
    this.dotMaterial = new PointsMaterial({ color, size: 4, sizeAttenuation: false });
    const opacity = FILL_OPACITY[tone];
    this.fillMaterial = new MeshBasicMaterial({
      color,
      transparent: true,
      opacity: opacity ?? 0,
      depthWrite: false,
      side: DoubleSide,
    });
  }

  add(shape: Shape, stride: number): void {
    const { kind, points } = shape;
    const count = points.length / 2;
    function put(into: number[], ...indices: number[]): void {
      for (const at of indices) into.push(points[2 * at], heightIn(shape, at) + LIFT_METRES, points[2 * at + 1]);
    }
    if (kind === "dots") for (let at = 0; at < count; at += stride) put(this.dots, at);
    if (kind === "line" || kind === "polygon") for (let at = 1; at < count; at++) put(this.lines, at - 1, at);
    if (kind !== "polygon" || count < 3) return;
    put(this.lines, count - 1, 0);
    if (FILL_OPACITY[this.tone]) for (let at = 2; at < count; at++) put(this.fills, 0, at - 1, at);
  }

  /** Moves what has been added into a group. */
  flush(group: Group): void {
    const { lines, dots, fills } = this;
    if (lines.length > 0) {
      const geometry = new LineSegmentsGeometry().setPositions(lines);
      const [seen, hidden] = this.lineMaterials.map((material) => new LineSegments2(geometry, material));
      group.add(seen.computeLineDistances(), hidden);
    }
    if (dots.length > 0) group.add(new Points(geometryOf(dots), this.dotMaterial));
    if (fills.length > 0) group.add(new Mesh(geometryOf(fills), this.fillMaterial));
    Object.assign(this, { lines: [], dots: [], fills: [] });
  }
}

/** The overlays' shapes, but for their labels. */
export class Drawings {
  readonly group = new Group();

  private readonly batches = new Map(Object.keys(TONES).map((tone) => [tone, new Batch(tone as Tone)]));
  /** A large overlay that stays as it is need not be built again when a live one changes. */
  private readonly built = new Map<Overlay, Group>();

  show(overlays: readonly Overlay[]): void {
    for (const [overlay, group] of this.built) {
      if (overlays.includes(overlay)) continue;
      this.built.delete(overlay);
      empty(group.removeFromParent());
    }
    for (const overlay of overlays.filter((each) => !this.built.has(each))) {
      const group = new Group();
      const stride = Math.ceil(dotsIn(overlay) / MAX_DOTS);
      for (const shape of overlay.shapes) this.batches.get(knownTone(shape.tone))?.add(shape, stride);
      for (const batch of this.batches.values()) batch.flush(group);
      this.built.set(overlay, group);
      this.group.add(group);
    }
  }
}
