import { effect, signal } from "@preact/signals";
import { client, isAdmin, mirrorRevision, query, runCommand } from "../shell/session.js";

/** The data of `timeline`. */
export const timeline = signal({
  tick: 0,
  first: 0,
  last: 0,
  speed: 1,
  recording: null as string | null,
  difference: null as string | null,
  canEject: false,
});
export type Timeline = typeof timeline.value;
/** The tick that the user has asked for, until the server is there. */
export const soughtTick = signal<number | undefined>(undefined);

/** Another client may change the speed, and no delta reports that. */
const IDLE_POLL_MS = 2000;
let isAsking = false;

async function refresh(): Promise<void> {
  if (isAsking) return;
  isAsking = true;
  const askedAt = mirrorRevision.peek();
  const reply = await query("timeline");
  isAsking = false;
  if (reply.ok) timeline.value = reply.data as Timeline;
  if (askedAt !== mirrorRevision.peek()) void refresh();
}

effect(() => {
  mirrorRevision.value;
  void refresh();
});
setInterval(refresh, IDLE_POLL_MS);

export function secondsText(ticks: number, digits = 1): string {
  const seconds = Number((ticks / (client.value?.mirror.tickRate || 1)).toFixed(digits));
  const rest = (seconds % 60).toFixed(digits).padStart(digits > 0 ? digits + 3 : 2, "0");
  return `${Math.floor(seconds / 60)}:${rest}`;
}

/** One seek runs at a time. Of those asked for meanwhile, only the last is sent. */
export async function seek(tick: number): Promise<void> {
  if (!isAdmin.value) return;
  const isUnderWay = soughtTick.value !== undefined;
  soughtTick.value = Math.max(timeline.value.first, Math.round(tick));
  if (isUnderWay) return;
  for (let sent: number | undefined; sent !== soughtTick.value; ) {
    sent = soughtTick.value;
    const reply = await runCommand(`seek ${sent}`);
    if (!reply.ok) break;
    timeline.value = reply.data as Timeline;
  }
  soughtTick.value = undefined;
}

/** After a seek back, this steps through the kept future. It runs new ticks only past the end of that. */
export function stepBy(ticks: number): void {
  const from = soughtTick.value ?? client.value?.mirror.tick ?? 0;
  const { last, recording } = timeline.value;
  if (ticks < 0 || from < last || recording !== null) void seek(Math.min(from + ticks, Math.max(last, from)));
  else void runCommand(`step ${ticks}`);
}
