import { defineCommand, field } from "@populace/content";
import {
  Arguments,
  type Command,
  CommandError,
  type CommandResult,
  type DebugView,
  type Entity,
  LOUD_RATE,
  Overlaps,
  pointText,
  type Shape,
  Transforms,
  table,
  type World,
} from "@populace/core";
import { Rooms, Surfaces } from "@populace/navigation";
import { markedEvent } from "../events.js";
import { Beliefs } from "./beliefs.js";
import { Claims } from "./claims.js";
import type { Fact } from "./facts.js";
import { Reports } from "./reports.js";
import { Leaders, TeamMembers, Teams } from "./teams.js";

const MARKER_SECONDS = 30;
/** A mark this near to another takes its place, and if it also comes this soon after, only renews it. */
const SAME_MARKER_METRES = 1;
const HELD_MARKER_SECONDS = 1;
const MAX_MARKERS = 8;
const MAX_LISTED = 200;
const ID = /^#?\d+$/;

function member(world: World, entity: Entity): Entity {
  if (!world.use(TeamMembers).has[entity]) throw new CommandError(`${world.label(entity)} has no TeamMember component`);
  return entity;
}

function labelOf(world: World, { subject, proto, id }: Fact): string {
  return world.resolve(subject) ? world.label(world.resolve(subject)) : `${proto} ${id}`;
}

const mark = defineCommand({
  name: "mark",
  summary: `Marks a place, or an enemy that the team knows of, for ${MARKER_SECONDS} s. The team's NPCs weigh it, and may decline`,
  fields: { "x|enemy": field.text(), y: field.number({ optional: true }), z: field.height() },
  role: "player",
  rateLimit: LOUD_RATE,
  whileDown: true,
  forPlayer({ words }, visibility) {
    // By name it can be only one in sight, or marking would show whether that one still exists.
    if (words.length === 2 && !ID.test(words[1])) visibility.find(words[1]);
    return words;
  },
  run({ "x|enemy": word, y: givenY, z: givenZ }, { world }, { eid: entity }) {
    const leader = member(world, entity);
    if (!world.use(Leaders).has[leader]) throw new CommandError(`${world.label(leader)} leads no team`);
    const team = world.use(Teams).of(leader);
    const id = ID.test(word) ? Number(word.replace("#", "")) : world.serial[world.find(word)];
    const enemy = givenY === undefined ? team.about(id) : undefined;
    if (givenY === undefined && enemy?.kind !== "Enemy")
      throw new CommandError(`the team knows of no enemy called ${word}`);
    if (!enemy && !Arguments.isNumber(word)) throw new CommandError(`X must be a number, not "${word}"`);
    const place =
      enemy ??
      world.use(Surfaces).locate(Number(word), givenY as number, givenZ, world.use(Transforms).surface[leader]);
    const { surface, x, y, z } = place;
    if (!enemy && !world.use(Rooms).at(place)) throw new CommandError(`${pointText(x, y, givenZ)} is in no room`);
    const until = world.tick + world.ticks(MARKER_SECONDS);
    const same = team.markers.find((old) =>
      enemy ? old.enemy === enemy.id : !old.enemy && world.use(Overlaps).distance(old, place) < SAME_MARKER_METRES,
    );
    // A mark that is repeated keeps its first time, or its room would count as unvisited for as long as the key was held down.
    const isHeld = same !== undefined && until - same.until <= world.ticks(HELD_MARKER_SECONDS);
    const marker = { surface, x, y, z, enemy: enemy?.id ?? 0, since: isHeld ? same.since : world.tick, until };
    team.markers = [...team.markers.filter((old) => old !== same).slice(1 - MAX_MARKERS), marker];
    const data = { x, y, ...world.use(Overlaps).heightField(z), target: enemy?.id ?? null };
    world.events.emit(markedEvent, leader, data);
    return {
      text: `marked ${enemy ? word : pointText(x, y, givenZ)}`,
      data,
    };
  },
});

const tell = defineCommand({
  name: "tell",
  summary: "Lets an entity's team know a room as it is now: its loot, vendors, enemies and locks",
  fields: { entity: field.eid(), x: field.number(), y: field.number(), z: field.height() },
  run({ entity, x, y, z }, { world }) {
    member(world, entity);
    const [rooms, transforms, team] = [world.use(Rooms), world.use(Transforms), world.use(Teams).of(entity)];
    const room = rooms.at(world.use(Surfaces).locate(x, y, z, transforms.surface[entity]));
    if (!room) throw new CommandError(`${pointText(x, y, z)} is in no room`);
    const isIn = (other: Entity): boolean => rooms.at(transforms.placeOf(other)) === room;
    const present = [...Array.from(transforms.members()).filter(isIn), ...room.exits.flatMap(({ door }) => door || [])];
    for (const fact of world.use(Beliefs).factsIn(room, team.things)) team.erase(fact.id);
    for (const other of present) world.use(Reports).anything(entity, other, false);
    team.noteOn(room.key).visitedAt = Math.max(1, world.tick);
    const facts = new Set(present.filter((other) => team.about(world.serial[other]))).size;
    return { text: `the team knows of ${facts} things there`, data: { team: team.name, facts } };
  },
});

function listBeliefs(world: World, entity: Entity, nameOf: (fact: Fact) => string): CommandResult {
  const team = world.use(Teams).of(entity);
  const beliefs = world.use(Beliefs);
  const all = team.facts();
  const facts = all.slice(0, MAX_LISTED).map((fact) => ({
    id: fact.id,
    kind: fact.kind,
    label: nameOf(fact),
    at: world.use(Overlaps).tupleOf(fact),
    age: beliefs.age(fact),
    confidence: beliefs.confidence(fact),
    reporter: fact.reporter,
    holder: fact.holder || null,
    claimedBy: world
      .use(Claims)
      .holdersOf(fact.id)
      .filter((holder) => world.use(Teams).of(holder) === team)
      .map((holder) => world.label(holder)),
  }));
  const rows = facts.map(({ kind, label, at, age, confidence, claimedBy }) => [
    kind,
    label,
    `(${at.map((each) => each?.toFixed(1)).join(", ")})`,
    `${age.toFixed(1)} s ago`,
    confidence.toFixed(2),
    claimedBy.length > 0 ? `claimed by ${[...new Set(claimedBy)].join(", ")}` : "",
  ]);
  const more = all.length - facts.length;
  const heading = `The team "${team.name}" has been in ${team.rooms.size} rooms, and holds ${all.length} facts.`;
  return {
    text: [heading, table(rows), more > 0 ? `… and ${more} more` : ""].filter(Boolean).join("\n"),
    data: {
      team: team.name,
      rooms: team.rooms.size,
      facts,
      more,
      markers: team.markers.map(({ surface: _, ...marker }) => marker),
    },
  };
}

const knowledge = defineCommand({
  name: "knowledge",
  summary: "Lists what an entity's team believes, and who has claimed what",
  fields: { entity: field.eid() },
  readOnly: true,
  forPlayer({ words }, visibility) {
    const { world } = visibility;
    const entity = visibility.find(words[0]);
    if (!visibility.isAlly(entity)) throw new CommandError(`${world.label(entity)} is not of your team`);
    // A name would show that its bearer still exists.
    return listBeliefs(world, member(world, entity), ({ proto, id }) => `${proto} ${id}`);
  },
  run: ({ entity }, { world }) => listBeliefs(world, member(world, entity), (fact) => labelOf(world, fact)),
});

export const knowledgeCommands: readonly Command[] = [mark, tell, knowledge];

export const knowledgeView: DebugView = {
  name: "knowledge",
  group: "tactics",
  perEntity: true,
  summary: "What each team believes, and its leader's markers",
  *draw(world, [left, top, width, height], entities): Iterable<Shape> {
    const members = entities.filter((entity) => world.use(TeamMembers).has[entity]);
    for (const team of new Set(members.map((entity) => world.use(Teams).of(entity)))) {
      for (const { x, y, z } of team.markers)
        yield { kind: "label", tone: "chosen", points: [x, y], heights: [z], text: `${team.name}: marker` };
      for (const fact of team.facts()) {
        const { x, y, z, kind, holder } = fact;
        if (holder || x < left || y < top || x > left + width || y > top + height) continue;
        const tone = kind === "Enemy" ? "danger" : kind === "Door" ? "blocked" : "interest";
        const text = `${team.name}: ${kind === "Door" ? "locked" : fact.proto}`;
        yield { kind: "label", tone, points: [x, y], heights: [z], text, value: world.use(Beliefs).confidence(fact) };
      }
    }
  },
};
