import { type Npc, perform, TaskRunner } from "@populace/behavior";
import { asIs, Component, type Entity } from "@populace/core";
import { Motion } from "@populace/steering";
import type { Activity, Archetype } from "./schedule-table.js";

export const RESTING = "Idle";
/** So that an event at a whole number of ticks is not a think late for rounding. */
const SLACK_SECONDS = 1e-6;

/** Each NPC's pose or motion. Its effects come at set times within it, so one that is cut short has only some of them. */
export class Activities extends Component {
  readonly savedAs = "activities";
  /** Undefined at rest. */
  readonly current = this.objects("activity", asIs<string>());
  private readonly beganAt = this.integers("beganAt");
  private readonly nextEvent = this.integers("nextEvent");

  private readonly motion = this.writes(Motion);
  private readonly runner = this.reads(TaskRunner);

  /** The activity of that name, or the one that stands in for it just now. */
  find({ activities }: Archetype, name: string): Activity | undefined {
    const activity = activities.get(name);
    const other = activity?.instead.find(({ when }) => this.runner.allHold(when));
    return other ? activities.get(other.activity) : activity;
  }

  begin(entity: Entity, { name, speed = 0 }: Pick<Activity, "name" | "speed">): void {
    this.current[entity] = name;
    this.beganAt[entity] = this.world.tick;
    this.nextEvent[entity] = 0;
    this.motion.pace[entity] = speed;
    this.world.touch(entity);
  }

  /** Runs the events that have come due, and returns whether it is over. */
  advance({ eid }: Npc, { seconds, events }: Activity): boolean {
    const elapsed = (this.world.tick - this.beganAt[eid]) * this.world.dt + SLACK_SECONDS;
    while (this.has[eid] && events[this.nextEvent[eid]]?.at <= elapsed)
      perform(this.runner, events[this.nextEvent[eid]++].task);
    return elapsed >= seconds;
  }

  rest(entity: Entity): void {
    if (this.current[entity] === undefined) return;
    this.current[entity] = undefined;
    this.motion.pace[entity] = 0;
    this.world.touch(entity);
  }
}
