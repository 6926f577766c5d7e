export const TRACKERS = ["linear", "github"] as const;
export type TrackerName = (typeof TRACKERS)[number];

/** `filing`: sent, or about to be, with no answer stored. `gone`: deleted in the tracker. */
export type TicketState = "filing" | "open" | "done" | "dropped" | "gone";

export const TRACKER_LABELS: Record<TrackerName, string> = {
  linear: "Linear",
  github: "GitHub",
};

export const TICKET_STATE_LABELS: Record<TicketState, string> = {
  filing: "Not confirmed",
  open: "Open",
  done: "Done",
  dropped: "Not planned",
  gone: "Deleted",
};

export const DEFAULT_DAILY_HOUR = 9;
