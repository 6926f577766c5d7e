import { Recent } from "../recent";
import type { Identity } from "../records/payloads";
import type { StartedCall } from "../records/record";
import { Directory } from "./directory";
import type { ServerInfo } from "./protocol";

export interface OpenCall extends StartedCall {
  identity: Promise<Identity>;
}

const CAPACITY = 1000;

/** What must outlive a connection, because a stateless server has a new one for each request. */
export class ServerMemory {
  readonly directory = new Directory();
  /** Calls that were answered with a task, by its id. */
  readonly tasks = new Recent<string, OpenCall>(CAPACITY);
  /** By goal and tool. */
  readonly cursorsFollowed = new Recent<string, number>(CAPACITY);

  constructor(public info: ServerInfo = {}) {}
}

const memories = new Recent<string, ServerMemory>(CAPACITY);

/** Shared by every instance in this process that has the same name and version. */
export function memoryOf(info: ServerInfo): ServerMemory {
  const key = JSON.stringify([info.name, info.version]);
  const memory = memories.get(key) ?? new ServerMemory(info);
  memories.set(key, memory);
  return memory;
}
