import { getOrInsert } from "@populace/content";
import { Arguments, type Command, CommandError, LOUD_RATE, type RateLimit, type World } from "@populace/core";
import type { ServeSettings } from "@populace/embedding";
import { lineOf, PlayerVisibility, type Reply, refusalOf, replyOf, type Simulation } from "@populace/simulation";
import { TokenBucket } from "../network/token-bucket.js";
import { withoutPaths } from "./file-paths.js";

/** The milliseconds a second that queries may take, and the burst: for one client, and for all together. */
const OWN_QUERY_MS = [50, 500] as const;
const SHARED_QUERY_MS = [150, 1000] as const;
/** A player's actions are recorded, and kept for rewinding, so they are limited. No screen or gamepad is this fast. */
const ACTION_RATE = [300, 600] as const;
const LONGEST_ACTION = 512;

export type PlayerRules = Required<Pick<ServeSettings, "possess" | "playerSees">>;

/** One for each world, which all players' commands reuse, as it holds large buffers. */
const visibilities = new WeakMap<World, PlayerVisibility>();

export const sharedQueryTime = (): TokenBucket => new TokenBucket(...SHARED_QUERY_MS);

function refuseIfOverdrawn(tokenBucket: TokenBucket, cause: string): void {
  const retryAfter = Math.ceil(tokenBucket.waitMs / 100) / 10;
  if (retryAfter > 0) throw new CommandError(`${cause}; try again in ${retryAfter} s`, { refused: "rate", retryAfter });
}

/** What one viewer or player may run, and how much of it. */
export class Permissions {
  private readonly queryTime = new TokenBucket(...OWN_QUERY_MS);
  private readonly actions = new TokenBucket(...ACTION_RATE);
  private readonly allowances = new Map<RateLimit, TokenBucket>();

  constructor(
    private readonly simulation: Simulation,
    private readonly role: "viewer" | "player",
    private readonly sharedTime: TokenBucket,
    private readonly rules: PlayerRules,
  ) {}

  get hasLimitedSight(): boolean {
    return this.role === "player" && this.rules.playerSees !== "all";
  }

  execute(given: string, body: number | null, toggles: Map<string, number>): Reply {
    const { role, simulation, hasLimitedSight } = this;
    try {
      const { command, words } = simulation.commandLine.translate(given, { role, hasLimitedSight }, body);
      const run = (): Reply =>
        hasLimitedSight
          ? this.runWithinSight(command, words, body)
          : this.redact(command, simulation.execute(lineOf([command.name, ...words]), toggles), body);
      this.limitRate(command);
      const reply = command.changesWorld ? this.act(command.name, words, run) : this.query(run);
      // The server's log has the cause, which may name what the player cannot see.
      return reply.data.refused === "fault" ? { ...reply, text: `${command.name} failed on the server` } : reply;
    } catch (error) {
      return refusalOf(error);
    }
  }

  private runWithinSight(command: Command, words: readonly string[], body: number | null): Reply {
    const { world } = this.simulation;
    const visibility = (visibilities.get(world) ?? new PlayerVisibility(world)).lookFrom(body);
    visibilities.set(world, visibility);
    try {
      const outcome = command.forPlayer?.(new Arguments(words, command.parameters, world), visibility) ?? [];
      return "text" in outcome ? replyOf(outcome) : this.simulation.execute(lineOf([command.name, ...outcome]));
    } catch (error) {
      return refusalOf(error);
    }
  }

  private redact(command: Command, reply: Reply, body: number | null): Reply {
    return reply.ok && command.redact ? replyOf(command.redact(reply, body)) : reply;
  }

  private limitRate({ name, rateLimit }: Command): void {
    if (!rateLimit) return;
    const { perSecond, burst = Math.max(1, 2 * perSecond) } = rateLimit;
    // A bucket may be overdrawn by one.
    const allowance = getOrInsert(this.allowances, rateLimit, () => new TokenBucket(perSecond, burst - 1));
    const what = rateLimit === LOUD_RATE ? `${name}, or do the like,` : name;
    refuseIfOverdrawn(allowance, `you may ${what} ${perSecond} times a second`);
    allowance.spend(1);
  }

  private act(name: string, words: readonly string[], run: () => Reply): Reply {
    if (lineOf([name, ...words]).length > LONGEST_ACTION)
      throw new CommandError(`a player's command has at most ${LONGEST_ACTION} characters`);
    if (name === "possess" && !this.rules.possess)
      throw new CommandError("this server does not let players take over NPCs", { refused: "role" });
    refuseIfOverdrawn(this.actions, `you may act ${ACTION_RATE[0]} times a second`);
    this.actions.spend(1);
    return run();
  }

  private query(run: () => Reply): Reply {
    refuseIfOverdrawn(this.queryTime, "your queries have used up their share of the server's time");
    refuseIfOverdrawn(this.sharedTime, "the server is busy with other clients' queries");
    const start = performance.now();
    const reply = withoutPaths(run(), this.simulation);
    const ms = performance.now() - start;
    this.queryTime.spend(ms);
    this.sharedTime.spend(ms);
    return reply;
  }
}
