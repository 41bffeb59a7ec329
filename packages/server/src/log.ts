import type { LogEntry } from "@populace/embedding";

export type Log = (entry: LogEntry) => void;
