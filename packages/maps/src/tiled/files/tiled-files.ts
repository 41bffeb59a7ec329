import {
  catchFault,
  compareText,
  Diagnostics,
  decode,
  entriesIn,
  Fault,
  type Files,
  getOrInsert,
  type Location,
  locate,
  quote,
  readNamedFile,
  type SourceText,
  startOfFile,
  type TextSpan,
} from "@populace/content";
import { children, type Element } from "./element.js";
import { readJsonElements } from "./json-elements.js";
import { readXmlElements } from "./xml-elements.js";

/** Each kind of file, by the name of its top element. */
const FILE_KINDS = {
  map: { noun: "map", json: 'an object with "type": "map"' },
  tileset: { noun: "tileset", json: 'an object with "type": "tileset"' },
  template: { noun: "template", json: 'an object with "type": "template"' },
  project: { noun: "project", json: "an object, in braces" },
  objecttypes: { noun: "list of object types", json: "a list, in brackets" },
} as const;

type FileKind = keyof typeof FILE_KINDS;

/** Not the `._` twin that macOS leaves beside each file on some disks. */
const PROJECT_FILE = /(?:^|[\\/])(?!\._)[^\\/]*\.tiled-project$/i;
const ENDS_IN_PARENT = /(?:^|[\\/])\.\.$/;

/** The first character decides between XML and JSON, whatever the file is called. */
export function readTiledFile(source: SourceText, kind: FileKind): Element {
  const { noun, json } = FILE_KINDS[kind];
  const first = source.text.trimStart()[0];
  if (first === undefined) throw new Fault(source.locate(0), `this ${noun} file is empty`);
  const isXml = first === "<" && kind !== "project";
  const top = isXml ? readXmlElements(source) : readJsonElements(source, kind);
  if (top.name === kind) return top;
  if (Object.hasOwn(FILE_KINDS, top.name)) {
    throw new Fault(top, `this is a Tiled ${FILE_KINDS[top.name as FileKind].noun}, not a ${noun}`);
  }
  throw new Fault(top, `this is not a Tiled ${noun}`, `expected ${isXml ? `a <${kind}> element` : json}`);
}

/** The tilesets, templates and project files of one map. Each is read once, however many objects name it. */
export class LinkedFiles {
  readonly paths = new Set<string>();
  private readonly opened = new Map<string, Element | Fault>();

  constructor(private readonly files: Files) {}

  open(name: TextSpan, kind: FileKind): Element {
    const path = this.files.resolve(name.source.path, name.text.replaceAll("\\", "/"));
    if (name.text.trim() === "")
      throw new Fault(name, `the path of a ${FILE_KINDS[kind].noun} cannot be ${quote(name.text)}`);
    const result = getOrInsert(this.opened, `${kind} ${path}`, () =>
      catchFault(() => this.read(path, locate(name), kind)),
    );
    if (result instanceof Fault) throw result;
    return result;
  }

  /** A map does not name its project, so this takes the nearest one. Of several in one folder, those whose `folders` hold the map, if any do. */
  openProjects(mapPath: string): Element[] {
    const { files } = this;
    const folders = foldersAbove(files, mapPath);
    let paths: string[] = [];
    for (const folder of folders)
      if (paths.length === 0) paths = entriesIn(files, folder).filter((path) => PROJECT_FILE.test(path));
    const projects = paths.sort(compareText).map((path) => this.read(path, startOfFile(path), "project"));
    if (projects.length < 2) return projects;
    const above = new Set(folders.map((folder) => files.identity(folder)));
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

/** The folder of a file, then each one above it. */
function foldersAbove(files: Files, path: string): string[] {
  const folders = new Map<string, string>();
  for (let at = files.resolve(path, "."); !folders.has(files.identity(at)); at = files.resolve(`${at}/_`, "..")) {
    // Files in memory have no root folder to stop at.
    if (ENDS_IN_PARENT.test(at) && entriesIn(files, at).length === 0) break;
    folders.set(files.identity(at), at);
  }
  return [...folders.values()];
}
