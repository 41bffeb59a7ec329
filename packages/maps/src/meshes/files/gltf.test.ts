import { Document, NodeIO } from "@gltf-transform/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadBaker } from "../../baker.js";
import { level } from "../../worlds.fixture.js";
import { areaOf, floorsAt } from "../levels.fixture.js";

await loadBaker();

/** The corners of a floor of 4 by 3, anticlockwise from above. */
const [A, B, C, D] = [
  [0, 0, 0],
  [0, 0, 3],
  [4, 0, 3],
  [4, 0, 0],
];

/** A file of one node and one primitive, with its buffer in the text. */
function gltf({ corners = [A, B, C, A, C, D], mode, node, ...rest } = {}) {
  const bytes = Buffer.from(new Float32Array(corners.flat()).buffer);
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, ...node }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: corners.length, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`, byteLength: bytes.length }],
    ...rest,
  });
}

const heightsAt = ({ mesh }, x, y) => floorsAt(mesh, x, y).map(({ z }) => Number(z.toFixed(3)));
const QUARTER = Math.SQRT1_2;

test.each([
  ["triangles with no indices", {}, [3, 2, 0]],
  ["a strip", { corners: [A, B, D, C], mode: 5 }, [3, 2, 0]],
  ["a fan", { corners: [A, B, C, D], mode: 6 }, [3, 2, 0]],
  ["a mirrored node", { node: { scale: [-1, 1, 1] } }, [-3, 2, 0]],
  ["a matrix", { node: { matrix: [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 10, 5, 0, 1] } }, [17, -2, 5]],
  [
    "a node in a turned parent",
    {
      nodes: [
        { children: [1], rotation: [0, QUARTER, 0, QUARTER] },
        { mesh: 0, translation: [10, 2, 0] },
      ],
    },
    [2, -13, 2],
  ],
  [
    "the default scene alone",
    { scene: 1, scenes: [{ nodes: [0] }, { nodes: [1] }], nodes: [{ mesh: 0 }, { mesh: 0, translation: [0, 7, 0] }] },
    [3, 2, 7],
  ],
  [
    "textures that are missing, or of a kind that is not read",
    { images: [{ uri: "none.ktx2" }], textures: [{ source: 0 }], extensionsRequired: ["KHR_texture_basisu"] },
    [3, 2, 0],
  ],
])("%s", (_, parts, [x, y, z]) => {
  const read = level({ "a.gltf": gltf(parts) });
  expect([read.said, heightsAt(read, x, y)]).toEqual([[], [z]]);
  expect(areaOf(read.mesh)).toBeGreaterThan(6);
});

test("each instance of a node is placed", () => {
  const json = JSON.parse(gltf({ corners: [A, B, C, A, C, D, [0, 1, 0], [0, 4, 0]] }));
  json.accessors = [
    { ...json.accessors[0], count: 6 },
    { ...json.accessors[0], byteOffset: 72, count: 2 },
  ];
  json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } };
  expect(heightsAt(level({ "a.gltf": JSON.stringify(json) }, { baked: true }), 3, 2)).toEqual([1, 4]);
});

/** With indices, and positions that are quantised and interleaved with normals. */
function written() {
  const document = new Document();
  const buffer = document.createBuffer().setURI("my%20level.bin");
  const accessor = (type, array) => document.createAccessor("", buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute(
      "POSITION",
      accessor("VEC3", new Uint16Array([A, B, C, D].flat().map((value) => value * 13_107))).setNormalized(true),
    )
    .setAttribute("NORMAL", accessor("VEC3", new Float32Array(12)))
    .setIndices(accessor("SCALAR", new Uint16Array([0, 1, 2, 0, 2, 3])));
  document
    .createScene()
    .addChild(document.createNode().setScale([5, 5, 5]).setMesh(document.createMesh().addPrimitive(primitive)));
  return document;
}

const glb = await new NodeIO().writeBinary(written());

test("a binary file is read, and refused if it is cut short", () => {
  expect(areaOf(level({ "a.glb": glb }, { baked: true }).mesh)).toBeCloseTo(12);
  expect(level({ "a.glb": glb.subarray(0, -8) }).said).toEqual([
    expect.stringContaining('"worlds/a.glb": it is cut short'),
  ]);
});

test("a buffer in a file of its own is among the world's sources, even while it is missing", async () => {
  const { json, resources } = await new NodeIO().writeJSON(written());
  const files = { "a.gltf": JSON.stringify(json) };
  const [whole, lacking] = [
    level({ ...files, "my level.bin": Object.values(resources)[0] }, { baked: true }),
    level(files),
  ];
  expect(areaOf(whole.mesh)).toBeCloseTo(12);
  expect(lacking.said).toEqual([
    expect.stringContaining('its buffer "my%20level.bin" cannot be read: there is no such file'),
  ]);
  for (const { definition } of [whole, lacking]) expect(definition.sources).toContain("worlds/my level.bin");
});

test.each([
  [{ extensionsRequired: ["KHR_draco_mesh_compression"] }, /compressed with Draco .* \| export it without compression/],
  [{ extensionsRequired: ["EXT_meshopt_compression"] }, /compressed with meshopt/],
  [{ extensionsRequired: ["ACME_voxels"] }, /needs the extension "ACME_voxels"/],
  [{ asset: { version: "1.0" } }, /it is glTF "1.0"/],
  [{ node: { children: [0] } }, /node 0 is inside itself/],
  [{ node: { mesh: 3 } }, /it has no mesh 3/],
  [{ node: { scale: [1, 1] } }, /its nodes.0.scale is wrong/],
  [{ accessors: [{ bufferView: 0, componentType: 5126, count: 1e9, type: "VEC3" }] }, /accessor 0 runs past the end/],
  [{ corners: [A, B, [Number.NaN, 0, 0]] }, /a vertex is not a number/],
  [{ buffers: [{ uri: "https://example.com/a.bin", byteLength: 72 }] }, /only files are read/],
  [{ mode: 1 }, /no faces at all/],
])("%j is refused", (parts, message) => {
  expect(level({ "a.gltf": gltf(parts) }).said).toEqual([expect.stringMatching(message)]);
});

test("a file with any byte changed gives a mesh or an error", () => {
  const property = fc.property(fc.nat(glb.length - 1), fc.integer({ min: 44, max: 58 }), (at, byte) => {
    const { mesh, said } = level({ "a.glb": glb.with(at, byte) }, { baked: true });
    expect(said).toHaveLength(mesh ? 0 : 1);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
