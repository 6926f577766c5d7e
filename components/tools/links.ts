import type { Slice } from "@/components/charts/slice";
import { projectHref } from "@/lib/filters/filters";
import type { ToolKey } from "@/lib/signals/catalogue-history";

export type ToolView = "health" | "fields";

/** A tool's name can hold anything, so it travels as a filter and not in the path. */
export function toolHref(
  { slug, filters }: Slice,
  { server, tool }: Partial<ToolKey> & { tool: string },
  view: ToolView = "health",
): string {
  return projectHref(slug, `tools/${view}`, { ...filters, server: server ?? filters.server, tool });
}
