import { WALL } from "../polygon-table.js";
import { type AgentMesh, Link } from "./agent-mesh.js";

/** The parts of a mesh within which an agent can walk, and which lead to which by links. So an unreachable goal takes no search. */
export class Islands {
  /** By polygon: its island, from 1; or 0 if the agent cannot be there. */
  private readonly island: Int32Array;
  /** By island: those that its links lead to, and all that it leads to once that has been asked. */
  private readonly exits = new Map<number, number[]>();
  private readonly reached = new Map<number, Set<number>>();

  constructor({ floors, table, penalties, links }: AgentMesh) {
    const { firstPiece, endPiece, firstEdge, endEdge, neighbours } = table;
    const island = new Int32Array(penalties.length);
    const stack: number[] = [];
    let count = 0;
    for (let floor = 0; floor < floors.count; floor++) {
      for (let first = firstPiece[floor]; first < endPiece[floor]; first++) {
        if (island[first] > 0 || penalties[first] === Infinity) continue;
        island[first] = ++count;
        for (let polygon: number | undefined = first; polygon !== undefined; polygon = stack.pop()) {
          for (let edge = firstEdge[polygon]; edge < endEdge[polygon]; edge++) {
            const next = neighbours[edge];
            if (next === WALL || island[next] > 0 || penalties[next] === Infinity) continue;
            island[next] = count;
            stack.push(next);
          }
        }
      }
    }
    this.island = island;
    for (let link = 0; link < links.length; link += Link.Fields) {
      const [from, to] = [island[links[link + Link.FromPolygon]], island[links[link + Link.ToPolygon]]];
      if (from !== to && !this.exits.get(from)?.push(to)) this.exits.set(from, [to]);
    }
  }

  of(polygon: number): number {
    return this.island[polygon];
  }

  leads(from: number, to: number): boolean {
    if (from === to || !this.exits.has(from)) return from === to;
    let reached = this.reached.get(from);
    if (!reached) {
      reached = new Set([from]);
      for (const island of reached) for (const next of this.exits.get(island) ?? []) reached.add(next);
      this.reached.set(from, reached);
    }
    return reached.has(to);
  }
}
