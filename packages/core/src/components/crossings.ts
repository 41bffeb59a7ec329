import { Component } from "../ecs/component.js";
import type { Entity } from "../ecs/handle.js";
import { asIs } from "../saving/saving.js";
import { type Place, placeAt } from "../space/place.js";
import { Transforms } from "./transforms.js";

/** One body's way along a link. It outlasts any change to the link itself. The fields' names are part of the save format. */
export interface Crossing {
  /** The link's id, and its kind. */
  readonly link: string;
  readonly kind: string;
  /** The number of the end that it went in at. */
  readonly side: number;
  readonly from: Place;
  readonly to: Place;
  /** It is carried in the ticks from this one on, for so many. */
  readonly startedAt: number;
  readonly ticks: number;
  /** Set for a fall from a ladder, which leads to its foot. */
  readonly isFall?: boolean;
}

/**
 * Bodies that a link is carrying. They are on no floor: their `Transforms` follow the link, z included. They neither walk
 * nor collide, and their brains wait.
 */
export class Crossings extends Component {
  readonly savedAs = "crossings";
  readonly crossing: (Crossing | undefined)[] = this.objects("crossing", asIs<Crossing>());
  /** Where it will land: at the link's end, or beside whoever is there. */
  readonly landingSurface: Int32Array = this.integers("landingSurface");
  readonly landingX: Float64Array = this.floats("landingX");
  readonly landingY: Float64Array = this.floats("landingY");
  readonly landingZ: Float64Array = this.floats("landingZ");
  /** How far it is from the link's own line, as it steps on or off. */
  readonly asideX: Float64Array = this.floats("asideX");
  readonly asideY: Float64Array = this.floats("asideY");

  private readonly transforms = this.reads(Transforms);

  /** Where an entity stands or, if it is on a link, where it will land. Ways to it and from it go by this. */
  footingOf(entity: Entity): Place {
    if (this.has[entity] === 0) return this.transforms.placeOf(entity);
    return placeAt(this.landingSurface[entity], this.landingX[entity], this.landingY[entity], this.landingZ[entity]);
  }

  setLanding(entity: Entity, { surface, x, y, z }: Place): void {
    this.landingSurface[entity] = surface;
    this.landingX[entity] = x;
    this.landingY[entity] = y;
    this.landingZ[entity] = z;
  }
}
