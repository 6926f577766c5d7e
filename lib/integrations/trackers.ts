import { TRACKERS, type TrackerName } from "@/lib/model/tickets";
import type { Config } from "@/lib/runtime/config";
import { githubIssues } from "./github-issues";
import { linearIssues } from "./linear-issues";
import type { Tracker } from "./tracker";

export function openTracker(name: TrackerName, config: Config): Tracker {
  return name === "linear" ? linearIssues(config) : githubIssues(config);
}

/** Those that the environment has a key for. */
export function availableTrackers(config: Config): TrackerName[] {
  const keys = { linear: config.VALUELOOP_LINEAR_KEY, github: config.VALUELOOP_GITHUB_TOKEN };
  return TRACKERS.filter((name) => keys[name]);
}
