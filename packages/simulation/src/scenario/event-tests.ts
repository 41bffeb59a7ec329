import type { Expectation, FieldTest } from "@populace/content";
import type { WorldEvent } from "@populace/core";
import type { Simulation } from "../simulation.js";
import { passesAll } from "./entity-tests.js";
import { matches, namesIn, shown } from "./wanted.js";

const COMMON_FIELDS = ["tick", "type", "entity", "name"];

/** Judges events. It remembers everyone who has been in the world, because an event can outlast its entity. */
export class EventTests {
  private readonly roll = new Map<number | null, { name: string | undefined; proto: string }>();
  private newest = 0;

  constructor(private readonly simulation: Simulation) {}

  noteArrivals(): void {
    const { world } = this.simulation;
    const entities = world.entities();
    for (let index = entities.length - 1; index >= 0 && world.serial[entities[index]] > this.newest; index--) {
      const entity = entities[index];
      this.roll.set(world.serial[entity], { name: world.names[entity], proto: world.prototypes[entity] });
    }
    this.newest = Math.max(this.newest, world.serial[entities.at(-1) ?? 0]);
  }

  /** Whether it is of the step's type, and happened to the step's subject. */
  concerns({ entity, proto, event: wanted }: Expectation, event: WorldEvent): boolean {
    if (event.type !== wanted?.type) return false;
    if (entity) return entity.name === event.name || entity.name.replace(/^#/, "") === String(event.entity ?? "");
    return !proto || this.roll.get(event.entity)?.proto === proto.name;
  }

  fits(step: Expectation, event: WorldEvent): boolean {
    if (!step.event?.fields.every((test) => matches(test.wanted, this.valueOf(event, test)))) return false;
    if (step.tests.length === 0) return true;
    const entity = this.simulation.world.find(String(event.entity ?? 0));
    return entity !== 0 && passesAll(this.simulation, step.tests, entity);
  }

  describe(event: WorldEvent): string {
    const fields = Object.entries(event)
      .filter(([field]) => !COMMON_FIELDS.includes(field))
      .map(([field, value]) => `${field} ${shown(this.holdsEntity(event, field) ? this.nameOf(value) : value)}`);
    const whom = event.entity === null ? "" : ` for ${this.labelOf(event)}`;
    return `${event.type}${whom} at tick ${event.tick}${fields.length > 0 ? `, with ${fields.join(", ")}` : ""}`;
  }

  describeFault(event: WorldEvent): string {
    return `${this.labelOf(event)} ${event.message}`;
  }

  private labelOf({ entity, name }: WorldEvent): string {
    return name ?? `${this.roll.get(entity)?.proto} ${entity}`;
  }

  private valueOf(event: WorldEvent, { field, wanted }: FieldTest): unknown {
    return this.holdsEntity(event, field) && namesIn(wanted).length > 0 ? this.nameOf(event[field]) : event[field];
  }

  private holdsEntity({ type }: WorldEvent, field: string): boolean {
    return this.simulation.world.events.entityFieldsOf(type).includes(field);
  }

  private nameOf(id: WorldEvent[string]): unknown {
    return (typeof id === "number" ? this.roll.get(id)?.name : undefined) ?? id;
  }
}
