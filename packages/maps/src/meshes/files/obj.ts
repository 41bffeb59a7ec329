import {
  catchFault,
  type Diagnostics,
  decode,
  Fault,
  LIMITS,
  quote,
  type SourceFile,
  type TextSpan,
} from "@populace/content";
import { checkTriangleCount, type Geometry } from "../geometry.js";
import { triangulate } from "../triangulate.js";

const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const CORNER = /^([+-]?\d+)(?:\/[+-]?\d*){0,2}$/;
/** The statements that add no surface. */
const IGNORED = new Set(
  "vt vn vp vc l p o g s mg usemtl mtllib usemap maplib bevel c_interp d_interp lod shadow_obj trace_obj ctech stech cstype deg bmat step curv curv2 parm trim hole scrv sp end con".split(
    " ",
  ),
);
/** Cutting a face takes time that grows with the square of its corners. */
const MOST_CORNERS = 10_000;

/** Reads the faces of a Wavefront OBJ file, in its own axes. Stops at the first wrong line. */
export function readObj(file: SourceFile, diagnostics: Diagnostics): Geometry | undefined {
  const source = decode({ ...file, bytes: asText(file.bytes) }, diagnostics, LIMITS.meshBytes);
  const read = source && catchFault(() => readLines(source.lines()));
  return read instanceof Fault ? diagnostics.report([read]) : read;
}

/** Only names and comments are other than ASCII, and exporters write those in whatever encoding their system has. */
function asText(bytes: SourceFile["bytes"]): SourceFile["bytes"] {
  return typeof bytes === "string" || bytes[0] >= 0xfe ? bytes : new TextDecoder().decode(bytes);
}

function readLines(lines: Iterable<TextSpan>): Geometry {
  const vertices: number[] = [];
  const faces: { line: TextSpan; corners: number[] }[] = [];
  let [count, carried] = [0, ""];
  for (const line of lines) {
    const comment = line.text.indexOf("#");
    const text = (carried + (comment < 0 ? line.text : line.text.slice(0, comment))).trim();
    carried = /^[vf]\s.*\\$/.test(text) ? `${text.slice(0, -1)} ` : "";
    if (carried !== "" || text === "") continue;
    const [statement, ...words] = text.split(/\s+/);
    if (statement === "v") vertices.push(...readVertex(line, words));
    else if (statement === "f") {
      faces.push({ line, corners: readFace(line, words, vertices.length / 3) });
      count += words.length - 2;
      checkTriangleCount(count);
    } else if (statement === "surf") throw new Fault(line, "curved surfaces are not read", "export them as polygons");
    else if (!IGNORED.has(statement))
      throw new Fault(
        line,
        `${quote(statement)} does not start a line of an OBJ file`,
        'expected "v", "f" or the like',
      );
  }
  const triangles: number[] = [];
  for (const { line, corners } of faces) {
    const missing = corners.find((vertex) => 3 * vertex >= vertices.length);
    if (missing !== undefined)
      throw new Fault(line, `there is no vertex ${missing + 1}`, `the file has ${vertices.length / 3}`);
    triangles.push(...triangulate(vertices, corners));
  }
  return { vertices: Float64Array.from(vertices), triangles: Int32Array.from(triangles) };
}

/** A weight or a colour may follow the three coordinates. */
function readVertex(line: TextSpan, words: readonly string[]): number[] {
  if (words.length < 3) throw new Fault(line, "this vertex has too few numbers", 'expected "v X Y Z"');
  return words.slice(0, 3).map((word) => {
    if (NUMBER.test(word) && Number.isFinite(Number(word))) return Number(word);
    const hint = /^-?\d+,\d+$/.test(word) ? "write a decimal point, not a comma" : "expected a number";
    throw new Fault(line, `a vertex's coordinate cannot be ${quote(word)}`, hint);
  });
}

function readFace(line: TextSpan, words: readonly string[], vertices: number): number[] {
  if (words.length < 3) throw new Fault(line, "this face has too few corners", "expected at least three");
  if (words.length > MOST_CORNERS)
    throw new Fault(line, "this face has too many corners", `the limit is ${MOST_CORNERS}`);
  return words.map((word) => {
    const index = Number(CORNER.exec(word)?.[1] ?? 0);
    if (index === 0)
      throw new Fault(line, `a face's corner cannot be ${quote(word)}`, "expected the number of a vertex, from 1");
    if (index < -vertices) throw new Fault(line, `there is no vertex ${index}`, `${vertices} come before this line`);
    return index < 0 ? vertices + index : index - 1;
  });
}

/** A file that reads as these faces, which are in the world's axes. */
export function writeObj(vertices: readonly number[], faces: readonly (readonly number[])[]): string {
  const lines: string[] = [];
  for (let at = 0; at < vertices.length; at += 3)
    lines.push(`v ${vertices[at]} ${vertices[at + 2]} ${vertices[at + 1]}`);
  for (const face of faces)
    lines.push(
      `f ${face
        .map((vertex) => vertex + 1)
        .reverse()
        .join(" ")}`,
    );
  return lines.join("\n");
}
