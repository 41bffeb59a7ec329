import type { MapState } from "@populace/client";
import type { Camera } from "./camera.js";
import type { Figure } from "./figures.js";
import { angleOf, centreOf, drawAt, groundOf, type Tile, tileAt } from "./grids.js";
import type { Fixture } from "./legend.js";
import { INK } from "./palette.js";

const PLAIN: Fixture = { shape: [0, 0, 1, 1], door: false, opaque: false, low: true };
const OPEN = "/";
const DETAIL_SCALE = 5;

function inkOf({ door, opaque, low }: Fixture): string {
  if (low) return INK.furniture;
  if (!opaque) return INK.glass;
  return door ? INK.door : INK.wallEdge;
}

/** Whether the wall that it is set in runs down its grid, and not across. */
function runsDown({ grid, column, row }: Tile): boolean {
  const wall = (x: number, y: number): number => Number(groundOf(grid, column + x, row + y) === "#");
  return wall(0, -1) + wall(0, 1) > wall(-1, 0) + wall(1, 0);
}

/** An open door is its two leaves, drawn back to the jambs. */
function drawDoor(pen: CanvasRenderingContext2D, [x, y, width, height]: Fixture["shape"], isOpen: boolean): void {
  const leaf = isOpen ? 0.14 : 0.48;
  const [across, down] = width >= height ? [width * leaf, height] : [width, height * leaf];
  pen.fillRect(x, y, across, down);
  pen.fillRect(x + width - across, y + height - down, across, down);
}

export function drawFixture(pen: CanvasRenderingContext2D, camera: Camera, map: MapState, figure: Figure): void {
  const fixture = figure.look.fixture ?? PLAIN;
  const isOpen = figure.state.glyph === OPEN;
  const { scale } = camera;
  pen.fillStyle = pen.strokeStyle = inkOf(fixture);
  if (scale < DETAIL_SCALE) {
    if (!isOpen) pen.fillRect(camera.screenX(figure.x - 0.5), camera.screenY(figure.y - 0.5), scale, scale);
    return;
  }
  const tile = tileAt(map, figure);
  drawAt(pen, camera, tile ? centreOf(tile) : figure, tile ? angleOf(tile.grid) : 0, () => {
    const [x, y, width, height] = fixture.shape;
    pen.translate(-0.5, -0.5);
    if (fixture.door) {
      const slab: Fixture["shape"] = tile && runsDown(tile) ? [0.25, 0, 0.5, 1] : [0, 0.25, 1, 0.5];
      drawDoor(pen, width * height === 1 ? slab : fixture.shape, isOpen);
      return;
    }
    const inset = fixture.low ? 0.08 : 0.03;
    pen.lineWidth = 1 / scale;
    pen.beginPath();
    pen.rect(x + inset, y + inset, width - 2 * inset, height - 2 * inset);
    if (!fixture.low && !fixture.opaque) {
      pen.moveTo(x + 0.25 * width, y + 0.75 * height);
      pen.lineTo(x + 0.75 * width, y + 0.25 * height);
    }
    pen.stroke();
    pen.globalAlpha = fixture.low || fixture.opaque ? 0.6 : 0.2;
    pen.fill();
  });
  // A door that is not of the plain kind says so by its glyph: L for locked, A for an airlock.
  if (fixture.door && fixture.opaque && !isOpen && figure.state.glyph !== "+" && scale >= 12) {
    const [x, y] = [camera.screenX(figure.x), camera.screenY(figure.y)];
    pen.fillRect(x - 0.32 * scale, y - 0.32 * scale, 0.64 * scale, 0.64 * scale);
    pen.fillStyle = INK.ground;
    pen.fillText(figure.state.glyph, x, y + 1);
  }
}
