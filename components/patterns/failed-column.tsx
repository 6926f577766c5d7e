import { Drill } from "@/components/charts/drill";
import type { PlainColumn } from "@/components/charts/plain-table";
import type { Slice } from "@/components/charts/slice";
import type { Pattern } from "@/lib/fixes/list-patterns";
import { sliceOf } from "./links";

/** Left out where it would hold only zeros, which may mean no more than that nothing is decided. */
export function failedColumn(slice: Slice, rows: readonly Pattern[]): PlainColumn<Pattern>[] {
  if (rows.every(({ failed }) => failed === 0)) return [];
  const cell = ({ id, failed }: Pattern) => (
    <Drill slice={sliceOf(slice, id, "failed")} count={failed} />
  );
  return [{ id: "failed", header: "Failed", cell, wideOnly: true }];
}
