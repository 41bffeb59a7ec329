import { format } from "node:util";
import { curbHeapGrowth, openCluster, openLog } from "@populace/toolkit";
import { logDiagnostics } from "./diagnostics.js";
import { counted, Exit, Failure, print } from "./output.js";
import type { ServeOptions } from "./serve-run.js";
import { stopSignal } from "./stop-signals.js";

interface ClusterOptions extends Omit<ServeOptions, "record"> {
  readonly redis: string;
  readonly acceptDataLoss?: boolean;
  readonly address?: string;
  readonly record?: boolean;
}

export async function clusterCommand(file: string, options: ClusterOptions): Promise<Exit> {
  curbHeapGrowth();
  const { plan, warnings } = openCluster(file, options);
  const log = await openLog(options.log);
  logDiagnostics(warnings, log);
  const [{ ClusterError, startNode }, { ListenError }] = await Promise.all([
    import("@populace/cluster"),
    import("@populace/server"),
  ]);
  // Colyseus writes there, and lets only its own server give it another logger.
  console.error = (...parts) => log({ level: "warn", event: "console", message: format(...parts) });
  const { maxClients, maxPlayers, playerProto: playerPrototype, grace: graceSeconds, possess: possession } = options;
  const serverOptions = {
    maxClients,
    maxPlayers,
    playerPrototype,
    graceSeconds,
    possession,
    playerSees: options.playerSees,
  };
  const stopped = stopSignal();
  const node = await startNode({ ...options, origins: options.allowOrigin, plan, serverOptions, log }).catch(
    (error) => {
      throw error instanceof ClusterError || error instanceof ListenError ? new Failure(error.message) : error;
    },
  );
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
