import type { Batch } from "../options";

/** Calls and catalogues, each already written as JSON. */
export interface Parcel {
  calls: string[];
  catalogues: string[];
}

export interface Destination {
  /** Resolves to how many calls were refused for good. Throws if it is worth another try. */
  send(parcel: Parcel): Promise<number>;
  /** For a process that is exiting, and can await nothing. Says whether the parcel arrived. */
  sendBlocking?(parcel: Parcel, timeoutMs: number): boolean;
}

export class RetryLater extends Error {
  constructor(
    message: string,
    readonly afterMs: number,
  ) {
    super(message);
  }
}

export function inProcess(deliver: (batch: Batch) => unknown): Destination {
  return {
    async send({ calls, catalogues }) {
      const parse = (json: string) => JSON.parse(json);
      await deliver({ calls: calls.map(parse), catalogues: catalogues.map(parse) });
      return 0;
    },
  };
}
