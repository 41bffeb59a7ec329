import { type Client, type EntityState, lookArea } from "@populace/client";
import { Arguments } from "@populace/core";
import { table } from "../plain-text.js";
import { Camera } from "../text-map/camera.js";
import { drawTextMap, type TextMap } from "../text-map/text-map.js";

export interface Outcome {
  readonly ok: boolean;
  readonly text: string;
  readonly data?: Readonly<Record<string, unknown>>;
  /** The line asked for the map, or turned an overlay on. */
  readonly wantsFrame?: boolean;
}

/** The commands that the console answers itself, in the form that the server's `help` lists its own. */
export const VIEWER_COMMANDS = [
  { name: "map", parameters: "", summary: "Shows the map." },
  { name: "zoom", parameters: "in|out|fit|N", summary: "Changes the map's scale; N is columns to the metre." },
  { name: "pan", parameters: "X Y", summary: "Centres the map on a point." },
  {
    name: "storey",
    parameters: "[up|down|Z]",
    summary: "Shows another storey, or the one nearest to a height; alone, lists them.",
  },
  { name: "follow", parameters: "[ENTITY]", summary: "Keeps an entity in view; alone, stops following." },
  { name: "quit", parameters: "", summary: "Leaves the console. The server runs on." },
] as const;

const OWN_HELP = `In this console:
${table(VIEWER_COMMANDS.map(({ name, parameters, summary }) => [`${name} ${parameters}`, summary]))}`;

/** The least zoom, in columns per metre, at which each overlay's detail can be read. */
const DETAIL_SCALES: Readonly<Record<string, number>> = {
  breadcrumbs: 8,
  steering: 8,
  polys: 4,
  neighbors: 4,
  costs: 2,
};

const done = (text: string): Outcome => ({ ok: true, text });
const failed = (text: string): Outcome => ({ ok: false, text });

export const nameOf = ({ name, proto, id }: Readonly<EntityState>): string => name ?? `${proto} ${id}`;

/** A client and a camera: what the interactive console and the scripted one have in common. */
export class Viewer {
  readonly camera: Camera;
  hasQuit = false;

  private lookingAt = "";
  /** True if an overlay zoomed in from the whole map, which is shown again when that overlay is turned off. */
  private fitAfterDetail = false;
  private fitting = true;

  constructor(readonly client: Client) {
    this.camera = new Camera(client.mirror);
  }

  async run(line: string): Promise<Outcome> {
    const [name, ...words] = line.trim().split(/\s+/);
    const own = this.runOwn(name, words);
    if (own) return own;
    const before = this.client.toggles;
    const { ok, text, data } = await this.client.command(line);
    if (name === "help" && words.length === 0) return { ok, data, text: `${text}\n\n${OWN_HELP}` };
    const turnedOn = Object.entries(this.client.toggles).filter(([view, focus]) => before[view] !== focus);
    for (const [view, focus] of turnedOn) this.show(view, focus);
    if (this.fitAfterDetail && !Object.keys(this.client.toggles).some((view) => view in DETAIL_SCALES)) this.fit();
    return { ok, text, data, wantsFrame: turnedOn.length > 0 };
  }

  /** Tells the server what part of the world the overlays are wanted for. Returns whether that has changed. */
  updateLook(): boolean {
    const area = lookArea(this.camera.project().area);
    if (String(area) === this.lookingAt || !(area[2] > 0 && area[3] > 0)) return false;
    this.lookingAt = String(area);
    this.client.setLook(area);
    return true;
  }

  draw(): TextMap {
    const { mirror, overlays } = this.client;
    return drawTextMap(mirror, overlays, this.camera.project(), this.camera.following);
  }

  /** Short phrases for the status bar: the camera's position, its zoom and the overlays. */
  caption({ labelsLeftOut }: TextMap): string[] {
    const { camera, client } = this;
    const followed = client.mirror.entities.get(camera.following ?? 0);
    const [x, y] = camera.position;
    const views = Object.keys(client.toggles).map((view) =>
      client.overlays.get(view)?.truncated ? `${view} (part)` : view,
    );
    return [
      followed ? `following ${nameOf(followed)}` : `at ${+x.toFixed(1)} ${+y.toFixed(1)}`,
      ...(camera.storeys.length > 1 ? [`storey ${+camera.storey.toFixed(1)}`] : []),
      `zoom ${camera.scale.columns < 1 ? `1/${1 / camera.scale.columns}` : camera.scale.columns}`,
      ...(views.length > 0 ? [views.join(", ")] : []),
      ...(labelsLeftOut > 0 ? [`zoom in for ${labelsLeftOut} more`] : []),
    ];
  }

  /** Moves the camera at the user's request. Turning an overlay off will not move it back. */
  moveCamera(move: (camera: Camera) => void): void {
    this.fitting = false;
    this.fitAfterDetail = false;
    move(this.camera);
  }

  fit(): void {
    this.moveCamera((camera) => camera.fit());
    this.fitting = true;
  }

  /** The living entities that are not part of the map, by id. */
  actors(): Readonly<EntityState>[] {
    const all = [...this.client.mirror.entities.values()];
    return all
      .filter(({ anchored, life, task }) => (!anchored || task !== null) && life !== "dead")
      .sort((a, b) => a.id - b.id);
  }

  private runOwn(name: string, words: readonly string[]): Outcome | undefined {
    switch (name) {
      case "map":
        return words.length === 0 ? { ...done(""), wantsFrame: true } : failed("usage: map");
      case "zoom":
        return this.zoom(words.join(" "));
      case "pan":
        if (words.length !== 2 || !words.every(Arguments.isNumber)) return failed("usage: pan X Y");
        this.moveCamera((camera) => camera.panTo(Number(words[0]), Number(words[1])));
        return done("");
      case "storey":
        return this.storey(words.join(" "));
      case "follow":
        return this.follow(words.join(" ").replace(/^(["'])(.*)\1$/, "$2"));
      case "quit":
      case "exit":
        this.hasQuit = true;
        return done("");
      case "help": {
        const own = VIEWER_COMMANDS.find((command) => command.name === words[0]);
        return own && done(`${own.name} ${own.parameters}  ${own.summary}`);
      }
      default:
        return undefined;
    }
  }

  private zoom(word: string): Outcome {
    const columns = word.startsWith("1/") ? 1 / Number(word.slice(2)) : Number(word);
    if (word === "fit") this.fit();
    else if (word === "in" || word === "out") this.moveCamera((camera) => camera.zoomBy(word === "in" ? 1 : -1));
    else if (columns > 0) this.moveCamera((camera) => camera.zoomTo(columns));
    else return failed("usage: zoom in|out|fit|N");
    return done("");
  }

  private storey(word: string): Outcome {
    const { camera } = this;
    if (word === "up" || word === "down") camera.climb(word === "up" ? 1 : -1);
    else if (Arguments.isNumber(word)) camera.showStorey(Number(word));
    else if (word !== "") return failed("usage: storey [up|down|Z]");
    const { storey, storeys } = camera;
    const all = storeys.map((z) => +z.toFixed(1)).join(", ");
    return { ...done(`showing the storey at z = ${+storey.toFixed(1)}, of ${all}`), data: { storey, storeys } };
  }

  private follow(nameOrId: string): Outcome {
    if (nameOrId === "") {
      this.camera.following = undefined;
      return done("following no one");
    }
    const entity = this.client.mirror.find(nameOrId);
    if (!entity) return failed(`no entity is called "${nameOrId}"`);
    this.moveCamera((camera) => camera.follow(entity.id));
    return done(`following ${nameOf(entity)}`);
  }

  /** Brings the camera to where an overlay that has just been turned on can be read. */
  private show(view: string, focus: number): void {
    const { camera } = this;
    const needed = Object.hasOwn(DETAIL_SCALES, view) ? DETAIL_SCALES[view] : 0;
    const tooFar = camera.scale.columns < needed;
    if (tooFar) {
      this.fitAfterDetail ||= this.fitting;
      camera.zoomTo(needed);
    }
    if (focus !== 0) camera.follow(focus);
    else if (view === "steering" && camera.following === undefined) camera.follow(this.nearestActor(true)?.id ?? 0);
    else if (tooFar && this.fitting && camera.following === undefined) {
      // The middle of the whole map may well be void.
      const actor = this.nearestActor(false);
      if (!actor) return;
      camera.panTo(actor.x, actor.y);
      camera.showStorey(actor.z);
    }
  }

  private nearestActor(steered: boolean): Readonly<EntityState> | undefined {
    const [x, y] = this.camera.position;
    const drawnFor = new Set(this.client.overlays.get("steering")?.shapes.map(({ entity }) => entity));
    const distance = (entity: Readonly<EntityState>): number => Math.hypot(entity.x - x, entity.y - y);
    const actors = this.actors().sort((a, b) => distance(a) - distance(b));
    return (steered ? actors.find(({ id }) => drawnFor.has(id)) : undefined) ?? actors[0];
  }
}
