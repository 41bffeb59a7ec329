import type { Area, Client, Components, Delta, EntityState, Mirror, Point, Reply } from "@populace/client";
import { MARGIN_METRES, SIGHT_METRES, type Sight, type Target } from "./sight.js";

/** What comes into view is checked in every delta, and all that a player holds in one of so many. */
const FULL_CHECK_DELTAS = 30;

/** How much the audits of all players have checked, and what they found wrong. */
export class Findings {
  readonly faults: string[] = [];
  /** Where each player's body began, by id. */
  readonly starts = new Map<number, Target>();
  readonly checked = { sightings: 0, hidden: 0, events: 0, projectiles: 0, fields: 0, replies: 0 };
}

const isPrivate = (components: unknown): boolean => (components as Components)?.Mana?.current !== undefined;
const label = ({ id, x, y }: Pick<EntityState, "id" | "x" | "y">): string => `#${id} at (${x}, ${y})`;

/** Holds all that one player is sent to what it may know. */
export class Audit {
  /** A new body's fields come just before the message that names it, so the two are compared later. */
  private readonly bodies = new Set<number | null>();
  private readonly toldPrivately = new Set<number>();
  /** A body that joins between two ticks may be seen then and never be sent, so these are checked against `starts`. */
  private readonly joinsSeen: { readonly id: number; readonly eye: Point }[] = [];
  private lastTick: number;
  private lastEye: Point | undefined;

  constructor(
    private readonly name: string,
    private readonly client: Client,
    private readonly sight: Sight,
    private readonly findings: Findings,
  ) {
    this.lastTick = client.mirror.tick;
    this.lastEye = this.eye && { ...this.eye };
    this.takeBody(client.body);
    this.checkSight(client.mirror.entities.values());
    for (const { id, components } of client.mirror.entities.values()) this.checkFields(id, components);
    client.on("body", (body) => this.takeBody(body));
    client.on("delta", (delta) => this.checkDelta(delta));
  }

  checkInspection(id: number, { ok, data }: Reply): void {
    this.findings.checked.replies++;
    if (ok) this.checkSight([data as unknown as EntityState]);
    else if (this.client.mirror.entities.has(id)) this.fail(`holds #${id}, but may not inspect it`);
    this.checkFields(id, data.components);
  }

  /** For a paused world, of which `world` holds everything. */
  compare(world: Mirror): void {
    const { mirror, body } = this.client;
    const { checked } = this.findings;
    for (const id of this.toldPrivately) if (!this.bodies.has(id)) this.fail(`was sent the private field of #${id}`);
    for (const { id, eye } of this.joinsSeen.splice(0)) {
      const start = this.findings.starts.get(id);
      if (!start || !this.sight.mayBeSeen(eye, start)) this.fail(`was told that #${id} joined, out of its sight`);
    }
    this.checkSight(mirror.entities.values());
    for (const { id } of mirror.entities.values())
      if (!world.entities.has(id)) this.fail(`holds #${id}, which is gone`);
    const eye = world.entities.get(body ?? 0);
    if (!eye) return;
    for (const real of world.entities.values()) {
      const held = mirror.entities.get(real.id);
      if (held) {
        const { Mana } = real.components;
        const components = real === eye || !Mana ? real.components : { Mana: { spells: Mana.spells } };
        const [got, wanted] = [held, { ...real, components, task: real === eye ? real.task : null }].map(describe);
        if (got !== wanted) this.fail(`holds ${got} for ${wanted}`);
      } else if (!isWellInside(mirror.view, real)) continue;
      else if (this.sight.mustBeSeen(eye, real)) this.fail(`lacks ${label(real)}, in sight of ${label(eye)}`);
      else if (Math.hypot(real.x - eye.x, real.y - eye.y) < SIGHT_METRES) checked.hidden++;
    }
  }

  private get eye(): EntityState | undefined {
    const { entities, motion } = this.client.mirror;
    return entities.get(motion?.id ?? 0);
  }

  private takeBody(id: number | null): void {
    const { eye } = this;
    this.bodies.add(id);
    if (eye) this.findings.starts.set(eye.id, { ...eye });
  }

  private checkDelta(delta: Delta): void {
    const { entities } = this.client.mirror;
    const { added = [], changed = [], addedProjectiles = [] } = delta;
    this.checkSight(delta.seq % FULL_CHECK_DELTAS === 0 ? entities.values() : added);
    for (const { id, components } of [...added, ...changed]) this.checkFields(id, components);
    this.checkSight(addedProjectiles.map((projectile) => ({ ...projectile, radius: 0 })));
    for (const { by } of addedProjectiles) if (by !== null && !entities.has(by)) this.fail(`was told that #${by} shot`);
    this.findings.checked.projectiles += addedProjectiles.length;
    // Over more ticks, with another body or outside a view, an entity may have been seen and not sent.
    const { view, motion } = this.client.mirror;
    if (delta.tick - this.lastTick <= 1 && motion?.id === this.client.body && !view) this.checkEvents(delta);
    this.lastTick = delta.tick;
    if (!view) this.lastEye = this.eye && { ...this.eye };
  }

  private checkEvents({ events = [], removed = [] }: Delta): void {
    const isKnown = (id: unknown): boolean =>
      typeof id !== "number" || this.client.mirror.entities.has(id) || removed.includes(id);
    for (const event of events) {
      if ([event.entity, event.by, event.target].every(isKnown)) continue;
      if (event.type === "joined" && this.lastEye) this.joinsSeen.push({ id: Number(event.entity), eye: this.lastEye });
      else this.fail(`was told ${JSON.stringify(event)}`);
    }
    this.findings.checked.events += events.length;
  }

  private checkSight(targets: Iterable<Pick<EntityState, "id" | "x" | "y" | "radius">>): void {
    const { eye } = this;
    for (const target of targets) {
      this.findings.checked.sightings++;
      if (!eye) this.fail(`holds ${label(target)} with no body`);
      else if (!this.sight.mayBeSeen(eye, target)) this.fail(`holds ${label(target)}, hidden from ${label(eye)}`);
    }
  }

  private checkFields(id: number, components: unknown): void {
    if (components) this.findings.checked.fields++;
    if (isPrivate(components)) this.toldPrivately.add(id);
  }

  private fail(fault: string): void {
    this.findings.faults.push(`${this.name}, at tick ${this.client.mirror.tick}, ${fault}`);
  }
}

function isWellInside(view: Area | null, { x, y }: Point): boolean {
  if (!view) return true;
  const [left, top, width, height] = view;
  return Math.min(x - left, y - top, left + width - x, top + height - y) > MARGIN_METRES;
}

function describe({ id, x, y, health, life, task, components }: EntityState): string {
  return JSON.stringify({ id, x, y, health, life, task, components });
}
