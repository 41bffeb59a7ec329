import { type NodeOptions, startNode } from "@populace/cluster";
import { curbHeapGrowth, type LogFormat, logDiagnostics, openCluster, openLog } from "@populace/toolkit";
import { counted, Exit, print } from "../output.js";
import { stopSignal } from "../stop-requests.js";

type Options = Omit<NodeOptions, "plan" | "log"> & { readonly log: LogFormat };

export default async function cluster(file: string, options: Options): Promise<Exit> {
  curbHeapGrowth();
  const { plan, warnings } = openCluster(file, options);
  const log = await openLog(options.log);
  logDiagnostics(warnings, log);
  const stopped = stopSignal();
  const node = await startNode({ ...options, plan, log });
  const message = `This node of ${file} is on ${node.url} (${counted(plan.worlds.length, "world")} in the cluster)`;
  log({ level: "info", event: "started", message, url: node.url });
  await print(`${message}
Ask any node for a world by name, as in ${node.url}/${plan.worlds[0].name}
Ctrl-C hands its worlds over.`);
  await stopped;
  if (await node.drain()) {
    log({ level: "info", event: "stopped", message: "Stopped, with every world handed over." });
    return Exit.Done;
  }
  const failure = "not every world could be handed over: those will resume from their last checkpoints";
  log({ level: "error", event: "stopped", message: failure });
  return Exit.WrongInput;
}
