import { Blackboards, formulaTags, Keys, Npc } from "@populace/behavior";
import { defineComponent, type Feature } from "@populace/content";
import type { Entity, World } from "@populace/core";
import { defineSystem } from "@populace/core";
import { z } from "zod";
import { Beliefs } from "./beliefs.js";
import { Claims } from "./claims.js";
import { knowledgeCommands, knowledgeView } from "./commands.js";
import { coverTags } from "./cover-tags.js";
import { enemyTags } from "./enemy-tags.js";
import { Exposure } from "./exposure.js";
import { findTarget } from "./find-target.js";
import { placeTags } from "./place-tags.js";
import { findRetreat } from "./retreat.js";
import { Routes } from "./routes.js";
import { Scouting } from "./scouting.js";
import { Leaders, TeamMembers, Teams } from "./teams.js";
import { Journeys } from "./travel.js";

function enlist(world: World, entity: Entity, { team, leader }: { team?: string; leader: boolean }): void {
  world.use(TeamMembers).add(entity);
  if (team !== undefined) world.use(Blackboards).write(entity, Keys.Team, team);
  if (leader) world.use(Leaders).add(entity);
  else world.use(Leaders).remove(entity);
}

const teamMember = defineComponent({
  name: "TeamMember",
  summary: "Tells its team of the enemies, loot, vendors and locks that it comes on, and knows whatever they do.",
  implies: ["Senses"],
  fields: {
    team: z.string().optional().describe("Stored as the key `Team`. Without it, the team is its first faction."),
    leader: z.boolean().default(false).describe("It may `mark`, and the team likes to stay near it."),
  },
  add: enlist,
  update: enlist,
});

export const knowledgeFeature: Feature = {
  name: "knowledge",
  stores: [Teams, TeamMembers, Leaders, Claims, Routes, Exposure, Scouting, Journeys],
  components: [teamMember],
  tags: [...formulaTags, ...placeTags, ...enemyTags, ...coverTags, findRetreat, findTarget],
  systems: [
    defineSystem({
      name: "scout",
      phase: "senses",
      writes: { scouting: Scouting },
      update: ({ scouting }) => scouting.run(),
    }),
  ],
  commands: knowledgeCommands,
  views: [knowledgeView],
  setUp(world) {
    // A member's is stored, as its team's knowledge changes.
    world.use(Npc).blackboard.compute(Keys.Threat, (entity) => {
      const threat = world.use(TeamMembers).has[entity] ? undefined : world.use(Beliefs).threatsTo(entity).at(0);
      return threat && { entity: threat.subject };
    });
  },
  inspect(world, entity) {
    if (!world.use(TeamMembers).has[entity]) return undefined;
    const { name, enemies, things, vendors, doors, rooms } = world.use(Teams).of(entity);
    const [known, locks] = [things.all.length, doors.all.length];
    return {
      team: { name, enemies: enemies.all.length, things: known, vendors: vendors.all.length, locks, rooms: rooms.size },
    };
  },
};
