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
  const view = views.find(({ name }) => name === wanted);
  if (view) return view;
  throw CommandError.unknown(
    noun,
    word,
    views.map(({ name }) => name),
  );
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
    {
      name: "npc",
      parameters: "[VIEW]…",
      summary: "Lists the debug toggles, or flips those named",
      changesWorld: false,
      role: "viewer",
      completions: () => ({ VIEW: views.map(({ name }) => name) }),
      run: ({ words }, { toggles }) =>
        flip(
          views,
          "toggle",
          words.filter((word) => word !== "pathfinding"),
          toggles,
        ),
    },
    {
      name: "pathfinding",
      aliases: ["pathfinder"],
      parameters: "[MODE]…",
      summary: "Lists the pathfinding overlays, or flips those named",
      changesWorld: false,
      role: "viewer",
      completions: () => ({ MODE: modes.map(({ name }) => name) }),
      run: ({ words }, { toggles }) => flip(modes, "pathfinding mode", words, toggles),
    },
    {
      name: "focus",
      parameters: "VIEW [ENTITY]",
      summary: "Turns a debug view on for one entity, or for all",
      changesWorld: false,
      role: "viewer",
      run(args, { world, toggles }) {
        const { name, perEntity } = viewCalled(views, "toggle", args.words[0]);
        const entity = args.words.length > 1 ? args.entity(1) : undefined;
        if (entity && !perEntity)
          throw new CommandError(`${name} is not drawn for each entity, so it cannot be limited to one`);
        const focus = entity ? world.serial[entity] : 0;
        toggles.set(name, focus);
        return { text: `${name} is on for ${entity ? world.label(entity) : "all"}`, data: { view: name, focus } };
      },
    },
  ];
}
