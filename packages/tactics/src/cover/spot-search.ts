import type { Npc, Point } from "@populace/behavior";
import { Keys } from "@populace/behavior";
import { Store, type World } from "@populace/core";
import {
  type AgentProfile,
  type Grid,
  localX,
  localY,
  SOLID,
  sweepIsClear,
  Terrain,
  worldX,
  worldY,
} from "@populace/navigation";
import { STRAIGHT, WalkField } from "./walk-field.js";

const AT_SPOT_METRES = 0.2;

/** Says which spots will do. */
export interface SpotJudge {
  /** The spot is the search's `x` and `y`. */
  accepts(search: SpotSearch): boolean;
  /** True once it knows that no spot will do, which ends the search. */
  readonly hasGivenUp?: boolean;
}

/** Offers a judge the spots on an NPC's grid that it can walk to, nearest first. It changes nothing in the world. */
export class SpotSearch extends Store {
  /** Where the NPC starts from, which in a plan is where it will be by then. */
  fromX = 0.5;
  fromY = 0.5;
  /** The spot on offer. Fractions are kept in fields, since as arguments they would be boxed. */
  x = 0.5;
  y = 0.5;

  private readonly terrain = this.reads(Terrain);
  private readonly own: WalkField;
  private readonly rival: WalkField;
  private npc!: Npc;
  private grid!: Grid;
  private agentProfile!: AgentProfile;

  constructor(world: World) {
    super(world);
    this.own = new WalkField(world);
    this.rival = new WalkField(world);
  }

  /** False for an NPC that is off the map or cannot move. */
  begin(npc: Npc): boolean {
    const { blackboard, eid } = npc;
    const from = blackboard.point(Keys.OwnerCoordinates);
    const isElsewhere = from && blackboard.has(Keys.OwnerCoordinates);
    const grid = isElsewhere ? this.terrain.gridAt(from.x, from.y) : this.terrain.grids[npc.transforms.grid[eid]];
    if (!from || !grid || npc.bodies.speed[eid] === 0) return false;
    this.npc = npc;
    this.grid = grid;
    this.agentProfile = npc.agentProfiles.of(eid);
    this.fromX = from.x;
    this.fromY = from.y;
    return true;
  }

  /** Says where the rival of `isRivalNearer` starts. It is taken to get about as the NPC does. */
  raceAgainst(rival: Point): void {
    this.start(this.rival, rival.x, rival.y);
  }

  /** For a judge: whether the spot on offer is a shorter walk for the rival than for the NPC. */
  isRivalNearer(): boolean {
    return this.rival.beats(this.own.x, this.own.y, this.own.walk);
  }

  /** The nearest spot that the judge accepts, within a walk of so many metres. */
  nearest(metres: number, judge: SpotJudge): Point | undefined {
    const { own, grid } = this;
    const half = this.agentProfile.size / 2;
    const limit = Math.floor(metres * STRAIGHT);
    this.start(own, this.fromX, this.fromY);
    while (!judge.hasGivenUp && own.next(limit)) {
      this.x = worldX(grid, own.x + half, own.y + half);
      this.y = worldY(grid, own.x + half, own.y + half);
      // The graph has the last word: it trails the terrain, and knows which side of a thin door the NPC is on.
      if (judge.accepts(this) && own.isStandingRoom() && this.npc.canReach(this.x, this.y, AT_SPOT_METRES))
        return { x: this.x, y: this.y };
    }
    return undefined;
  }

  /** Whether the NPC can go straight to the spot on offer. */
  isStraightAhead(): boolean {
    const { grid, fromX, fromY, x, y, npc } = this;
    return sweepIsClear(
      grid,
      grid.live,
      SOLID,
      localX(grid, fromX, fromY),
      localY(grid, fromX, fromY),
      localX(grid, x, y),
      localY(grid, x, y),
      npc.bodies.radius[npc.eid] * 0.9,
    );
  }

  private start(field: WalkField, x: number, y: number): void {
    const { grid, agentProfile } = this;
    const corner = (agentProfile.size - 1) / 2;
    field.begin(grid, agentProfile, Math.floor(localX(grid, x, y) - corner), Math.floor(localY(grid, x, y) - corner));
  }
}
