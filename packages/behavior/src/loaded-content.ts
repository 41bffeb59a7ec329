import type { Content } from "@populace/content";

/** The content that a world runs on. A reload replaces it, so do not keep it. */
export class LoadedContent {
  content!: Content;
}
