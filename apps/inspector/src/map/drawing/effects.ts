import type { Mirror, Point3, WorldEvent } from "@populace/client";
import { selected } from "../../shell/session.js";
import type { Sprite, Sprites } from "../sprites.js";
import type { Viewpoint } from "../view.js";
import { type Context2D, circle, path } from "./canvas.js";
import type { LabelLayout } from "./label-layout.js";
import { COLOUR, FONT_FAMILY } from "./palette.js";

const MAX_EFFECTS = 120;
const LONGEST_SPEECH = 140;
/** Wraps speech into lines of about 30 characters, at spaces where it can. */
const SPEECH_LINE = /\S.{0,29}(?=\s|$)|\S{1,30}/gu;
const LINE_PX = 13;
const PADDING_PX = 5;
const POINTER_PX = 6;
/** Under this scale, words and numbers would bury the map. */
const TEXT_SCALE = 6;

/** How many seconds an effect lasts, and how to draw it at an age from 0 to 1. */
type Effect = [seconds: number, draw: (ctx: Context2D, age: number, labels: LabelLayout) => void];

/** Shots, blasts, damage numbers and speech. They age by the world's clock, so a pause freezes them. */
export class Effects {
  /** An entity's speech and numbers are keyed by type and entity, so that the latest replaces the one before. */
  readonly shown = new Map<string | WorldEvent, { readonly tick: number; readonly effect: Effect }>();

  constructor(
    public camera: Viewpoint,
    private readonly sprites: Sprites,
  ) {}

  add(event: WorldEvent): void {
    const key = ["said", "damaged", "healed"].includes(event.type) ? `${event.type} ${event.entity}` : event;
    const isRare = event.type === "said" || event.type === "exploded";
    const effect = this.shown.size < MAX_EFFECTS * (isRare ? 1.5 : 1) && this.effectOf(event);
    if (effect) this.shown.set(key, { effect, tick: event.tick });
  }

  draw(ctx: Context2D, { tick: now, tickRate }: Mirror, labels: LabelLayout): void {
    for (const [key, { tick, effect }] of this.shown) {
      const [seconds, draw] = effect;
      const age = Math.max(0, now - tick) / tickRate / seconds;
      ctx.save();
      ctx.globalAlpha = Math.min(1, 3 * (1 - age));
      if (age < 1) draw(ctx, age, labels);
      else this.shown.delete(key);
      ctx.restore();
    }
  }

  private effectOf(event: WorldEvent): Effect | undefined {
    const { camera, sprites } = this;
    const point = { x: Number(event.x), y: Number(event.y), z: Number(event.z ?? sprites.get(event.entity)?.z ?? 0) };
    if (event.type === "exploded") return [0.8, (ctx, age) => this.drawBlast(ctx, point, Number(event.radius), age)];
    const actor = sprites.get(event.entity);
    if (!actor) return undefined;
    if (event.type === "said") return [3.5, (ctx, _age, labels) => this.drawBubble(ctx, actor, event, labels)];
    if (!camera.shows(actor, 20)) return undefined;
    const { x, y, z, facing } = actor.state;
    const from = { ...actor, x, y, z };
    if (event.type === "threw") return [0.8, (ctx) => this.drawStreak(ctx, from, point, [2, 6])];
    if (event.type === "shot") {
      const ahead = { x: x + 3 * Math.cos(facing), y: y + 3 * Math.sin(facing) };
      const target = { ...from, ...(sprites.get(event.target)?.state ?? ahead) };
      return [0.25, (ctx) => this.drawStreak(ctx, from, target, [])];
    }
    const hasNumber = (event.type === "damaged" || event.type === "healed") && camera.scale >= TEXT_SCALE;
    return hasNumber ? [0.8, (ctx, age) => this.drawNumber(ctx, actor, event, age)] : undefined;
  }

  private drawStreak(ctx: Context2D, from: Point3, to: Point3, dash: number[]): void {
    if (!this.camera.shows(from, 20) || !this.camera.shows(to, 100)) return;
    Object.assign(ctx, { strokeStyle: "#ffe9a8", lineWidth: 1.5, lineCap: "round" });
    ctx.setLineDash(dash);
    path(ctx, ...this.camera.toScreen(from), ...this.camera.toScreen(to)).stroke();
  }

  private drawBlast(ctx: Context2D, at: Point3, radius: number, age: number): void {
    if (!this.camera.shows(at, radius)) return;
    Object.assign(ctx, { fillStyle: "#ff9a3c55", strokeStyle: "#ffc46b", lineWidth: 3 });
    circle(ctx, ...this.camera.toScreen(at), radius * this.camera.scaleAt(at) * Math.min(1, 0.5 + 2 * age)).fill();
    ctx.stroke();
  }

  private drawNumber(ctx: Context2D, at: Sprite, { type, amount }: WorldEvent, age: number): void {
    if (!this.camera.shows(at, 0)) return;
    const [across, y] = this.camera.toScreen(at);
    const x = across + 0.5 * this.camera.scaleAt(at);
    Object.assign(ctx, { font: `bold 12px ${FONT_FAMILY}`, fillStyle: type === "healed" ? COLOUR.good : COLOUR.bad });
    ctx.fillText(`${type === "healed" ? "+" : "−"}${Math.round(Number(amount))}`, x, y - 6 - 20 * age);
  }

  private drawBubble(ctx: Context2D, at: Sprite, { text, hidden }: WorldEvent, labels: LabelLayout): void {
    if (this.camera.scale < TEXT_SCALE || !this.camera.shows(at, 0)) return;
    const said = String(text);
    const lines = (said.length > LONGEST_SPEECH ? `${said.slice(0, LONGEST_SPEECH)}…` : said).match(SPEECH_LINE) ?? [
      "",
    ];
    ctx.font = `${hidden ? "italic " : ""}12px ${FONT_FAMILY}`;
    const width = Math.max(...lines.map((line) => ctx.measureText(line).width)) + 2 * PADDING_PX;
    const height = lines.length * LINE_PX + 2 * PADDING_PX + POINTER_PX;
    const [x, y] = this.camera.toScreen(at);
    const tip = y - 0.4 * this.camera.scaleAt(at);
    const left = x - width / 2;
    const places = [1, 2, 3, 4, 5].map((level) => ({ left, top: tip - 8 - level * height, width, height }));
    const { top } = labels.claim(places, at.state.id === selected.peek()) ?? {};
    if (top === undefined) return;
    const bottom = top + height - POINTER_PX;
    ctx.fillStyle = "#f2f5fa";
    // The pointer stretches down to the speaker, if the bubble had to move up.
    path(ctx, x - 4, bottom, x, tip - 8, x + 4, bottom).roundRect(left, top, width, bottom - top, 5);
    ctx.fill();
    ctx.fillStyle = COLOUR.ground;
    for (const [row, line] of lines.entries())
      ctx.fillText(line, left + PADDING_PX, top + PADDING_PX + (row + 0.5) * LINE_PX);
  }
}
