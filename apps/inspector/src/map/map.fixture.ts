import { expect } from "vitest";
import { eventually } from "../page.fixture.js";

/** The map of a page, as a user sees and points at it. */
export function mapOf(page) {
  const surface = page.getByRole("application", { name: "World map" });
  const readout = async () => {
    // It is written again several times a second.
    await page.waitForTimeout(350);
    return (await page.locator(".map-readout").textContent()).match(/-?[\d.]+/g).map(Number);
  };
  let camera = null;
  const pixelOf = (x, y) => [
    camera.box.width / 2 + (x - camera.x) * camera.scale,
    camera.box.height / 2 + (y - camera.y) * camera.scale,
  ];
  const onPage = (x, y) => pixelOf(x, y).map((value, axis) => value + camera.box[axis ? "y" : "x"]);
  /** How many pixels of a layer are inked, and a hash of them: all over, or in a square round a point of the world. */
  const ink = (layer, at, metres = 1) =>
    page.locator(`canvas[data-layer=${layer}]`).evaluate(
      (canvas, box) => {
        const { data } = canvas.getContext("2d").getImageData(...(box ?? [0, 0, canvas.width, canvas.height]));
        let [count, hash] = [0, 0];
        for (const pixel of new Uint32Array(data.buffer))
          if (pixel) [count, hash] = [count + 1, (Math.imul(hash, 31) + pixel) | 0];
        return { count, hash };
      },
      at && [...pixelOf(at[0] - metres / 2, at[1] - metres / 2), metres * camera.scale, metres * camera.scale],
    );
  return {
    surface,
    ink,
    /** Reads where the camera is. The other methods go by the last reading. */
    async locate() {
      await page.mouse.move(0, 0);
      const numbers = await readout();
      const [x, y, scale] = [numbers[0], numbers[1], numbers.at(-1)];
      camera = { x, y, scale, box: await surface.boundingBox() };
      return camera;
    },
    click: (x, y) => page.mouse.click(...onPage(x, y)),
    async drag(from, to) {
      await page.mouse.move(...onPage(...from));
      await page.mouse.down();
      await page.mouse.move(...onPage(...to));
      await page.mouse.up();
    },
    async expectChange(layer, at, deed) {
      const before = await ink(layer, at);
      await deed();
      await eventually(async () => expect(await ink(layer, at)).not.toEqual(before));
    },
  };
}
