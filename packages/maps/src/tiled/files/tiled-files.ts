import {
  Diagnostics,
  decode,
  type Files,
  type Location,
  locate,
  quote,
  readNamedFile,
  type SourceText,
  startOfFile,
} from "@populace/content";
import { children, type Element, Fault, type Value } from "./element.js";
import { readJsonElements, readObjectTypeElements, readProjectElements } from "./json-elements.js";
import { findProjectFiles, foldersAbove } from "./project-files.js";
import { readXmlElements } from "./xml-elements.js";

/** Each kind of file, by the name of its top element. */
const FILE_KINDS = {
  map: { noun: "map", readJson: readJsonElements, json: 'an object with "type": "map"' },
  tileset: { noun: "tileset", readJson: readJsonElements, json: 'an object with "type": "tileset"' },
  template: { noun: "template", readJson: readJsonElements, json: 'an object with "type": "template"' },
  project: { noun: "project", readJson: readProjectElements, json: "an object, in braces" },
  objecttypes: { noun: "list of object types", readJson: readObjectTypeElements, json: "a list, in brackets" },
} as const;

type FileKind = keyof typeof FILE_KINDS;

/** XML or JSON is told by the first character, whatever the file is called. */
export function readTiledFile(source: SourceText, kind: FileKind): Element {
  const { noun, readJson, json } = FILE_KINDS[kind];
  const first = source.text.trimStart()[0];
  if (first === undefined) throw new Fault(source.locate(0), `this ${noun} file is empty`);
  const isXml = first === "<" && kind !== "project";
  const top = isXml ? readXmlElements(source) : readJson(source);
  if (top.name === kind) return top;
  if (Object.hasOwn(FILE_KINDS, top.name)) {
    throw new Fault(locate(top), `this is a Tiled ${FILE_KINDS[top.name as FileKind].noun}, not a ${noun}`);
  }
  throw new Fault(locate(top), `this is not a Tiled ${noun}`, `expected ${isXml ? `a <${kind}> element` : json}`);
}

/** The tilesets, templates and project files of one map. Each is read once, however many objects name it. */
export class LinkedFiles {
  readonly paths = new Set<string>();
  private readonly opened = new Map<string, Element | Fault>();

  constructor(private readonly files: Files) {}

  open(name: Value, kind: FileKind): Element {
    const path = this.files.resolve(name.source.path, name.text.replaceAll("\\", "/"));
    const key = `${kind} ${path}`;
    let result = this.opened.get(key);
    if (result === undefined) {
      try {
        if (name.text.trim() === "")
          throw new Fault(locate(name), `the path of a ${FILE_KINDS[kind].noun} cannot be ${quote(name.text)}`);
        result = this.read(path, locate(name), kind);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        result = error;
      }
      this.opened.set(key, result);
    }
    if (result instanceof Fault) throw result;
    return result;
  }

  /** The nearest project file. Of several in one folder, those whose `folders` hold the map, if any do. */
  openProjects(mapPath: string): Element[] {
    const { files } = this;
    const projects = findProjectFiles(files, mapPath).map((path) => this.read(path, startOfFile(path), "project"));
    if (projects.length < 2) return projects;
    const above = new Set(Array.from(foldersAbove(files, mapPath), ({ folder }) => files.identity(folder)));
    const holders = projects.filter((project) =>
      children(project, "folders").some(
        ({ source, content }) => content && above.has(files.identity(files.resolve(source.path, content.text))),
      ),
    );
    return holders.length > 0 ? holders : projects;
  }

  private read(path: string, at: Location, kind: FileKind): Element {
    this.paths.add(path);
    const problems = new Diagnostics();
    const file = readNamedFile(this.files, path, at, problems);
    const source = file && decode(file, problems);
    if (source !== undefined) return readTiledFile(source, kind);
    const [problem] = problems.list();
    throw new Fault(problem.at, problem.message, problem.hint);
  }
}
