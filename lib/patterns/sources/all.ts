import type { Source } from "@/lib/patterns/source";
import { callErrors } from "./call-errors";
import { drift } from "./drift";
import { friction } from "./friction";
import { reports } from "./reports";
import { silentFailures } from "./silent-failures";

/** Everything that feeds the fix list. */
export const SOURCES: readonly Source[] = [callErrors, silentFailures, friction, drift, reports];

/** Raise it whenever a source is added or would answer differently, so that history is read again. */
export const SOURCES_VERSION = 1;
