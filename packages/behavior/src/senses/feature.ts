import type { Feature } from "@populace/content";
import { recruit, squadMemberComponent } from "../squads/recruiting.js";
import { squadTags } from "../squads/squad-tags.js";
import { Squads } from "../squads/squads.js";
import { Perception } from "./perception.js";
import { senseTags } from "./sense-tags.js";
import { Senses, sensesComponent } from "./senses.js";
import { signalNames } from "./signals.js";
import { Emitters, emitSounds, emitterComponent, soundCommand } from "./sound-sources.js";
import { senseViews } from "./views.js";

export const sensesFeature: Feature = {
  name: "senses",
  stores: [Senses, Squads, Emitters, Perception],
  components: [sensesComponent, squadMemberComponent, emitterComponent],
  tags: [...senseTags, ...squadTags],
  systems: [
    {
      name: "perceive",
      phase: "senses",
      run(world) {
        emitSounds(world);
        world.use(Squads).muster();
        recruit(world);
        world.use(Perception).run();
      },
    },
  ],
  commands: [soundCommand],
  views: senseViews,
  inspect(world, entity) {
    const senses = world.use(Senses);
    const squads = world.use(Squads);
    if (!senses.has[entity]) return undefined;
    const leader = squads.leaderOf(entity);
    const members = squads.membersWith(entity).map((member) => world.label(member));
    const squad = leader
      ? { leader: members[0], members, slot: squads.slot[entity] ?? null, eluded: squads.eluded[leader] === 1 }
      : null;
    return { conditions: signalNames(senses.signals[entity]), squad };
  },
};
