import useSWR from "swr";
import { projectHref } from "@/lib/filters/filters";
import type { ProjectStatus } from "@/lib/screens/shell/project-status";
import { fetchJson } from "./fetch-json";

const EXPECTANT_MS = 2_000;
const IDLE_MS = 15_000;

function pollingInterval(status: ProjectStatus | undefined): number {
  // Before the first poll there is no status here, since the page's own is only a fallback.
  const expectant = !status?.hasCalls || status.grading.state !== "current";
  return expectant ? EXPECTANT_MS : IDLE_MS;
}

/** Components that ask share one poll, which rests while the tab is hidden. */
export function useProjectStatus(slug: string, fallbackData?: ProjectStatus) {
  return useSWR<ProjectStatus>(projectHref(slug, "status"), fetchJson, {
    fallbackData,
    refreshInterval: pollingInterval,
    dedupingInterval: EXPECTANT_MS / 2,
  });
}
