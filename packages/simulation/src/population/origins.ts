import type { Literal } from "@populace/content";
import { asIs, Component, type Entity, type Place } from "@populace/core";

/** What one spawn changes about its prototype. */
export interface SpawnSettings {
  readonly name?: string;
  readonly speed?: number;
  readonly radius?: number;
  readonly facing?: number;
  readonly blackboard?: readonly { readonly key: string; readonly value: Literal }[];
}

/** Where and how each entity was spawned, for respawning it and for reloading its prototype. */
export class Origins extends Component {
  readonly savedAs = "origins";
  readonly surface: Int32Array = this.integers("surface");
  readonly x: Float64Array = this.floats("x");
  readonly y: Float64Array = this.floats("y");
  readonly z: Float64Array = this.floats("z");
  readonly options = this.objects("options", asIs<SpawnSettings>());
  /** 1 for an entity that stands for a tile character. It is part of the map, and is left out of lists. */
  readonly furniture: Uint8Array = this.bytes("furniture");

  note(
    entity: Entity,
    { surface, x, y, z }: Place,
    { name, speed, radius, facing, blackboard = [] }: SpawnSettings,
  ): void {
    this.add(entity);
    this.surface[entity] = surface;
    this.x[entity] = x;
    this.y[entity] = y;
    this.z[entity] = z;
    if ((name ?? speed ?? radius ?? facing) === undefined && blackboard.length === 0) return;
    this.options[entity] = {
      name,
      speed,
      radius,
      facing,
      blackboard: blackboard.map(({ key, value }) => ({ key, value })),
    };
  }
}
