import type { Feature } from "@populace/content";
import { type DebugView, Transforms } from "@populace/core";
import { Perception, Senses } from "@populace/perception";
import { Recruiting, squadMemberComponent, squadsSystem } from "./recruiting.js";
import { squadTags } from "./squad-tags.js";
import { Squads } from "./squads.js";

const squadsView: DebugView = {
  name: "squads",
  group: "tactics",
  perEntity: true,
  summary: "A line from each squad member to its leader, and the slot that it holds",
  *draw(world, _area, entities) {
    const { x, y, z } = world.use(Transforms);
    const store = world.use(Squads);
    for (const entity of entities) {
      const leader = store.leaderOf(entity);
      const text = [leader === entity && "leader", store.slot[entity]].filter(Boolean).join(", ");
      const id = world.serial[entity];
      if (leader && leader !== entity)
        yield {
          kind: "line",
          tone: "link",
          points: [x[entity], y[entity], x[leader], y[leader]],
          heights: [z[entity], z[leader]],
          entity: id,
        };
      if (text) yield { kind: "label", tone: "info", points: [x[entity], y[entity]], entity: id, text };
    }
  },
};

/** It is listed before the senses, so that a new squad shares what its members see in their first tick. */
export const squadsFeature: Feature = {
  name: "squads",
  stores: [Squads, Recruiting],
  components: [squadMemberComponent],
  tags: squadTags,
  setUp(world) {
    world.use(Perception).sharing = world.use(Squads);
  },
  systems: [squadsSystem],
  views: [squadsView],
  inspect(world, entity) {
    if (!world.use(Senses).has[entity]) return undefined;
    const squads = world.use(Squads);
    const leader = squads.leaderOf(entity);
    if (!leader) return { squad: null };
    const members = squads.membersWith(entity).map((member) => world.label(member));
    return {
      squad: { leader: members[0], members, slot: squads.slot[entity] ?? null, eluded: squads.eluded[leader] === 1 },
    };
  },
};
