import { type Command, CommandError, type CommandResult, type DebugView, table } from "@populace/core";

/** Other names by which the views are known. */
const SYNONYMS = new Map([
  ["polygons", "polys"],
  ["neighbours", "neighbors"],
  ["polyneighbors", "neighbors"],
  ["routecosts", "costs"],
  ["thonk", "showhtn"],
]);

/** Flips the named views, all or none, and lists their state; with none named, it lists every view. */
function flip(
  views: readonly DebugView[],
  noun: string,
  words: readonly string[],
  toggles: Map<string, number>,
): CommandResult {
  const named = words.map((word) => {
    const wanted = SYNONYMS.get(word.toLowerCase()) ?? word.toLowerCase();
    const view = views.find(({ name }) => name === wanted);
    if (!view)
      throw CommandError.unknown(
        noun,
        word,
        views.map(({ name }) => name),
      );
    return view;
  });
  for (const { name } of named) if (!toggles.delete(name)) toggles.set(name, 0);
  const rows = (named.length > 0 ? named : views).map(({ name, summary }) => [
    name,
    toggles.has(name) ? "on" : "off",
    summary,
  ]);
  return {
    text: table(rows),
    data: { toggles: Object.fromEntries(views.map(({ name }) => [name, toggles.has(name)])) },
  };
}

/** The commands that turn debug views on and off, for the caller alone. */
export function toggleCommands(views: readonly DebugView[]): Command[] {
  const modes = views.filter(({ group }) => group === "pathfinding");
  return [
    {
      name: "npc",
      parameters: "[VIEW]…",
      summary: "Lists the debug toggles, or flips those named",
      changesWorld: false,
      role: "viewer",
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
      run: ({ words }, { toggles }) => flip(modes, "pathfinding mode", words, toggles),
    },
  ];
}
