import type { Mirror, WorldEvent } from "@populace/client";
import { Group } from "konva/lib/Group";
import { Circle } from "konva/lib/shapes/Circle";
import { Label, Tag } from "konva/lib/shapes/Label";
import { Line } from "konva/lib/shapes/Line";
import { Text } from "konva/lib/shapes/Text";
import { selected } from "../shell/session.js";
import type { Camera, Point } from "./camera.js";
import type { Figure, Figures } from "./figures.js";
import type { Lettering } from "./lettering.js";
import { FAMILY, INK } from "./palette.js";

const MOST_EFFECTS = 120;
const BUBBLE_PX = 190;
const POINTER_PX = 6;
const LONGEST_SPEECH = 140;
/** Under this scale, words and numbers would bury the map. */
const TEXT_SCALE = 6;

interface Effect {
  readonly node: Line | Circle | Text | Group;
  readonly seconds: number;
  /** `age` goes from 0 to 1. */
  place(age: number, room: Lettering): void;
}

/** Shots, blasts, wounds and speech. They age by the world's clock, so that a pause holds them. */
export class Effects {
  readonly group: Group = new Group();

  /** By type and entity, so that one's latest words or wound take the place of the last. */
  private readonly shown = new Map<string | WorldEvent, Effect & { readonly tick: number }>();

  constructor(
    private readonly camera: Camera,
    private readonly figures: Figures,
  ) {}

  hear(event: WorldEvent): void {
    const key = ["said", "damaged", "healed"].includes(event.type) ? `${event.type} ${event.entity}` : event;
    const isRare = event.type === "said" || event.type === "exploded";
    const effect = this.shown.size < MOST_EFFECTS * (isRare ? 1.5 : 1) && this.effectOf(event);
    if (!effect) return;
    this.shown.get(key)?.node.destroy();
    this.shown.set(key, { ...effect, tick: event.tick });
    this.group.add(effect.node);
  }

  clear(): void {
    this.group.destroyChildren();
    this.shown.clear();
  }

  place({ tick, tickRate }: Mirror, room: Lettering): void {
    for (const [key, effect] of this.shown) {
      const age = Math.max(0, tick - effect.tick) / tickRate / effect.seconds;
      if (age < 1) {
        effect.node.opacity(Math.min(1, 3 * (1 - age)));
        effect.place(age, room);
      } else {
        effect.node.destroy();
        this.shown.delete(key);
      }
    }
  }

  private onScreen({ x, y }: Point): Point {
    return { x: this.camera.screenX(x), y: this.camera.screenY(y) };
  }

  private effectOf(event: WorldEvent): Effect | undefined {
    const { camera, figures } = this;
    if (event.type === "exploded") return this.blast({ x: Number(event.x), y: Number(event.y) }, Number(event.radius));
    const actor = figures.get(event.entity);
    if (!actor || !(camera.sees(actor.x, actor.y, 20) || event.type === "said")) return undefined;
    const { x, y, facing } = actor.state;
    switch (event.type) {
      case "shot": {
        const ahead = { x: x + 3 * Math.cos(facing), y: y + 3 * Math.sin(facing) };
        return this.streak({ x, y }, { ...(figures.get(event.target)?.state ?? ahead) }, [], 0.25);
      }
      case "threw":
        return this.streak({ x, y }, { x: Number(event.x), y: Number(event.y) }, [2, 6], 0.8);
      case "damaged":
        return this.number(actor, `−${Math.round(Number(event.amount))}`, INK.bad);
      case "healed":
        return this.number(actor, `+${Math.round(Number(event.amount))}`, INK.good);
      case "said":
        return this.bubble(actor, String(event.text), event.hidden === true);
      default:
        return undefined;
    }
  }

  private streak(from: Point, to: Point, dash: number[], seconds: number): Effect {
    const node = new Line({ stroke: "#ffe9a8", strokeWidth: 1.5, lineCap: "round", dash });
    const place = (): void =>
      void node.points([from, to].map((end) => this.onScreen(end)).flatMap(({ x, y }) => [x, y]));
    return { node, seconds, place };
  }

  private blast(at: Point, radius: number): Effect {
    const node = new Circle({ fill: "#ff9a3c55", stroke: "#ffc46b", strokeWidth: 3, perfectDrawEnabled: false });
    const place = (age: number): void => {
      node.position(this.onScreen(at)).radius(radius * this.camera.scale * Math.min(1, 0.5 + 2 * age));
    };
    return { node, seconds: 0.8, place };
  }

  private number(at: Point, text: string, fill: string): Effect | undefined {
    if (this.camera.scale < TEXT_SCALE) return undefined;
    const node = new Text({ text, fill, fontSize: 12, fontStyle: "bold", fontFamily: FAMILY });
    const place = (age: number): void => {
      node.position(this.onScreen({ x: at.x + 0.5, y: at.y })).offsetY(12 + 20 * age);
    };
    return { node, seconds: 0.8, place };
  }

  private bubble(at: Figure, said: string, isHidden: boolean): Effect {
    const text = new Text({
      text: said.length > LONGEST_SPEECH ? `${said.slice(0, LONGEST_SPEECH)}…` : said,
      fill: INK.ground,
      fontSize: 12,
      fontStyle: isHidden ? "italic" : "normal",
      fontFamily: FAMILY,
      padding: 5,
    });
    if (text.width() > BUBBLE_PX) text.width(BUBBLE_PX);
    const tag = new Tag({
      fill: "#f2f5fa",
      cornerRadius: 5,
      pointerDirection: "down",
      pointerWidth: 8,
      pointerHeight: POINTER_PX,
    });
    const thread = new Line({ stroke: "#f2f5fa", strokeWidth: 1 });
    const node = new Group().add(thread, new Label().add(tag).add(text));
    const [width, height] = [text.width(), text.height() + POINTER_PX];
    const place = (_age: number, room: Lettering): void => {
      const { camera } = this;
      const { x, y } = this.onScreen({ x: at.x, y: at.y - 0.4 });
      const places = [0, 1, 2, 3, 4].map((above) => ({
        left: x - width / 2,
        top: y - 8 - (above + 1) * height,
        width,
        height,
      }));
      const patch =
        camera.scale >= TEXT_SCALE && camera.sees(at.x, at.y, 0) && room.claim(places, at.state.id === selected.peek());
      node.visible(Boolean(patch));
      if (!patch) return;
      node.position({ x, y: patch.top + height });
      thread.points([0, 0, 0, places[0].top - patch.top]);
    };
    return { node, seconds: 3.5, place };
  }
}
