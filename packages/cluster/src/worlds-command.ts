import { type Command, table } from "@populace/core";
import { defineCommand } from "@populace/toolkit";
import type { NodeListing, RoomListing } from "./redis/directory.js";

/** The cluster as this node last saw it. */
export interface Overview {
  readonly nodes: readonly NodeListing[];
  readonly rooms: ReadonlyMap<string, RoomListing>;
  /** By `performance.now`. */
  readonly takenAt: number;
}

const WAITING = { url: null, state: "waiting", tick: 0, npcs: 0, clients: 0, load: 0, unsaved: 0, epoch: 0 };

const percent = (load: number): string => `${Math.round(load * 100)}%`;

export function worldsCommand(names: readonly string[], node: { overview: Overview; isRedisUp(): boolean }): Command {
  return defineCommand({
    name: "worlds",
    summary: "Lists the cluster's worlds and nodes, with their NPCs and load",
    readOnly: true,
    run() {
      const { nodes: listed, rooms, takenAt } = node.overview;
      const worlds = [...new Set([...names, ...rooms.keys()])].map((name) => {
        const { url, state, tick, npcs, clients, load, unsaved, epoch } = rooms.get(name) ?? WAITING;
        return { name, node: url, state, tick, npcs, clients, load, unsaved, epoch };
      });
      const nodes = listed
        .map(({ url, isLeaving }) => {
          const own = worlds.filter(({ node }) => node === url);
          const total = (field: "npcs" | "load"): number => own.reduce((sum, world) => sum + world[field], 0);
          return { url, leaving: isLeaving, worlds: own.length, npcs: total("npcs"), load: +total("load").toFixed(4) };
        })
        .sort((a, b) => (a.url < b.url ? -1 : 1));
      const age = Math.round(performance.now() - takenAt) / 1000;
      const parts = [
        table([
          ["world", "node", "state", "tick", "NPCs", "clients", "load", "unsaved"],
          ...worlds.map(({ name, node, state, tick, npcs, clients, load, unsaved }) =>
            [name, node ?? "-", state, tick, npcs, clients, percent(load), `${unsaved.toFixed(1)} s`].map(String),
          ),
        ]),
        table([
          ["node", "worlds", "NPCs", "load"],
          ...nodes.map(({ url, leaving, worlds: count, npcs, load }) =>
            [leaving ? `${url} (leaving)` : url, count, npcs, percent(load)].map(String),
          ),
        ]),
        ...(node.isRedisUp() ? [] : [`Redis is away: this is from ${age.toFixed(0)} s ago.`]),
      ];
      return { text: parts.join("\n\n"), data: { worlds, nodes, age } };
    },
  });
}
