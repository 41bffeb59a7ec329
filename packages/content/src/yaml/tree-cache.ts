import { type SourceFile, sameBytes } from "../files/source-text.js";
import type { Steps } from "../steps.js";
import { readYaml, type YamlFile } from "./yaml-file.js";

/** Parsed files, by path. Parsing is most of the cost of a load, and trees never change, so they can be shared. */
export class TreeCache {
  private readonly known = new Map<string, SourceFile & { readonly tree: YamlFile }>();

  /** Parses only the files whose bytes are new to it. */
  *read(sources: readonly SourceFile[]): Steps<YamlFile[]> {
    const trees: YamlFile[] = [];
    for (const source of sources) {
      const { path, bytes } = source;
      let entry = this.known.get(path);
      if (entry === undefined || entry.storedBy !== source.storedBy || !sameBytes(entry.bytes, bytes)) {
        entry = { ...source, bytes: typeof bytes === "string" ? bytes : new Uint8Array(bytes), tree: readYaml(source) };
        this.known.set(path, entry);
      }
      trees.push(entry.tree);
      yield;
    }
    return trees;
  }
}
