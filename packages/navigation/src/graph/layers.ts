import type { AgentProfile } from "../barrier.js";
import type { Grid, TileBox } from "../grid/grid.js";
import { FLIES, type GroundView } from "../grounds/ground-kind.js";
import type { Graph, LayerSpec } from "./graph.js";
import { createLayer, isSameSpec, repairLayer } from "./layer.js";
import { Regions } from "./regions.js";

/** Keeps `graph.layers`, and their regions: for each grid, one for each size of body and view of the ground that is in use. */
export class Layers {
  /** By number. */
  private specs: LayerSpec[] = [];
  /** By grid, then by number. */
  private readonly regions: Regions[][] = [];

  /** A layer counts its repairs on from those of all that it replaces, so that no thread takes its copy of one for the new one. */
  private repairsSoFar = 0;

  constructor(private readonly graph: Graph) {}

  /** The number of a layer. If it is new, `build` must follow. */
  numberOf(size: number, { closed, weighted, avoided }: GroundView): number {
    const spec = { size, closed, weighted, flies: avoided === FLIES };
    const known = this.specs.findIndex((other) => isSameSpec(other, spec));
    return known >= 0 ? known : this.specs.push(spec) - 1;
  }

  /** Makes the layers that any grid lacks. */
  build(): void {
    const { graph } = this;
    for (const grid of graph.grids) {
      if (!grid) continue;
      const layers = graph.layers[grid.index];
      this.regions[grid.index] ??= [];
      for (const spec of this.specs.slice(layers.length)) {
        const layer = createLayer(graph, grid, spec);
        layer.repairs[0] = this.repairsSoFar + 1;
        layers.push(layer);
        this.regions[grid.index].push(new Regions(graph, layer));
      }
    }
  }

  dropGrid(index: number): void {
    this.graph.layers[index] = [];
    this.regions[index] = [];
  }

  /** Forgets them all, and their numbers. */
  clear(): void {
    this.specs = [];
    for (const { repairs } of this.graph.layers.flat()) this.repairsSoFar = Math.max(this.repairsSoFar, repairs[0]);
    for (let index = 0; index < this.graph.layers.length; index++) this.dropGrid(index);
  }

  repair(grid: Grid, changed: TileBox): void {
    this.graph.layers[grid.index].forEach((layer, number) => {
      this.regions[grid.index][number].repair(repairLayer(this.graph, layer, changed));
    });
  }

  /** By grid. */
  regionsOf({ layer }: AgentProfile): (Regions | undefined)[] {
    return Array.from(this.graph.grids, (_, index) => this.regions[index]?.[layer]);
  }
}
