import type { Mirror } from "@populace/client";
import { wants3D, whyNo3D } from "./map-state.js";
import { PlanView } from "./plan-view.js";
import type { Sprites } from "./sprites.js";
import type { View } from "./view.js";

/** Picks the view for a world. three.js is fetched when a mesh is first to be shown, and a plan stands in until it has come. */
export class ViewChoice {
  readonly plan: PlanView;

  private level: View | undefined;
  private isAsked = false;
  private isClosed = false;

  constructor(
    private readonly mirror: Mirror,
    private readonly sprites: Sprites,
  ) {
    this.plan = new PlanView(mirror, sprites);
  }

  current(): View {
    if (!this.mirror.map.meshes?.length || !wants3D.peek()) return this.plan;
    if (!this.isAsked) void this.load();
    return this.level ?? this.plan;
  }

  close(): void {
    this.isClosed = true;
    this.level?.close();
  }

  private async load(): Promise<void> {
    this.isAsked = true;
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { antialias: true });
    if (!context) {
      whyNo3D.value = "this browser has no WebGL 2, or has it turned off";
      return;
    }
    try {
      const { LevelView } = await import("./level/level-view.js");
      if (!this.isClosed) this.level = new LevelView(canvas, context, this.mirror, this.sprites);
    } catch (error) {
      whyNo3D.value = (error as Error).message;
    }
  }
}
