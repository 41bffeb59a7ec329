// Levels for tests, in the world's axes, and plain questions about meshes that share no code with the product.

/** The six faces of a box, each a list of [x, y, z] corners that faces outwards. */
export function box([x, y, z], [width, depth, height]) {
  const corner = (index) => [x + (index & 1 ? width : 0), y + (index & 2 ? depth : 0), z + (index & 4 ? height : 0)];
  return ["4576", "0231", "0154", "2673", "0462", "1375"].map((face) => [...face].map((index) => corner(+index)));
}

/** A level rectangle that faces up. */
export const sheet = ([x, y, z], [width, depth]) => [box([x, y, z], [width, depth, 0])[0]];

/** Solid steps that rise towards greater x. */
export function stairs([x, y, z], [run, depth, rise], steps = Math.ceil(rise / 0.2)) {
  return Array.from({ length: steps }, (_, step) =>
    box([x + (run * step) / steps, y, z], [run / steps, depth, (rise * (step + 1)) / steps]),
  ).flat();
}

/** The text of an OBJ file, with Y up, of lists of faces. */
export function objOf(...parts) {
  const lines = (face) => [
    ...face.map(([x, y, z]) => `v ${x} ${z} ${y}`),
    `f ${face.map((_, index) => -1 - index).join(" ")}`,
  ];
  return `${parts.flat().flatMap(lines).join("\n")}\n`;
}

/** A yard of 20 by 12 m. Stairs from (6, 1) to (12, 1) lead to a deck 3 m up, over x from 12 to 20. */
export const TWO_FLOORS = objOf(
  sheet([0, 0, 0], [20, 12]),
  stairs([6, 0, 0], [6, 2, 3]),
  box([12, 0, 2.8], [8, 12, 0.2]),
);

export function polygonsOf({ vertices, firstCorner, corners }) {
  return Array.from({ length: firstCorner.length - 1 }, (_, polygon) =>
    [...corners.subarray(firstCorner[polygon], firstCorner[polygon + 1])].map((v) => [
      ...vertices.subarray(3 * v, 3 * v + 3),
    ]),
  );
}

const cross = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const span = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);
const fanOf = (ring) => ring.slice(2).map((corner, index) => [ring[0], ring[index + 1], corner]);
const areaOfRing = (ring) => fanOf(ring).reduce((sum, triangle) => sum + cross(...triangle) / 2, 0);
export const areaOf = (mesh) => polygonsOf(mesh).reduce((sum, ring) => sum + areaOfRing(ring), 0);

function trianglesIn({ wholes, firstDetail, detail }, square, ring) {
  const polygon = wholes[square];
  const triangles = [];
  for (let at = 9 * firstDetail[polygon]; at < 9 * firstDetail[polygon + 1]; at += 9)
    triangles.push([0, 3, 6].map((corner) => [...detail.subarray(at + corner, at + corner + 3)]));
  return triangles.length > 0 ? triangles : fanOf(ring).filter((triangle) => cross(...triangle) > 1e-12);
}

/** Each way in which a mesh breaks the rules of `MeshData`. */
export function flawsOf(mesh) {
  const { firstCorner, corners, neighbours } = mesh;
  const ringOf = (polygon) => [...corners.subarray(firstCorner[polygon], firstCorner[polygon + 1])];
  return polygonsOf(mesh).flatMap((ring, polygon) => {
    const flaws = [];
    if (!(areaOfRing(ring) > 0)) flaws.push("has no area");
    const covered = trianglesIn(mesh, polygon, ring).reduce((sum, triangle) => sum + cross(...triangle) / 2, 0);
    if (covered < 0.98 * areaOfRing(ring) - 0.01) flaws.push("has detail with holes");
    for (const [index, a] of ring.entries()) {
      const next = (index + 1) % ring.length;
      if (!(span(a, ring[next]) > 0)) flaws.push("has an edge of no length");
      if (ring.some((corner) => cross(a, ring[next], corner) < -1e-6 * span(a, ring[next]))) flaws.push("is concave");
      const other = neighbours[firstCorner[polygon] + index];
      if (other < 0) continue;
      const [ours, theirs] = [ringOf(polygon), ringOf(other)];
      const back = theirs.indexOf(ours[next]);
      if (
        other === polygon ||
        back < 0 ||
        theirs[(back + 1) % theirs.length] !== ours[index] ||
        neighbours[firstCorner[other] + back] !== polygon
      )
        flaws.push("has a neighbour that does not share its edge");
    }
    return flaws.map((flaw) => `polygon ${polygon} ${flaw}`);
  });
}

/** The floors over a point, lowest first, each with its height and the number of its island. */
export function floorsAt(mesh, x, y) {
  const rings = polygonsOf(mesh);
  const islands = [];
  for (const start of rings.keys()) {
    for (const queue = [start]; queue.length > 0; ) {
      const polygon = queue.pop();
      if (polygon < 0 || islands[polygon] !== undefined) continue;
      islands[polygon] = start;
      queue.push(...mesh.neighbours.subarray(mesh.firstCorner[polygon], mesh.firstCorner[polygon + 1]));
    }
  }
  const point = [x, y];
  const floors = rings.flatMap((ring, polygon) => {
    const weightsIn = ([a, b, c]) =>
      [cross(b, c, point), cross(c, a, point), cross(a, b, point)].map((area) => area / cross(a, b, c));
    const triangle = trianglesIn(mesh, polygon, ring).find((each) =>
      weightsIn(each).every((weight) => weight >= -1e-9),
    );
    if (!triangle) return [];
    return {
      z: weightsIn(triangle).reduce((sum, weight, index) => sum + weight * triangle[index][2], 0),
      island: islands[polygon],
    };
  });
  return floors.sort((a, b) => a.z - b.z).filter(({ z }, index) => index === 0 || z - floors[index - 1].z > 0.01);
}

/** The text of an OBJ file from `objOf`, as the bytes of a binary glTF file. */
export function glbOf(obj) {
  const lines = obj.split("\n").map((line) => line.split(" "));
  const corners = lines.flatMap(([word, ...rest], at) =>
    word === "f"
      ? fanOf(lines.slice(at - rest.length, at).reverse()).flatMap((triangle) =>
          triangle.flatMap((line) => line.slice(1)),
        )
      : [],
  );
  const data = Buffer.from(Float32Array.from(corners, Number).buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: corners.length / 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length }],
  });
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const header = words(0x46546c67, 2, 28 + text.length + data.length, text.length, 0x4e4f534a);
  return Buffer.concat([header, text, words(data.length, 0x004e4942), data]);
}
