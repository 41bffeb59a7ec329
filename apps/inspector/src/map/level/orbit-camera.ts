import { type Area, boxAround, type Point, type Point3 } from "@populace/client";
import { MathUtils, PerspectiveCamera, Plane, Ray, Vector3 } from "three";
import { isBody, type Sprite } from "../sprites.js";
import type { Viewpoint } from "../view.js";

const FIELD_DEGREES = 40;
const [LEAST_SCALE, MOST_SCALE] = [0.05, 240];
const [LEAST_PITCH, MOST_PITCH] = [0.1, Math.PI / 2 - 0.01];
const FITTED_SHARE = 0.94;
/** Overlays are asked for no further from the middle than this many times the camera's distance. */
const LOOK_DISTANCES = 3;
export const BODY_METRES = 1.6;

/** three.js has Y up, as the level's file has. */
export const toThree = ({ x, y, z }: Point3, into = new Vector3()): Vector3 => into.set(x, z, y);
export const fromThree = ({ x, y, z }: Vector3): Point3 => ({ x, y: z, z: y });

/** A camera that goes round a point of the world, and looks at it. */
export class OrbitCamera implements Viewpoint {
  width = 0;
  height = 0;
  centre: Point3 = { x: 0, y: 0, z: 0 };
  scale = 16;
  heading = -0.35;
  /** Nothing above this height is shown. */
  cut = Infinity;

  private pitch = 0.85;
  private readonly camera = new PerspectiveCamera(FIELD_DEGREES);
  private readonly scratch = new Vector3();
  private readonly placedFor = new Float64Array(8);

  get key(): string {
    const { centre, scale, heading, pitch, width, height, cut } = this;
    return [centre.x, centre.y, centre.z, scale, heading, pitch, width, height, cut].join();
  }

  /** The camera for three.js, where it now belongs. It is asked for once a sprite, so it checks without allocating. */
  get placed(): PerspectiveCamera {
    const { camera, centre, scale, heading, pitch, width, height, placedFor: was } = this;
    const isThere = was[0] === centre.x && was[1] === centre.y && was[2] === centre.z && was[3] === scale;
    if (isThere && was[4] === heading && was[5] === pitch && was[6] === width && was[7] === height) return camera;
    was.set([centre.x, centre.y, centre.z, scale, heading, pitch, width, height]);
    const { distance } = this;
    camera.position.setFromSphericalCoords(distance, Math.PI / 2 - pitch, -heading).add(toThree(centre));
    camera.lookAt(toThree(centre));
    Object.assign(camera, { aspect: width / height, near: distance / 20, far: distance * 20 + 500 });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }

  get area(): Area {
    const { width, height, centre, distance } = this;
    const level = new Plane(new Vector3(0, 1, 0), -centre.z);
    const corners = [0, width].flatMap((x) => [0, height].map((y) => this.rayThrough({ x, y })));
    const ends = corners.map((ray) =>
      ray.at(Math.min(ray.distanceToPlane(level) ?? Infinity, LOOK_DISTANCES * distance), new Vector3()),
    );
    // Floors above the middle show nearer to the camera.
    return boxAround([...ends, this.placed.position].map(fromThree));
  }

  rayThrough({ x, y }: Point): Ray {
    const { placed, width, height } = this;
    const towards = new Vector3((2 * x) / width - 1, 1 - (2 * y) / height, 0.5).unproject(placed);
    return new Ray(placed.position.clone(), towards.sub(placed.position).normalize());
  }

  toScreen(at: Point3 | Sprite): [x: number, y: number] {
    const { x, y, z } = this.inViewSpace(at);
    const scale = this.focalPx / Math.max(1e-3, -z);
    return [this.width / 2 + x * scale, this.height / 2 - y * scale];
  }

  scaleAt(at: Point3): number {
    return this.focalPx / Math.max(this.placed.near, -this.inViewSpace(at).z);
  }

  shows(at: Point3, margin: number): boolean {
    const { x, y, z } = this.inViewSpace(at);
    if (at.z > this.cut || -z < this.placed.near) return false;
    const scale = this.focalPx / -z;
    return (Math.abs(x) - margin) * scale < this.width / 2 && (Math.abs(y) - margin) * scale < this.height / 2;
  }

  centreOn({ x, y, z }: Point3): void {
    this.centre = { x, y, z };
  }

  drag(from: Point, to: Point): void {
    const { centre, scale, heading, pitch } = this;
    const [across, down] = [(from.x - to.x) / scale, (from.y - to.y) / scale / Math.max(0.3, Math.sin(pitch))];
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    this.centre = { x: centre.x + across * cos - down * sin, y: centre.y + across * sin + down * cos, z: centre.z };
  }

  /** What is under the pixel `about`, at the height of the middle, stays there. */
  zoom(factor: number, about?: Point): void {
    const level = new Plane(new Vector3(0, 1, 0), -this.centre.z);
    const under = about && this.rayThrough(about).intersectPlane(level, new Vector3());
    const before = this.scale;
    this.scale = MathUtils.clamp(before * factor, LEAST_SCALE, MOST_SCALE);
    if (under && under.distanceTo(this.placed.position) < LOOK_DISTANCES * this.distance)
      this.centre = fromThree(under.lerp(toThree(this.centre), before / this.scale));
  }

  orbit(round: number, up: number): void {
    this.heading += round;
    this.pitch = MathUtils.clamp(this.pitch + up, LEAST_PITCH, MOST_PITCH);
  }

  /** Comes as near as it can to a box with all of it in the picture. */
  fit([left, top, width, height]: Area, [lowest, highest]: readonly number[]): void {
    this.centreOn({ x: left + width / 2, y: top + height / 2, z: (lowest + highest) / 2 });
    const slope = (pixels: number): number => (FITTED_SHARE * pixels) / 2 / this.focalPx;
    let distance = 0;
    for (let corner = 0; corner < 8; corner++) {
      const at = {
        x: left + width * (corner & 1),
        y: top + height * ((corner >> 1) & 1),
        z: corner < 4 ? lowest : highest,
      };
      const { x, y, z } = this.inViewSpace(at);
      const needed = Math.max(Math.abs(x) / slope(this.width), Math.abs(y) / slope(this.height));
      distance = Math.max(distance, this.distance + z + needed);
    }
    this.scale = MathUtils.clamp(this.focalPx / distance, LEAST_SCALE, MOST_SCALE);
  }

  private get focalPx(): number {
    return this.height / 2 / Math.tan(MathUtils.degToRad(FIELD_DEGREES / 2));
  }

  private get distance(): number {
    return this.focalPx / this.scale;
  }

  /** The result is overwritten by the next call. */
  private inViewSpace(at: Point3 | Sprite): Vector3 {
    const point = toThree(at, this.scratch);
    if ("state" in at)
      point.y += at.state.altitude + (isBody(at) && at.state.life !== "dead" ? 0.7 * BODY_METRES : 0.2);
    return point.applyMatrix4(this.placed.matrixWorldInverse);
  }
}
