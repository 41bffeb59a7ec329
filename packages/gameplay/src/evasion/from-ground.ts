import { Brains, Npc } from "@populace/behavior";
import { type Entity, Store } from "@populace/core";
import { AgentProfiles, GroundKinds } from "@populace/navigation";
import { Steering } from "@populace/steering";
import { SpotSearch } from "@populace/tactics";
import { Evading } from "./evading.js";

const LOOK_SECONDS = 0.25;
/** The longest walk to other ground that it looks for. */
const SHORE_METRES = 30;
/** Ground that does no harm can wait, and the search may well find nothing. */
const LOOKS_PER_HARMLESS_LOOK = 8;

/** Sends the NPCs that stand on ground which they keep off to the nearest that they do not. */
export class GroundEvasion extends Store {
  private readonly npc = this.writes(Npc);
  private readonly evading = this.writes(Evading);
  private readonly search = this.writes(SpotSearch);
  private readonly brains = this.reads(Brains);
  private readonly steering = this.reads(Steering);
  private readonly kinds = this.reads(GroundKinds);
  private readonly profiles = this.reads(AgentProfiles);

  run(): void {
    const { world, kinds, profiles, steering } = this;
    const look = world.tick / Math.max(1, world.ticks(LOOK_SECONDS));
    if (!kinds.hasAny || !Number.isInteger(look)) return;
    for (const entity of this.brains.members().filter((each) => profiles.isStranded(each))) {
      // One that is on its way somewhere has a path that leaves by the nearest shore.
      if (steering.has[entity] && !steering.isHolding(entity)) continue;
      const isHarmed = kinds.all[profiles.groundUnder(entity)].damage > 0;
      if (isHarmed || (look + world.serial[entity]) % LOOKS_PER_HARMLESS_LOOK === 0) this.flee(entity);
    }
  }

  private flee(entity: Entity): void {
    if (!this.brains.has[entity]) return;
    const npc = this.npc.focus(entity);
    if (!this.evading.isAble(npc)) return;
    const shore = this.search.nearest(npc, npc.transforms.placeOf(entity), SHORE_METRES, { accepts: () => true });
    if (shore) this.evading.runTo(entity, shore, "ground");
  }
}
