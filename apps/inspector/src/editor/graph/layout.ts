import { Graph, layout } from "@dagrejs/dagre";
import type { Size } from "../../shell/use-size.js";
import type { Box } from "./boxes.js";

const LINE_PX = 16;
const PADDING_PX = 6;
const LETTER_PX = 7.4;
const WIDEST_PX = 280;

export type Frame = Readonly<Record<"left" | "top" | "width" | "height", number>>;

type Layout = Size & { readonly frames: ReadonlyMap<Box, Frame> };

export const depthOf = ({ parent }: Box): number => (parent ? depthOf(parent) + 1 : 0);

/** From left to right, with each box's children from top to bottom in the order that they are written. */
export function layOut(boxes: readonly Box[]): Layout {
  const widths: number[] = [];
  for (const box of boxes) {
    const { caption, title, detail, reference } = box;
    const titleLetters = (title || caption).length + (reference ? 5 : 3);
    const detailLetters = 0.85 * (detail.length + (title ? caption.length + 3 : 0));
    const width = Math.ceil(Math.max(titleLetters, detailLetters) * LETTER_PX) + 28;
    widths[depthOf(box)] = Math.min(WIDEST_PX, Math.max(widths[depthOf(box)] ?? 0, width));
  }
  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 5, edgesep: 0, ranksep: 34, marginx: 16, marginy: 10 });
  for (const box of boxes) {
    const lines = box.title || box.detail ? 2 : 1;
    graph.setNode(`n${box.id}`, { width: widths[depthOf(box)], height: lines * LINE_PX + PADDING_PX });
    if (box.parent) graph.setEdge(`n${box.parent.id}`, `n${box.id}`, {});
  }
  // A tree has no crossing edges, and dagre's search for a better order would shuffle the children.
  layout(graph, { disableOptimalOrderHeuristic: true });
  const frames = boxes.map((box): [Box, Frame] => {
    const { x, y, width, height } = graph.node(`n${box.id}`);
    return [box, { left: x - width / 2, top: y - height / 2, width, height }];
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, frames: new Map(frames) };
}

/** The SVG path from a box's parent to the box. */
export function edgeTo(box: Box, frames: Layout["frames"]): string {
  const [from, to] = [box.parent ?? box, box].map((end) => frames.get(end) as Frame);
  const [x1, y1, x2, y2] = [from.left + from.width, from.top + from.height / 2, to.left, to.top + to.height / 2];
  const middle = (x1 + x2) / 2;
  const bend = Math.max(-6, Math.min(6, (y2 - y1) / 2));
  const round = Math.abs(bend);
  return `M${x1} ${y1}H${middle - round}q${round} 0 ${round} ${bend}V${y2 - bend}q0 ${bend} ${round} ${bend}H${x2}`;
}
