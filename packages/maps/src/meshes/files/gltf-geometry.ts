import {
  type Accessor,
  Extension,
  type GLTF,
  Logger,
  MathUtils,
  type mat4,
  type Node,
  type Primitive,
  type ReaderContext,
  type vec3,
  type vec4,
  WebIO,
} from "@gltf-transform/core";
import { checkTriangleCount, type Geometry } from "../geometry.js";
import { checkDocument, damaged } from "./gltf-checks.js";
import type { Gltf, GltfDocument } from "./gltf-file.js";

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];
const HOOK = "POPULACE_reading";

/** One placing of a primitive, by matrices that apply in turn. */
interface Piece {
  readonly primitive: Primitive;
  readonly matrices: readonly mat4[];
}

/** The triangles of a file's default scene, or else its first, in the file's axes. */
export function readGltf(gltf: Gltf): Geometry {
  const json: GltfDocument = JSON.parse(gltf.json);
  checkDocument(json);
  const { nodes, scenes, accessors } = read(json, gltf.resources);
  const shown = new Set<Node>(scenes.length > 0 ? [] : nodes);
  scenes[json.scene ?? 0]?.traverse((node) => shown.add(node));
  const pieces: Piece[] = [];
  let count = 0;
  for (const [index, node] of nodes.entries()) {
    const primitives = (shown.has(node) ? node.getMesh()?.listPrimitives() : undefined) ?? [];
    const instancing = json.nodes[index].extensions?.EXT_mesh_gpu_instancing?.attributes;
    for (const primitive of primitives.filter((each) => triangleCount(each) > 0)) {
      const world = node.getWorldMatrix();
      for (const own of instancing ? instancesOf(instancing, accessors) : [undefined]) {
        count += triangleCount(primitive);
        checkTriangleCount(count);
        pieces.push({ primitive, matrices: own ? [own, world] : [world] });
      }
    }
  }
  const vertices: number[] = [];
  const triangles: number[] = [];
  for (const piece of pieces) addPiece(piece, vertices, triangles);
  return { vertices: Float64Array.from(vertices), triangles: Int32Array.from(triangles) };
}

/** `readJSON` has done all its work by the time that it returns its promise, and an extension is shown the result. */
function read(document: GltfDocument, resources: Gltf["resources"]): ReaderContext {
  let result: ReaderContext | undefined;
  class Hook extends Extension {
    static override readonly EXTENSION_NAME = HOOK;
    override readonly extensionName = HOOK;
    read(context: ReaderContext): this {
      result = context;
      return this;
    }
    write(): this {
      return this;
    }
  }
  const json = { ...document, asset: { version: "2.0" }, extensionsUsed: [HOOK] } as GLTF.IGLTF;
  new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([Hook])
    .readJSON({ json, resources: resources as Record<string, Uint8Array<ArrayBuffer>> })
    .catch(() => undefined);
  // Sparse accessors are filled in last.
  if (
    !result?.accessors.every(
      (accessor, index) => accessor.getArray() && (accessor.getSparse() || !document.accessors[index].sparse),
    )
  )
    throw damaged("its accessors cannot be read");
  return result;
}

function* instancesOf(attributes: Readonly<Record<string, number>>, accessors: readonly Accessor[]): Generator<mat4> {
  const parts = ["TRANSLATION", "ROTATION", "SCALE"].map((name): Accessor | undefined => accessors[attributes[name]]);
  const [moves, turns, scales] = parts;
  const count = Math.max(...parts.map((part) => part?.getCount() ?? 0));
  for (let index = 0; index < count; index++) {
    const move = (moves?.getElement(index, []) ?? [0, 0, 0]) as vec3;
    const turn = (turns?.getElement(index, []) ?? [0, 0, 0, 1]) as vec4;
    const scale = (scales?.getElement(index, []) ?? [1, 1, 1]) as vec3;
    yield MathUtils.compose(move, turn, scale, [] as unknown as mat4);
  }
}

/** Points and lines have none. */
function triangleCount(primitive: Primitive): number {
  const positions = primitive.getAttribute("POSITION");
  const corners = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === STRIP || mode === FAN ? Math.max(0, corners - 2) : 0;
}

/** Adds only the vertices that it uses, since many primitives may share one accessor. */
function addPiece({ primitive, matrices }: Piece, vertices: number[], triangles: number[]): void {
  const positions = primitive.getAttribute("POSITION") as Accessor;
  const indices = primitive.getIndices()?.getArray();
  const mode = primitive.getMode();
  const isMirrored = matrices.reduce((product, matrix) => product * determinant(matrix), 1) < 0;
  const added = new Map<number, number>();
  function vertexAt(corner: number): number {
    const index = indices ? indices[corner] : corner;
    const known = added.get(index);
    if (known !== undefined) return known;
    if (!(index >= 0 && index < positions.getCount()))
      throw damaged(`a triangle names vertex ${index}, of ${positions.getCount()}`);
    const point = matrices.reduce(transform, positions.getElement(index, [] as number[]));
    if (!point.every(Number.isFinite)) throw damaged("a vertex is not a number");
    added.set(index, vertices.length / 3);
    return vertices.push(...point) / 3 - 1;
  }
  for (let at = 0, count = triangleCount(primitive); at < count; at++) {
    const strip = at % 2 === 0 ? [at, at + 1, at + 2] : [at + 1, at, at + 2];
    const corners = mode === STRIP ? strip : mode === FAN ? [0, at + 1, at + 2] : [3 * at, 3 * at + 1, 3 * at + 2];
    triangles.push(...(isMirrored ? corners.reverse() : corners).map(vertexAt));
  }
}

function transform([x, y, z]: number[], m: mat4): number[] {
  return [0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
}

function determinant(m: mat4): number {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);
}
