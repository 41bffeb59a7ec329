import type { Identity } from "@populace/embedding";
import {
  blankMigrant,
  type Character,
  characterOf,
  type Exit,
  lineOf,
  loggedOutEvent,
  playerName,
  type Reply,
  refusalOf,
  type SavedAccount,
  type Simulation,
} from "@populace/simulation";
import type { Log } from "../log.js";
import { Player, type Players } from "../players/player.js";
import type { AccountRecord } from "./account-record.js";
import { type AccountOptions, Ledger } from "./ledger.js";

/** Its body may have a number after its name, as another had that name when it came. */
function withOwnName(character: Character, { name }: Player): Character {
  return { ...character, body: { ...character.body, name } };
}

/** Moves characters between one world and the ledger of their accounts. */
export class Accounts {
  readonly ledger: Ledger;
  readonly playing = new Map<string, Player>();
  /** Called when a character has come or gone, which no rewind may undo. */
  onMoved: () => void = () => undefined;

  readonly close: () => void;

  constructor(
    private readonly simulation: Simulation,
    private readonly players: Players,
    private readonly defaultProto: string,
    options: AccountOptions,
    log: Log,
  ) {
    this.ledger = new Ledger(options, log);
    for (const { record, body } of simulation.accounts()) {
      // The world may have run on since it was saved, as in a replay.
      const character = body === null ? undefined : characterOf(simulation.world, body);
      const { account, character: stored } = this.ledger.restore(record, character !== undefined);
      if (character) this.play(account, stored ?? character, body as number);
    }
    simulation.accounts = () => this.save();
    // Another's `logout` takes a character away too, and what it had must not be lost.
    this.close = simulation.world.events.listen(
      ({ id, character }) => {
        for (const [account, player] of this.playing)
          if (player.lastBody === id) this.note(account, player, JSON.parse(String(character)));
      },
      [loggedOutEvent.name],
    );
  }

  /** Gives the account a body. Returns the refusal if it cannot have one. `asked` is the name in the client's hello. */
  login(record: AccountRecord, identity: Identity, asked: string | undefined): Player | Reply {
    const { account, world, back } = record;
    const stored = record.character ?? { body: blankMigrant(this.defaultProto, asked), isFresh: true, at: null };
    const { proto = stored.body.proto, name = stored.body.name } = identity;
    try {
      if (name !== undefined && name !== record.character?.body.name) playerName(name);
    } catch (error) {
      return refusalOf(error);
    }
    const character = {
      ...stored,
      body: { ...stored.body, proto, name },
      at: world === this.ledger.world ? stored.at : null,
    };
    const words = ["login", account, JSON.stringify(character), ...(back ? [back.world] : [])];
    this.players.removeOrphans();
    const reply = this.simulation.world.events.hold(() => this.simulation.execute(lineOf(words)));
    if (!reply.ok) return reply;
    this.ledger.hold(record);
    this.onMoved();
    return this.play(account, character, reply.data.id as number);
  }

  /** Takes a player out of the world, and through a portal if one is given. A guest gets its account only here. */
  logout(account: string, player: Player, exit?: Exit): void {
    const { ledger } = this;
    const character = this.takeOut(account, player, exit?.world);
    if (!character) ledger.release(account);
    else if (!exit) ledger.change(account, { world: ledger.world, character }, false);
    else {
      const back = { world: ledger.world, at: [...exit.from] as [number, number, number?] };
      ledger.change(account, { world: exit.world, character: { ...character, at: [...exit.to] }, back }, false);
    }
  }

  /** Returns a character that could not come in to the portal that it left by. False if it came by none. */
  sendBack(record: AccountRecord): boolean {
    const { account, character, back } = record;
    if (this.playing.has(account) || !character || !back || !this.ledger.otherWorlds?.knows(back.world)) return false;
    this.ledger.hold(record);
    this.ledger.change(account, { world: back.world, character: { ...character, at: back.at } }, false);
    return true;
  }

  /** Removes the bodies of a save that is older than their accounts. Returns those accounts. */
  async removeStale(): Promise<string[]> {
    const stale = await this.ledger.dropStale();
    for (const account of stale) {
      const player = this.playing.get(account);
      if (player) this.takeOut(account, player);
    }
    return stale;
  }

  private play(account: string, { body }: Character, id: number): Player {
    const player = new Player(this.simulation, body.proto, body.name, id);
    this.players.add(player);
    this.playing.set(account, player);
    return player;
  }

  private takeOut(account: string, player: Player, destination?: string): Character | undefined {
    const words = ["logout", String(player.lastBody), ...(destination === undefined ? [] : [destination])];
    this.players.all.delete(player);
    this.playing.delete(account);
    const { data } = this.simulation.execute(lineOf(words));
    this.onMoved();
    return data.character ? withOwnName(data.character as Character, player) : undefined;
  }

  private note(account: string, player: Player, character: Character): void {
    this.ledger.change(account, { world: this.ledger.world, character: withOwnName(character, player) }, true);
  }

  private save(): SavedAccount[] {
    const { ledger, playing, simulation } = this;
    for (const [account, player] of playing) {
      const character = characterOf(simulation.world, player.lastBody);
      if (character) this.note(account, player, character);
    }
    return ledger.all().map(([account, record]) => ({ record, body: playing.get(account)?.lastBody ?? null }));
  }
}
