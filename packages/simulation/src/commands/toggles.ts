import { defineCommand, field } from "@populace/content";
import { type Command, CommandError, type CommandResult, type DebugView, table } from "@populace/core";
import type { Simulation } from "../simulation.js";

/** Other names by which the views are known. */
const SYNONYMS = new Map([
  ["polygons", "polys"],
  ["neighbours", "neighbors"],
  ["polyneighbors", "neighbors"],
  ["routecosts", "costs"],
  ["thonk", "showhtn"],
]);

function viewCalled(views: readonly DebugView[], noun: string, word: string): DebugView {
  const wanted = SYNONYMS.get(word.toLowerCase()) ?? word.toLowerCase();
  return views.find(({ name }) => name === wanted) ?? CommandError.need(noun, word, views);
}

/** Flips the named views, all or none, and lists their state; with none named, it lists every view. */
function flip(
  views: readonly DebugView[],
  noun: string,
  words: readonly string[],
  toggles: Map<string, number>,
): CommandResult {
  const named = words.map((word) => viewCalled(views, noun, word));
  for (const { name } of named) if (!toggles.delete(name)) toggles.set(name, 0);
  const rows = (named.length > 0 ? named : views).map(({ name, summary }) => [
    name,
    toggles.has(name) ? "on" : "off",
    summary,
  ]);
  return {
    text: table(rows),
    data: {
      toggles: Object.fromEntries(views.map(({ name }) => [name, toggles.has(name)])),
      views: views.map(({ name, group = null, summary, perEntity = false }) => ({ name, group, summary, perEntity })),
    },
  };
}

/** The commands that turn debug views on and off, for the caller alone. */
export function toggleCommands({ views }: Simulation): Command[] {
  const modes = views.filter(({ group }) => group === "pathfinding");
  return [
    defineCommand({
      name: "npc",
      summary: "Lists the debug toggles, or flips those named",
      fields: { view: field.words({ optional: true }) },
      readOnly: true,
      completions: () => ({ VIEW: views.map(({ name }) => name) }),
      run({ view }, _, { toggles }) {
        const named = view.filter((word) => word !== "pathfinding");
        return flip(views, "toggle", named, toggles);
      },
    }),
    defineCommand({
      name: "pathfinding",
      aliases: ["pathfinder"],
      summary: "Lists the pathfinding overlays, or flips those named",
      fields: { mode: field.words({ optional: true }) },
      readOnly: true,
      completions: () => ({ MODE: modes.map(({ name }) => name) }),
      run: ({ mode }, _, { toggles }) => flip(modes, "pathfinding mode", mode, toggles),
    }),
    defineCommand({
      name: "focus",
      summary: "Turns a debug view on for one entity, or for all",
      fields: { view: field.text(), entity: field.eid({ optional: true }) },
      readOnly: true,
      run({ view, entity }, { world }, { toggles }) {
        const { name, perEntity } = viewCalled(views, "toggle", view);
        if (entity && !perEntity)
          throw new CommandError(`${name} is not drawn for each entity, so it cannot be limited to one`);
        const focus = entity ? world.serial[entity] : 0;
        toggles.set(name, focus);
        return { text: `${name} is on for ${entity ? world.label(entity) : "all"}`, data: { view: name, focus } };
      },
    }),
  ];
}
