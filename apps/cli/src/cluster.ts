import { openCluster } from "@populace/toolkit";
import { type Command, Option } from "commander";
import { counted, Exit, Failure, print, printDiagnostics } from "./output.js";
import { addClientOptions, hostToken, type ServeOptions } from "./serve.js";
import { openLog } from "./serve-log.js";
import { plugin, prototypes, workers } from "./shared-options.js";

interface ClusterOptions extends Omit<ServeOptions, "record"> {
  readonly redis: string;
  readonly address?: string;
  readonly record?: boolean;
}

export function defineCluster(program: Command, finish: (status: Exit) => void): void {
  const command = program
    .command("cluster")
    .description("start a node that shares many worlds with others, through Redis")
    .argument("<CONFIG>", "the file that lists the worlds")
    .addOption(new Option("--redis <URL>", "as in redis://127.0.0.1:6379").env("POPULACE_REDIS").makeOptionMandatory())
    .option("--address <URL>", "where clients reach this node, if not where it listens");
  addClientOptions(command)
    .addOption(hostToken())
    .option("--record", "record each world's stay on this node, beside its saves")
    .addOption(workers())
    .addOption(prototypes())
    .addOption(plugin())
    .action(async (file, options) => finish(await clusterCommand(file, options)));
}

async function clusterCommand(file: string, options: ClusterOptions): Promise<Exit> {
  const { plan, warnings } = openCluster(file, options);
  printDiagnostics(warnings);
  const [{ ClusterError, startNode }, { ListenError }] = await Promise.all([
    import("@populace/cluster"),
    import("@populace/server"),
  ]);
  const log = await openLog(options.log);
  const { maxClients, maxPlayers, playerProto: playerPrototype, grace: graceSeconds, possess: possession } = options;
  const venue = { maxClients, maxPlayers, playerPrototype, graceSeconds, possession };
  // The listeners stay, because npm repeats the signal that the terminal has already sent.
  const stopped = new Promise((stop) => process.on("SIGINT", stop).on("SIGTERM", stop));
  const node = await startNode({ ...options, origins: options.allowOrigin, plan, venue, log }).catch((error) => {
    throw error instanceof ClusterError || error instanceof ListenError ? new Failure(error.message) : error;
  });
  const message = `This node of ${file} is on ${node.url} (${counted(plan.worlds.length, "world", "worlds")} in the cluster)`;
  log({ level: "info", event: "started", message, url: node.url });
  await print(
    `${message}\nAsk any node for a world by name, as in ${node.url}/${plan.worlds[0].name}\nCtrl-C hands its worlds over.`,
  );
  await stopped;
  if (await node.drain()) {
    log({ level: "info", event: "stopped", message: "Stopped, with every world handed over." });
    return Exit.Done;
  }
  log({
    level: "error",
    event: "stopped",
    message: "not every world could be handed over: those will resume from their last checkpoints",
  });
  return Exit.WrongInput;
}
