import { BufferAttribute, BufferGeometry, Color, GreaterDepth, InstancedMesh, type Object3D } from "three";

type Drawable = Object3D & { geometry?: BufferGeometry };

/** What is hidden shows through this faintly. */
export const X_RAY = { transparent: true, opacity: 0.25, depthFunc: GreaterDepth, depthWrite: false } as const;

const colours = new Map<string, Color>();

/** The result is shared, and is not to be changed. */
export function colourNamed(name: string): Color {
  const colour = colours.get(name) ?? new Color(name);
  if (!colours.has(name)) colours.set(name, colour);
  return colour;
}

/** `positions` are in three.js's axes. */
export function geometryOf(positions: ArrayLike<number>): BufferGeometry {
  return new BufferGeometry().setAttribute("position", new BufferAttribute(Float32Array.from(positions), 3));
}

/** Takes a group's children away, and frees their buffers. Their materials are left, as those are shared. */
export function empty(group: Object3D): void {
  group.traverse((child: Drawable) => {
    child.geometry?.dispose();
    if (child instanceof InstancedMesh) child.dispose();
  });
  group.clear();
}
