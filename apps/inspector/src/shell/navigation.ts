import { signal } from "@preact/signals";

// The tabs that are showing. Any panel may switch them.

export const stageTab = signal("Map");
export const drawerTab = signal("Console");
export const npcTab = signal("Blackboard");
/** A place in a prototype file that the editor has been asked to show. */
export const wantedSource = signal<{ readonly file: string; readonly line: number } | undefined>(undefined);

export function showSource(file: string, line: number): void {
  wantedSource.value = { file, line };
  stageTab.value = "Editor";
}
