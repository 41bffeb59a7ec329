/** `populace/baker`: what a browser, or a program in one bundled file, needs in order to load a level. */

import { loadBaker as load } from "@populace/maps/baker";

/** From when this resolves, levels are read and baked in this thread. */
export async function loadBaker(): Promise<void> {
  await load();
}
