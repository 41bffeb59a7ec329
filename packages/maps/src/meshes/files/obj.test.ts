import { expect, test } from "vitest";
import { level } from "../../worlds.fixture.js";
import { areaOf, floorsAt } from "../levels.fixture.js";

const CORNERS = "v 0 1 0\nv 0 1 2\nv 3 1 2\nv 3 1 0\n";
const read = (text, fields) => level({ "a.obj": text }, { baked: true, ...fields });

test.each([
  ["a quad", `${CORNERS}f 1 2 3 4`],
  ["textures and normals", `mtllib none.mtl\no é\n${CORNERS}vt 0 0\nvn 0 1 0\nusemtl a\ns off\nf 1/1/1 2//1 3/1 4`],
  ["indices that count back", `${CORNERS}f -4 -3 -2 -1\nv 9 9 9`],
  ["a face before its vertices", `f 1 2 3 4\n${CORNERS}`],
  ["CRLF, tabs and comments", `# a\n${CORNERS}\n\tf\t1 2  3 4 # b \n`.replaceAll("\n", " \r\n")],
  ["colours and exponents", "v 0 1e0 -0 1 0 0\nv .0 +1 2. 1\nv 0.3E1 1 2\nv 3 1 0\nf 1 2 3 4"],
  ["a line that is carried on", `${CORNERS}f 1 2 \\\n3 4`],
  ["a name in Latin-1", Buffer.from(`o Café\n${CORNERS}f 1 2 3 4`, "latin1")],
  ["UTF-16", Buffer.from(`\ufeff${CORNERS}f 1 2 3 4`, "utf16le")],
])("%s", (_, text) => {
  const { mesh, said } = read(text);
  expect([said, areaOf(mesh), floorsAt(mesh, 2.5, 1.5)]).toEqual([[], 6, [{ z: 1, island: 0 }]]);
});

test("scale applies before origin", () => {
  const { mesh } = read(`${CORNERS}f 1 2 3 4`, { scale: 2, origin: [10, 20, 3] });
  expect([areaOf(mesh), floorsAt(mesh, 15.5, 23.5)]).toEqual([24, [{ z: 5, island: 0 }]]);
});

test("a concave face covers only what it encloses, from whichever corner it starts", () => {
  const outline = ["0 0 0", "0 0 3", "1 0 3", "1 0 1", "2 0 1", "2 0 3", "3 0 3", "3 0 0"];
  for (const start of outline.keys()) {
    const face = outline.map((_, index) => 1 + ((start + index) % 8)).join(" ");
    const { mesh } = read(`v ${outline.join("\nv ")}\nf ${face}`);
    expect([areaOf(mesh), floorsAt(mesh, 1.5, 2)]).toEqual([7, []]);
  }
});

test.each([
  ["v 1 2", "this vertex has too few numbers"],
  ["v 1,5 2 3", 'cannot be "1,5" | write a decimal point'],
  ["v 1 nan 3", 'cannot be "nan"'],
  ["v 1 1e999 3", 'cannot be "1e999"'],
  ["f 1 2", "this face has too few corners"],
  ["f 0 1 2", 'corner cannot be "0"'],
  ["f 1 2 3.5", 'corner cannot be "3.5"'],
  ["f 1 2 5", "there is no vertex 5 | the file has 4"],
  ["f 1 2 -5", "there is no vertex -5"],
  ["surf 0 1 0 1 1 2 3 4", "curved surfaces are not read"],
  ["<html>", '"<html>" does not start a line of an OBJ file'],
])("%s is refused at its line", (line, message) => {
  const { said, diagnostics } = read(`${CORNERS}${line}\nf 1 2 3`);
  expect(said).toEqual([expect.stringContaining(message)]);
  expect(diagnostics.list()[0].at).toMatchObject({ file: "worlds/a.obj", line: 5 });
});
