import type { FloorPlan, Point } from "../harness/floor-plan.js";

/**
 * The length of the shortest walk between two tiles by straight and diagonal steps, over floor and through doors, never
 * cutting a corner. It shares no code with the search.
 */
export function shortestWalk({ rows, width, height }: FloorPlan, from: Point, to: Point): number {
  const stride = width + 2;
  const cellOf = (x: number, y: number): number => (Math.floor(y) + 1) * stride + Math.floor(x) + 1;
  const tiles = Buffer.from(["#".repeat(width), ...rows, "#".repeat(width)].map((row) => `#${row}#`).join(""));
  const [floor, door] = Buffer.from(".+");
  const walked = new Float64Array(stride * (height + 2)).fill(Infinity);
  const goal = cellOf(...to);
  walked[cellOf(...from)] = 0;
  for (let wave = [cellOf(...from)]; wave.length > 0; ) {
    const next: number[] = [];
    for (const cell of wave) {
      for (let way = 0; way < 9; way++) {
        const across = (way % 3) - 1;
        const down = (((way / 3) | 0) - 1) * stride;
        const beside = cell + across + down;
        const length = walked[cell] + (across && down ? Math.SQRT2 : 1);
        if (length >= Math.min(walked[beside], walked[goal]) - 1e-9) continue;
        const isFloor = tiles[beside] === floor;
        const isOpen =
          across && down
            ? isFloor && tiles[cell] === floor && tiles[cell + across] === floor && tiles[cell + down] === floor
            : isFloor || tiles[beside] === door;
        if (!isOpen) continue;
        walked[beside] = length;
        next.push(beside);
      }
    }
    wave = next;
  }
  return walked[goal];
}
