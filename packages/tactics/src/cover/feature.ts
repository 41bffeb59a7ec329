import type { Feature } from "@populace/content";
import { CoverFinder, findCover } from "./cover.js";
import { findVantage, VantageFinder } from "./vantage.js";
import { coverView } from "./view.js";

export const coverFeature: Feature = {
  name: "cover",
  stores: [CoverFinder, VantageFinder],
  tags: [findCover, findVantage],
  views: [coverView],
};
