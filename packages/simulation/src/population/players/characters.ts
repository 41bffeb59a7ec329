import { asIs, Component, Crossings, type Entity, Overlaps, Vitals, type World } from "@populace/core";
import { Controlled } from "@populace/gameplay";
import { z } from "zod";
import { migrantSchema, pack, packRemains } from "../../migration/migrants.js";
import { AwayPlayers } from "./away-players.js";

export const characterSchema = z.object({
  body: migrantSchema,
  /** It is new, or has died: it starts with its prototype's load. */
  isFresh: z.boolean(),
  /** In metres. With null, or where there is no floor, it starts where new players do. */
  at: z.tuple([z.number(), z.number(), z.number().optional()]).nullable(),
});

/** A player's body outside any world. It is part of an account's stored format. */
export type Character = z.output<typeof characterSchema>;

/** The players' bodies that belong to accounts. */
export class AccountBodies extends Component {
  readonly savedAs = "accountBodies";
  readonly account = this.objects("account", asIs<string>());
}

/** Of a player's body, or of one that `AwayPlayers` keeps, by its public id. The world is unchanged. */
export function characterOf(world: World, id: number): Character | undefined {
  const body = world.withId(id);
  if (!body) {
    const kept = world.use(AwayPlayers).bodies.get(id);
    return kept && { body: JSON.parse(kept.migrant), isFresh: kept.isFresh === true, at: null };
  }
  if (!world.use(Controlled).isPlayer[body]) return undefined;
  if (!world.use(Vitals).canAct(body)) return { body: packRemains(world, body), isFresh: true, at: null };
  return {
    body: pack(world, body),
    isFresh: false,
    at: world.use(Overlaps).tupleOf(world.use(Crossings).footingOf(body)),
  };
}

/** Whatever destroys a player's body, its account and what outlasts death are kept for its next one. */
export function keepRemains(world: World, body: Entity): void {
  const [remains, account] = [packRemains(world, body), world.use(AccountBodies).account[body]];
  if (account === undefined && Object.keys(remains.luggage).length === 0) return;
  const kept = { migrant: JSON.stringify(remains), wealth: 0, isFresh: true };
  world.use(AwayPlayers).keep(world.serial[body], account === undefined ? kept : { ...kept, account });
}
