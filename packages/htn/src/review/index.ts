import { checkSettingsKind } from "@populace/behavior";
import type { Content, Diagnostics, WorldDefinition } from "@populace/content";
import { reviewBranches } from "./branches.js";
import { Certainty } from "./certainty.js";
import { reviewKeys } from "./keys.js";
import { networkOf } from "./network.js";
import { reviewRecursion } from "./recursion.js";
import { reviewForSs14 } from "./ss14.js";
import { reviewStandIns } from "./stand-ins.js";

export function reviewHtn(content: Content, worlds: readonly WorldDefinition[], diagnostics: Diagnostics): void {
  const network = networkOf(content);
  const nodes = [...network.values()];
  const certainty = new Certainty(nodes);
  reviewRecursion(nodes, certainty, diagnostics);
  reviewBranches(nodes, certainty, diagnostics);
  reviewStandIns(nodes, diagnostics);
  reviewKeys(network, content, worlds, diagnostics);
  if (content.all(checkSettingsKind).some(({ ss14 }) => ss14)) reviewForSs14(nodes, certainty, diagnostics);
}
