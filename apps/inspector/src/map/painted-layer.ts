import { Layer } from "konva/lib/Layer";
import { Shape } from "konva/lib/Shape";

/** A layer whose many things are one shape, as a node for each would cost more than drawing it. */
export function paintedLayer(name: string, paint: (pen: CanvasRenderingContext2D) => void): Layer {
  const layer = new Layer({ listening: false });
  const canvas = layer.getNativeCanvasElement();
  canvas.dataset.layer = name;
  return layer.add(new Shape({ sceneFunc: () => paint(canvas.getContext("2d") as CanvasRenderingContext2D) }));
}
