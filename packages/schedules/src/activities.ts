import { Brains, type Npc, perform, TaskRunner } from "@populace/behavior";
import { defineComponent, reference } from "@populace/content";
import { asIs, Component, type Entity } from "@populace/core";
import { Motion } from "@populace/steering";
import { ScheduleBrain } from "./schedule-brain.js";
import { type Activity, type Archetype, ScheduleTable } from "./schedule-table.js";

/** Keeps rounding from making an event one think late. */
const SLACK_SECONDS = 1e-6;

/** For NPCs of any brain: the id of the archetype whose activities each has. */
export class ActivitySets extends Component {
  readonly savedAs = "activitySets";
  readonly archetype = this.objects("archetype", asIs<string>());
}

/** Each NPC's pose or motion. Its events come at set times, so an activity that is cut short has only some of them. */
export class Activities extends Component {
  readonly savedAs = "activities";
  private readonly motion = this.writes(Motion);
  private readonly runner = this.writes(TaskRunner);
  private readonly brains = this.reads(Brains);
  private readonly sets = this.reads(ActivitySets);
  private readonly table = this.reads(ScheduleTable);

  /** Undefined at rest. */
  readonly current = this.objects("activity", asIs<string>());
  private readonly beganAt = this.integers("beganAt");
  private readonly nextEvent = this.integers("nextEvent");
  /** An activity that has had an event and has not played to its end. Being cut short must not bring the next event sooner. */
  private readonly unfinished = this.objects("unfinished", asIs<string>());
  /** The tick at which that would have ended, before which it does not begin again. */
  private readonly dueToEndAt = this.integers("dueToEndAt");

  /** The activities that the task being called may use: its nearest schedule brain's, or else its NPC's own. */
  availableTo(entity: Entity): Archetype["activities"] | undefined {
    const brain = this.brains.nearest(entity, ScheduleBrain);
    return (brain?.archetype ?? this.table.archetypes.get(this.sets.archetype[entity] ?? ""))?.activities;
  }

  /** The activity of that name, or the one that is to be played instead of it just now. */
  find(entity: Entity, name: string): Activity | undefined {
    const activities = this.availableTo(entity);
    const other = activities?.get(name)?.instead.find(({ when }) => this.runner.allHold(when));
    return activities?.get(other?.activity ?? name);
  }

  playing(entity: Entity): Activity | undefined {
    return this.availableTo(entity)?.get(this.current[entity] ?? "");
  }

  /** Whether it is in an activity whose first event is still to come, such as a blow that has not yet fallen. */
  isWindingUp(entity: Entity): boolean {
    return !this.hasHadEvent(entity) && (this.playing(entity)?.events.length ?? 0) > 0;
  }

  /** Of the activity that it began last. */
  hasHadEvent(entity: Entity): boolean {
    return this.nextEvent[entity] > 0;
  }

  /** What a client is told to animate. */
  nameOf(entity: Entity): string | undefined {
    return this.has[entity] ? (this.current[entity] ?? "Idle") : undefined;
  }

  begin(entity: Entity, { name, speed = 0 }: Pick<Activity, "name" | "speed">): void {
    this.current[entity] = name;
    this.beganAt[entity] = Math.max(this.world.tick, name === this.unfinished[entity] ? this.dueToEndAt[entity] : 0);
    this.nextEvent[entity] = 0;
    this.motion.pace[entity] = speed;
    this.world.touch(entity);
  }

  /** Runs the events that have come due, and returns whether the activity is over. */
  advance({ eid: entity }: Npc, { name, seconds, events }: Activity): boolean {
    const { world } = this;
    const elapsed = (world.tick - this.beganAt[entity]) * world.dt + SLACK_SECONDS;
    while (this.has[entity] && events[this.nextEvent[entity]]?.at <= elapsed) {
      this.unfinished[entity] = name;
      this.dueToEndAt[entity] = this.beganAt[entity] + world.ticks(seconds);
      perform(this.runner, events[this.nextEvent[entity]++].task);
    }
    if (elapsed >= seconds && name === this.unfinished[entity]) this.unfinished[entity] = undefined;
    return elapsed >= seconds;
  }

  rest(entity: Entity): void {
    if (this.current[entity] === undefined) return;
    this.current[entity] = undefined;
    this.motion.pace[entity] = 0;
    this.world.touch(entity);
  }
}

export const activitiesComponent = defineComponent({
  name: "Activities",
  summary:
    "Gives an NPC of any brain the activities of an `archetype`. In a schedule, that schedule's archetype has the say.",
  fields: { archetype: reference("archetype") },
  uses: { sets: ActivitySets, activities: Activities },
  add(_world, entity, { archetype, sets, activities }) {
    sets.add(entity);
    sets.archetype[entity] = archetype.id;
    activities.add(entity);
  },
  update(_world, entity, { archetype, sets }) {
    sets.archetype[entity] = archetype.id;
  },
});
