import { chosen, followReference, goBack, remove, shift } from "../selection.js";
import { type Box, boxes, chosenBox, fold } from "./boxes.js";
import { depthOf } from "./layout.js";

export function choose(box: Box | undefined): void {
  if (box) chosen.value = { file: box.file, path: box.path, via: box.via };
}

function focusIn(...places: string[]): void {
  const controls = places.map((place) =>
    document.querySelector<HTMLElement>(`.editor-form ${place} :is(input, select, button):enabled`),
  );
  controls.find(Boolean)?.focus();
}

export function pressInGraph(event: KeyboardEvent): void {
  const [box, all] = [chosenBox.value, boxes.value];
  if (!box || event.ctrlKey || event.metaKey) return;
  const column = all.filter((each) => depthOf(each) === depthOf(box));
  const step = (by: number): void =>
    event.altKey ? box.part && shift(box.path, by) : choose(column[column.indexOf(box) + by]);
  const actions: Record<string, () => unknown> = {
    ArrowUp: () => step(-1),
    ArrowDown: () => step(1),
    ArrowLeft: () => (box.isUnfolded ? fold(box, false) : choose(box.parent)),
    ArrowRight: () =>
      box.reference && !box.isUnfolded ? fold(box, true) : choose(all.find(({ parent }) => parent === box)),
    Home: () => choose(all[0]),
    Delete: () => remove(box.path),
    Enter: () => focusIn(".editor-sheet"),
    a: () => focusIn("header .editor-adder", ".editor-adder"),
    o: () => box.reference && followReference(box.reference),
    b: goBack,
  };
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
}
