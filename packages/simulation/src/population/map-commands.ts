import { defineCommand, field } from "@populace/content";
import { type Command, CommandError, NO_ENTITY, type World } from "@populace/core";
import { Navigation, type Portal, TileGrids } from "@populace/navigation";
import { dockedEvent, undockedEvent } from "../events.js";
import { type Exit, Exits } from "../migration/exits.js";
import { linkCommands } from "./link-commands.js";
import { regionCommands } from "./regions.js";
import { Tiles } from "./tiles.js";

const tile = defineCommand({
  name: "tile",
  summary: "Changes the tile that holds a point: # . ~ + L w t _, or a character of its grid's legend",
  fields: { x: field.number(), y: field.number(), z: field.height(), char: field.text() },
  run({ x, y, z, char: character }, { world }) {
    const place = world.use(TileGrids).locateTile(x, y, z);
    const grid = world.use(Tiles).lay(place, character);
    const at = grid.tileUnder(place);
    return {
      text: `tile (${at.join(", ")}) of ${grid.id} is now ${character}`,
      data: { grid: grid.id, tile: at, character },
    };
  },
});

function portalsOf(world: World): (Portal | Exit)[] {
  return [...world.use(Navigation).graph.portals, ...world.use(Exits).all];
}

function docking(name: string, docked: boolean, summary: string): Command {
  return defineCommand({
    name,
    summary,
    fields: { portal: field.text() },
    completions: (world) => ({ PORTAL: portalsOf(world).map(({ id }) => id) }),
    run({ portal: id }, { world }) {
      const portal = CommandError.need("portal", id, portalsOf(world));
      const changes = portal.docked !== docked;
      if (changes) {
        if ("world" in portal) world.use(Exits).setDocked(id, docked);
        else world.use(Navigation).setDocked(portal, docked);
        world.events.emit(docked ? dockedEvent : undockedEvent, NO_ENTITY, { portal: id });
      }
      return { text: `${id} is ${changes ? "now" : "already"} ${name}ed`, data: { portal: id, docked } };
    },
  });
}

export const mapCommands: readonly Command[] = [
  tile,
  docking("undock", false, "Breaks a portal, or closes a link"),
  docking("dock", true, "Joins a portal again, or opens a link"),
  ...linkCommands,
  ...regionCommands,
];
