import { preparsed, type SourceFile } from "@populace/content";
import { files } from "./built-in-files.js";

// Trees are found by text, so they serve for the files on disk and in saves too, and an edited file is parsed afresh.
for (const { text, tree } of files) if (tree !== undefined) preparsed.set(text, tree);

/** The built-in prototypes, for where there is no disk. */
export const builtIn: readonly SourceFile[] = files.map(({ path, text }) => ({ path, bytes: text }));
