import type { Database } from "@/db/client";
import type { MaskSettings } from "@/lib/privacy/masker";
import type { Remask } from "./queue";

/** Takes one batch of one kind of row, from where `pass.after` points. */
export type Step = (
  tx: Database,
  pass: Remask,
  masks: MaskSettings,
) => Promise<{
  /** Null when none is left. */
  after: string[] | null;
  changedCalls?: number;
}>;
