import { Blackboards, formulaTags, Keys, Npc } from "@populace/behavior";
import { defineComponent, type Feature } from "@populace/content";
import type { Entity, StoresOf, World } from "@populace/core";
import { z } from "zod";
import { Beliefs } from "./beliefs.js";
import { Claims } from "./claims.js";
import { knowledgeCommands, knowledgeView } from "./commands.js";
import { Exposure } from "./exposure.js";
import { Reports } from "./reports.js";
import { Routes } from "./routes.js";
import { Scouting, scoutSystem } from "./scouting.js";
import { coverTags } from "./tags/cover.js";
import { enemyTags } from "./tags/enemies.js";
import { findTarget } from "./tags/find-target.js";
import { placeTags } from "./tags/places.js";
import { findRetreat } from "./tags/retreat.js";
import { Journeys } from "./tags/travel.js";
import { Leaders, TeamMembers, Teams } from "./teams.js";

const uses = { members: TeamMembers, leaders: Leaders, blackboards: Blackboards };

function enlist(_: World, entity: Entity, given: { team?: string; leader: boolean } & StoresOf<typeof uses>): void {
  given.members.add(entity);
  if (given.team !== undefined) given.blackboards.write(entity, Keys.Team, given.team);
  given.leaders[given.leader ? "add" : "remove"](entity);
}

const teamMember = defineComponent({
  name: "TeamMember",
  summary: "Tells its team of the enemies, loot, vendors and locks that it comes on, and knows whatever they do.",
  implies: ["Senses"],
  fields: {
    team: z.string().optional().describe("Stored as the key `Team`. Without it, the team is its first faction."),
    leader: z.boolean().default(false).describe("It may `mark`, and the team likes to stay near it."),
  },
  uses,
  add: enlist,
  update: enlist,
});

export const knowledgeFeature: Feature = {
  name: "knowledge",
  stores: [Teams, TeamMembers, Leaders, Claims, Reports, Beliefs, Routes, Exposure, Scouting, Journeys],
  components: [teamMember],
  tags: [...formulaTags, ...placeTags, ...enemyTags, ...coverTags, findRetreat, findTarget],
  systems: [scoutSystem],
  commands: knowledgeCommands,
  views: [knowledgeView],
  setUp(world) {
    const [members, beliefs] = [world.use(TeamMembers), world.use(Beliefs)];
    // A team member's `Threat` is stored as its team's knowledge changes. Anyone else's is worked out when it is read.
    world.use(Npc).blackboard.compute(Keys.Threat, (entity) => {
      const threat = members.has[entity] ? undefined : beliefs.threatsTo(entity).at(0);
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
