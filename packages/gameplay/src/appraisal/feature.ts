import type { Feature } from "@populace/content";
import { Reports } from "@populace/tactics";
import { GoodsAppraiser } from "./appraiser.js";
import { goodsFinders } from "./finders.js";
import { goodsMeasures } from "./measures.js";
import { standoffMeasures } from "./standoff.js";

/** Lets teams know of goods and weapons, and formulas ask about them. */
export const appraisalFeature: Feature = {
  name: "appraisal",
  tags: [...goodsMeasures, ...goodsFinders, ...standoffMeasures],
  setUp(world) {
    world.use(Reports).appraiser = world.use(GoodsAppraiser);
  },
};
