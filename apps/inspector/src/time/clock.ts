import { effect, signal } from "@preact/signals";
import { act, ask, client, isAdmin, pulse } from "../shell/session.js";

/** The data of `timeline`. */
export interface Reach {
  readonly tick: number;
  readonly first: number;
  readonly last: number;
  readonly speed: number;
  readonly recording: string | null;
  readonly difference: string | null;
  readonly canEject: boolean;
}

export const reach = signal<Reach>({
  tick: 0,
  first: 0,
  last: 0,
  speed: 1,
  recording: null,
  difference: null,
  canEject: false,
});
/** The tick that the user has asked for, until the server is there. */
export const soughtTick = signal<number | undefined>(undefined);

/** Another client may change the speed, of which no delta tells. */
const IDLE_POLL_MS = 2000;
let isAsking = false;

async function refresh(): Promise<void> {
  if (isAsking) return;
  isAsking = true;
  const askedAt = pulse.peek();
  const reply = await ask("timeline");
  isAsking = false;
  if (reply.ok) reach.value = reply.data as unknown as Reach;
  if (askedAt !== pulse.peek()) void refresh();
}

effect(() => {
  pulse.value;
  void refresh();
});
setInterval(refresh, IDLE_POLL_MS);

export function secondsText(ticks: number, digits = 1): string {
  const seconds = Number((ticks / (client.value?.mirror.tickRate || 1)).toFixed(digits));
  const rest = (seconds % 60).toFixed(digits).padStart(digits > 0 ? digits + 3 : 2, "0");
  return `${Math.floor(seconds / 60)}:${rest}`;
}

/** One seek runs at a time, and of those asked for meanwhile only the last follows it. */
export async function seek(tick: number): Promise<void> {
  if (!isAdmin.value) return;
  const isUnderWay = soughtTick.value !== undefined;
  soughtTick.value = Math.max(reach.value.first, Math.round(tick));
  if (isUnderWay) return;
  for (let sent: number | undefined; sent !== soughtTick.value; ) {
    sent = soughtTick.value;
    const reply = await act(`seek ${sent}`);
    if (!reply.ok) break;
    reach.value = reply.data as unknown as Reach;
  }
  soughtTick.value = undefined;
}

/** Within the kept future it moves through that, and only past its end runs new ticks. */
export function stepBy(ticks: number): void {
  const from = soughtTick.value ?? client.value?.mirror.tick ?? 0;
  const { last, recording } = reach.value;
  if (ticks < 0 || from < last || recording !== null) void seek(Math.min(from + ticks, Math.max(last, from)));
  else void act(`step ${ticks}`);
}
