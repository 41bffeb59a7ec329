import type { Feature } from "@populace/content";
import { CoverFinder, findCover } from "./cover.js";
import { SpotSearch } from "./spot-search.js";
import { findVantage, VantageFinder } from "./vantage.js";
import { coverView } from "./view.js";

export const coverFeature: Feature = {
  name: "cover",
  stores: [SpotSearch, CoverFinder, VantageFinder],
  tags: [findCover, findVantage],
  views: [coverView],
};
