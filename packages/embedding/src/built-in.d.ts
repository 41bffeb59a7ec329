import type { SourceFile } from "@populace/content";

/** The build writes this module. */
export const builtIn: readonly SourceFile[];
