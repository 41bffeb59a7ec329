import { LIMITS } from "@populace/content";
import { MeshError } from "../mesh-error.js";
import { EXPORT_AGAIN, type GltfDocument } from "./gltf-file.js";

const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
const BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };

export function damaged(cause: string): MeshError {
  return new MeshError(`it is damaged: ${cause}`, EXPORT_AGAIN);
}

function entry<T>(list: readonly T[], index: number, noun: string): T {
  if (index >= list.length) throw damaged(`it has no ${noun} ${index}`);
  return list[index];
}

/** Refuses what the library would read wrongly or for ever: a missing part, data outside its buffer, a circle of nodes. */
export function checkDocument({ scene, scenes, nodes, meshes, accessors, bufferViews, buffers }: GltfDocument): void {
  for (const [index, { buffer, byteOffset, byteLength }] of bufferViews.entries()) {
    if (byteOffset + byteLength > entry(buffers, buffer, "buffer").byteLength)
      throw damaged(`buffer view ${index} runs past the end of its buffer`);
  }
  for (const [index, { bufferView, byteOffset, count, type, componentType }] of accessors.entries()) {
    const size = COMPONENTS[type] * BYTES[componentType];
    const view = bufferView === undefined ? undefined : entry(bufferViews, bufferView, "buffer view");
    if (
      byteOffset + (count - 1) * Math.max(view?.byteStride ?? 0, size) + size >
      (view?.byteLength ?? LIMITS.fileBytes)
    )
      throw damaged(`accessor ${index} runs past the end of its data`);
  }
  function checkAccessor(index: number | undefined, type: string): void {
    if (index !== undefined && entry(accessors, index, "accessor").type !== type)
      throw damaged(`accessor ${index} is not of the type ${type}`);
  }
  for (const { attributes, indices } of meshes.flatMap(({ primitives }) => primitives)) {
    checkAccessor(attributes.POSITION, "VEC3");
    checkAccessor(indices, "SCALAR");
  }
  const parents = new Map<number, number>();
  for (const [index, { mesh, children, extensions }] of nodes.entries()) {
    if (mesh !== undefined) entry(meshes, mesh, "mesh");
    const { TRANSLATION, ROTATION, SCALE } = extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
    for (const vector of [TRANSLATION, SCALE]) checkAccessor(vector, "VEC3");
    checkAccessor(ROTATION, "VEC4");
    for (const child of children) {
      entry(nodes, child, "node");
      if (parents.has(child)) throw damaged(`node ${child} has two parents`);
      parents.set(child, index);
    }
  }
  for (const index of nodes.keys()) {
    let depth = 0;
    for (let above = parents.get(index); above !== undefined; above = parents.get(above))
      if (above === index || ++depth > LIMITS.ancestors)
        throw damaged(`node ${index} is inside itself, or nested too deeply`);
  }
  if (scene !== undefined) entry(scenes, scene, "scene");
  for (const root of scenes.flatMap((each) => each.nodes)) entry(nodes, root, "node");
}
