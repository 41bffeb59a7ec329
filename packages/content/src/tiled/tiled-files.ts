import { Diagnostics } from "../diagnostics.js";
import { type Files, readNamedFile } from "../files.js";
import { decode, type SourceText } from "../source-text.js";
import { quote } from "../wording.js";
import { locate } from "../yaml-node.js";
import { type Element, Fault, type Value } from "./element.js";
import { readJsonElements } from "./json-elements.js";
import { readXmlElements } from "./xml-elements.js";

type FileKind = "map" | "tileset" | "template";

const FILE_KINDS: readonly string[] = ["map", "tileset", "template"];

/** XML or JSON is told by the first character, whatever the file is called. */
export function readTiledFile(source: SourceText, kind: FileKind): Element {
  const first = source.text.trimStart()[0];
  if (first === undefined) throw new Fault(source.locate(0), `this ${kind} file is empty`);
  const top = first === "<" ? readXmlElements(source) : readJsonElements(source);
  if (top.name === kind) return top;
  if (FILE_KINDS.includes(top.name)) throw new Fault(locate(top), `this is a Tiled ${top.name}, not a ${kind}`);
  const hint = first === "<" ? `expected a <${kind}> element` : `expected an object with "type": "${kind}"`;
  throw new Fault(locate(top), `this is not a Tiled ${kind}`, hint);
}

/** The tilesets and templates that one map names. Each is read once, however many objects name it. */
export class LinkedFiles {
  readonly paths = new Set<string>();
  private readonly opened = new Map<string, Element | Fault>();

  constructor(private readonly files: Files) {}

  open(name: Value, kind: FileKind): Element {
    const path = this.files.resolve(name.source.path, name.text.replaceAll("\\", "/"));
    const key = `${kind} ${path}`;
    let result = this.opened.get(key);
    if (result === undefined) {
      this.paths.add(path);
      try {
        result = this.read(path, name, kind);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        result = error;
      }
      this.opened.set(key, result);
    }
    if (result instanceof Fault) throw result;
    return result;
  }

  private read(path: string, name: Value, kind: FileKind): Element {
    if (name.text.trim() === "") throw new Fault(locate(name), `the path of a ${kind} cannot be ${quote(name.text)}`);
    const problems = new Diagnostics();
    const file = readNamedFile(this.files, path, locate(name), problems);
    const source = file && decode(file, problems);
    if (source !== undefined) return readTiledFile(source, kind);
    const [{ at, message, hint }] = problems.list();
    throw new Fault(at, message, hint);
  }
}
