import type { Feature } from "@populace/content";
import { defineSystem } from "@populace/core";
import { amountCodec } from "../amount-codec.js";
import { Grenades, grenadesComponent } from "./grenades.js";
import { Missiles } from "./missiles.js";
import { throwingTags } from "./throwing.js";

export const grenadesFeature: Feature = {
  name: "grenades",
  stores: [Grenades, Missiles],
  components: [grenadesComponent],
  tags: throwingTags,
  migrationCodecs: [
    amountCodec(
      "grenades",
      Grenades,
      ({ left }, entity) => left[entity],
      ({ left }, entity, count) => {
        left[entity] = count;
      },
    ),
  ],
  systems: [
    defineSystem({
      name: "missiles",
      phase: "rules",
      writes: { missiles: Missiles },
      update: ({ missiles }) => missiles.run(),
    }),
  ],
  inspect(world, entity) {
    const grenades = world.use(Grenades);
    if (!grenades.has[entity]) return undefined;
    return { grenades: { count: grenades.countOf(entity) ?? null, readyIn: grenades.secondsToWait(entity) } };
  },
};
