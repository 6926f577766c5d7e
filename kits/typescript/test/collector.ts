import { type Batch, type CallRecord, type Catalogue, flush } from "../src";

/** Stands in for the dashboard, in this process. */
export function collector() {
  const batches: Batch[] = [];
  return {
    deliver: (batch: Batch) => batches.push(batch),
    async calls(): Promise<CallRecord[]> {
      await flush();
      return batches.flatMap((batch) => batch.calls);
    },
    async catalogues(): Promise<Catalogue[]> {
      await flush();
      return batches.flatMap((batch) => batch.catalogues);
    },
  };
}
