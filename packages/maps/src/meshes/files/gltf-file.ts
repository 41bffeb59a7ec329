import { type Files, LIMITS, plainText, quote, type SourceFile } from "@populace/content";
import { z } from "zod";
import { fromBase64 } from "../../base64.js";
import { MeshError } from "../mesh-error.js";

/** A glTF file with nothing but its geometry. `resources` has each buffer that is not in the text, by its `uri`. */
export interface Gltf {
  readonly json: string;
  readonly resources: Readonly<Record<string, Uint8Array>>;
}

const [GLB, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
export const EXPORT_AGAIN = "export it again";
const UNCOMPRESS = "export it without compression, or run `npx @gltf-transform/cli copy IN OUT`";
const COMPRESSIONS: Readonly<Record<string, string>> = {
  KHR_draco_mesh_compression: "Draco",
  EXT_meshopt_compression: "meshopt",
  KHR_meshopt_compression: "meshopt",
};
/** A file may require these, and still be read: they change only its looks, or how its numbers are stored. */
const HARMLESS =
  /^KHR_mesh_quantization$|^EXT_mesh_gpu_instancing$|_(?:materials?|textures?|lights?|animation|audio|techniques|xmp)(?:_|$)|^GODOT_/;

/** Built on demand, since most runs read no glTF. The library checks nothing, so all that it relies on is here. */
function documentSchema() {
  const index = z.number().int().min(0);
  const list = <T extends z.ZodType>(item: T) => z.array(item).default([]);
  const numbers = (count: number) => z.array(z.number()).length(count).optional();
  const stored = { bufferView: index, byteOffset: index.default(0) };
  const componentType = z.literal([5120, 5121, 5122, 5123, 5125, 5126]);
  const instancing = z.object({ attributes: z.record(z.string(), index) });
  return z.object({
    asset: z.object({ version: z.string() }),
    extensionsRequired: list(z.string()),
    scene: index.optional(),
    scenes: list(z.object({ nodes: list(index) })),
    nodes: list(
      z.object({
        children: list(index),
        mesh: index.optional(),
        matrix: numbers(16),
        translation: numbers(3),
        rotation: numbers(4),
        scale: numbers(3),
        extensions: z.object({ EXT_mesh_gpu_instancing: instancing.optional() }).optional(),
      }),
    ),
    meshes: list(
      z.object({
        primitives: list(
          z.object({
            attributes: z.object({ POSITION: index.optional() }),
            indices: index.optional(),
            mode: index.optional(),
          }),
        ),
      }),
    ),
    accessors: list(
      z.object({
        ...stored,
        bufferView: index.optional(),
        componentType,
        normalized: z.boolean().optional(),
        count: index,
        type: z.enum(["SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"]),
        sparse: z
          .object({ count: index, indices: z.object({ ...stored, componentType }), values: z.object(stored) })
          .optional(),
      }),
    ),
    bufferViews: list(
      z.object({ buffer: index, byteOffset: index.default(0), byteLength: index, byteStride: index.optional() }),
    ),
    buffers: list(z.object({ uri: z.string().optional(), byteLength: index })),
  });
}

let schema: ReturnType<typeof documentSchema> | undefined;

export type GltfDocument = z.output<ReturnType<typeof documentSchema>>;

export function isGlb(bytes: SourceFile["bytes"]): bytes is Uint8Array {
  return typeof bytes !== "string" && bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === GLB;
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** Reads a `.gltf` or `.glb` file and its buffers. Textures are never looked for. */
export function openGltf({ path, bytes }: SourceFile, files: Files): Gltf {
  const chunks = isGlb(bytes) ? chunksOf(bytes) : undefined;
  const document = parse(chunks ? chunks.get(JSON_CHUNK) : bytes);
  const resources: Record<string, Uint8Array> = {};
  const buffers = document.buffers.map(({ uri, byteLength }, index) => {
    const data = uri === undefined ? chunks?.get(BINARY_CHUNK) : readBuffer(uri, path, files);
    const name = uri === undefined || uri.startsWith("data:") ? `buffer ${index}` : `buffer ${quote(uri)}`;
    if (data === undefined || data.length < byteLength)
      throw new MeshError(`its ${name} has ${data?.length ?? 0} bytes of ${byteLength}`, EXPORT_AGAIN);
    resources[`${index}.bin`] = data;
    return { uri: `${index}.bin`, byteLength };
  });
  return { json: JSON.stringify({ ...document, buffers, extensionsRequired: [] }), resources };
}

function chunksOf(bytes: Uint8Array): Map<number, Uint8Array> {
  const view = viewOf(bytes);
  const cutShort = new MeshError(`it is cut short, at ${bytes.length} bytes`, EXPORT_AGAIN);
  if (bytes.length < 12 || view.getUint32(8, true) > bytes.length) throw cutShort;
  checkVersion(String(view.getUint32(4, true)));
  const chunks = new Map<number, Uint8Array>();
  for (let at = 12; at + 8 <= view.getUint32(8, true); ) {
    const [end, type] = [at + 8 + view.getUint32(at, true), view.getUint32(at + 4, true)];
    if (end > bytes.length) throw cutShort;
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(at + 8, end));
    at = end;
  }
  return chunks;
}

function checkVersion(version: unknown): void {
  if (typeof version === "string" && !/^2(?:\.|$)/.test(version))
    throw new MeshError(`it is glTF ${quote(version)}`, "export it as glTF 2.0");
}

function parse(bytes: SourceFile["bytes"] = ""): GltfDocument {
  let json: { asset?: { version?: unknown } } | null;
  try {
    json = JSON.parse(plainText(bytes, LIMITS.meshBytes) ?? "");
  } catch (error) {
    throw new MeshError(`it is not a glTF file: ${(error as Error).message}`, EXPORT_AGAIN);
  }
  checkVersion(json?.asset?.version);
  schema ??= documentSchema();
  const { data, error } = schema.safeParse(json);
  if (error)
    throw new MeshError(
      `its ${error.issues[0].path.join(".") || "text"} is wrong: ${error.issues[0].message}`,
      EXPORT_AGAIN,
    );
  for (const extension of data.extensionsRequired) {
    if (Object.hasOwn(COMPRESSIONS, extension))
      throw new MeshError(
        `it is compressed with ${COMPRESSIONS[extension]} (${extension}), which is not read`,
        UNCOMPRESS,
      );
    if (!HARMLESS.test(extension))
      throw new MeshError(`it needs the extension ${quote(extension)}, which is not read`, "export it without that");
  }
  return data;
}

function readBuffer(uri: string, from: string, files: Files): Uint8Array {
  const isEmbedded = uri.startsWith("data:");
  try {
    if (isEmbedded) return fromBase64(uri.slice(uri.indexOf(",") + 1));
    if (/^[a-z]+:\/\//i.test(uri)) throw new Error("only files are read");
    // Some exporters do not escape a name.
    const names = [uri.replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent), uri];
    const paths = names.map((name) => files.resolve(from, name));
    return files.read(paths.find((path) => files.kind(path) !== undefined) ?? paths[0], LIMITS.meshBytes);
  } catch (error) {
    const hint = isEmbedded ? EXPORT_AGAIN : "keep it beside the .gltf file, or export one .glb file";
    throw new MeshError(`its buffer ${quote(uri)} cannot be read: ${(error as Error).message}`, hint);
  }
}
