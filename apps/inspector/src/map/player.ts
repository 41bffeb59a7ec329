import { Client } from "@populace/client";
import { effect, signal } from "@preact/signals";
import { client, serverUrl, tell, token } from "../shell/session.js";
import { isFollowing, tool } from "./map-state.js";

/** The id of the body that the user walks about in. */
export const playerBody = signal<number | undefined>(undefined);

let seated: Client | undefined;
let driving = "0 0";

export async function play(line: string): Promise<void> {
  const reply = await seated?.command(line).catch(() => undefined);
  if (reply && !reply.ok) tell(reply.text);
}

export function drive(dx: number, dy: number): void {
  const wanted = `${dx} ${dy}`;
  if (wanted === driving) return;
  driving = wanted;
  if (playerBody.peek() !== undefined) void play(`drive ${wanted}`);
}

function embody(body: number | null): void {
  playerBody.value = body ?? undefined;
  if (body === null) return;
  isFollowing.value = true;
  if (driving !== "0 0") void play(`drive ${driving}`);
}

/** The map is drawn from the page's own connection, so this one asks for next to nothing. */
function join(): Promise<Client> {
  return Client.connect(serverUrl, { role: "player", token: token(), view: [-1, -1, 2, 2], follow: true, rate: 5 });
}

/** Keeps a player in the world for as long as the tool is `Play`. Returns the function that ends this. */
export function keepPlayer(): () => void {
  return effect(() => {
    if (tool.value !== "Play") return;
    const own = client.peek();
    let isOver = false;
    let stopListening: (() => void)[] = [];
    function giveUp(why: string): void {
      if (isOver) return;
      tell(`You cannot play: ${why}`);
      tool.value = "Select";
    }
    function sit(player: Client): void {
      seated = player;
      stopListening = [player.on("body", embody), player.on("closed", giveUp)];
      embody(player.body);
    }
    if (own?.role === "player") sit(own);
    else
      join().then(
        (player) => (isOver ? player.close() : sit(player)),
        (error: Error) => giveUp(error.message),
      );
    return () => {
      isOver = true;
      for (const stop of stopListening) stop();
      if (seated === own) drive(0, 0);
      else seated?.close();
      seated = undefined;
      driving = "0 0";
      playerBody.value = undefined;
    };
  });
}
