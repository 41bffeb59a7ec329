import type { Feature } from "@populace/content";

export const htnReview: Partial<Feature> = {};
