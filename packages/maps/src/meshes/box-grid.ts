/** Past this many cells for each box, on average, the cells are made larger. */
const CELLS_PER_BOX = 16;

/** Finds, among boxes in the plane that never move, those that touch another. */
export class BoxGrid {
  readonly cell: number;
  private readonly left: number;
  private readonly top: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly first: Int32Array;
  private readonly entries: Int32Array;
  /** By box: the last search that found it. */
  private readonly found: Int32Array;
  private search = 0;

  /** `boxes` has the least x and y, and then the greatest, of each. */
  constructor(private readonly boxes: Float64Array) {
    const count = boxes.length / 4;
    let [left, top, right, bottom] = count > 0 ? boxes : [0, 0, 0, 0];
    for (let at = 0; at < boxes.length; at += 4) {
      left = Math.min(left, boxes[at]);
      top = Math.min(top, boxes[at + 1]);
      right = Math.max(right, boxes[at + 2]);
      bottom = Math.max(bottom, boxes[at + 3]);
    }
    let cell = Math.max(right - left, bottom - top, 1) / Math.ceil(Math.sqrt(count + 1));
    while (cellsCovered(boxes, cell) > CELLS_PER_BOX * count) cell *= 2;
    [this.left, this.top, this.cell] = [left, top, cell];
    this.columns = Math.floor((right - left) / cell) + 1;
    this.rows = Math.floor((bottom - top) / cell) + 1;
    this.found = new Int32Array(count);

    const first = new Int32Array(this.columns * this.rows + 1);
    const eachEntry = (visit: (cell: number, box: number) => void): void => {
      for (let box = count - 1, at = 4 * box; box >= 0; box--, at -= 4)
        this.eachCell(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3], (index) => visit(index, box));
    };
    eachEntry((index) => first[index]++);
    for (let index = 1; index < first.length; index++) first[index] += first[index - 1];
    const entries = new Int32Array(first[first.length - 1]);
    eachEntry((index, box) => {
      entries[--first[index]] = box;
    });
    [this.first, this.entries] = [first, entries];
  }

  /** Each once, in an order that depends on nothing but the boxes. */
  touching(left: number, top: number, right: number, bottom: number): number[] {
    const { boxes, first, entries, found } = this;
    const search = ++this.search;
    const result: number[] = [];
    this.eachCell(left, top, right, bottom, (cell) => {
      for (let entry = first[cell]; entry < first[cell + 1]; entry++) {
        const box = entries[entry];
        const at = 4 * box;
        if (found[box] === search) continue;
        found[box] = search;
        if (boxes[at] <= right && boxes[at + 1] <= bottom && boxes[at + 2] >= left && boxes[at + 3] >= top)
          result.push(box);
      }
    });
    return result;
  }

  private eachCell(left: number, top: number, right: number, bottom: number, visit: (cell: number) => void): void {
    const { cell, columns } = this;
    const firstColumn = Math.max(0, Math.floor((left - this.left) / cell));
    const lastColumn = Math.min(columns - 1, Math.floor((right - this.left) / cell));
    const lastRow = Math.min(this.rows - 1, Math.floor((bottom - this.top) / cell));
    for (let row = Math.max(0, Math.floor((top - this.top) / cell)); row <= lastRow; row++)
      for (let column = firstColumn; column <= lastColumn; column++) visit(row * columns + column);
  }
}

function cellsCovered(boxes: Float64Array, cell: number): number {
  let cells = 0;
  for (let at = 0; at < boxes.length; at += 4)
    cells += ((boxes[at + 2] - boxes[at]) / cell + 1) * ((boxes[at + 3] - boxes[at + 1]) / cell + 1);
  return cells;
}

/** The boxes of `count` shapes, each of which `cornersOf` gives as indices of vertices. */
export function boxesOf(
  vertices: ArrayLike<number>,
  count: number,
  cornersOf: (shape: number) => Iterable<number>,
): Float64Array {
  const boxes = new Float64Array(4 * count);
  for (let shape = 0, at = 0; shape < count; shape++, at += 4) {
    boxes.fill(Infinity, at, at + 2).fill(-Infinity, at + 2, at + 4);
    for (const vertex of cornersOf(shape)) {
      for (let axis = 0; axis < 2; axis++) {
        boxes[at + axis] = Math.min(boxes[at + axis], vertices[3 * vertex + axis]);
        boxes[at + 2 + axis] = Math.max(boxes[at + 2 + axis], vertices[3 * vertex + axis]);
      }
    }
  }
  return boxes;
}
