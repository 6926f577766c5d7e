import type { Fault } from "../server";
import type { Journey } from "./agent";
import { Dice } from "./dice";
import * as changes from "./journeys/changes";
import * as explorations from "./journeys/explorations";
import * as lookUps from "./journeys/look-ups";
import * as pipelines from "./journeys/pipelines";
import * as queries from "./journeys/queries";
import * as wishes from "./journeys/wishes";
import { MOVING_CUSTOMER, USERS } from "./people";
import { type PlannedVisit, playVisits, type Release, type Traffic } from "./play";

export const DAY_MS = 86_400_000;
const HOUR_MS = 3_600_000;
export const DAYS = 56;
const VISITS = { weekday: 34, weekend: 9 };
const JOURNEYS = [lookUps, pipelines, queries, explorations, changes, wishes].flatMap((group) =>
  Object.values<Journey>(group),
);

/** In days from the start. */
export const TICKET_DAY = 17;
export const MOVE_DAY = 28;
export const FIX_DAY = 31;
export const DRIFT_DAY = 46;

const NEVER_FIXED: Fault[] = [
  "search_misses",
  "blank_descriptions",
  "no_create_tool",
  "short_lists",
  "stale_marts",
  "errors_as_text",
  "lost_writes",
];

export function releaseOn(day: number): Release {
  if (day < FIX_DAY) return { version: "1.4.0", faults: [...NEVER_FIXED, "confusing_argument"] };
  if (day < DRIFT_DAY) return { version: "1.5.0", faults: NEVER_FIXED };
  return { version: "1.6.0", faults: [...NEVER_FIXED, "type_drift"] };
}

function planDay(start: Date, day: number, dice: Dice): PlannedVisit[] {
  const midnight = start.getTime() + day * DAY_MS;
  const usual = day % 7 < 5 ? VISITS.weekday : VISITS.weekend;
  const times = Array.from({ length: usual + dice.between(-4, 4) }, () =>
    dice.between(7 * HOUR_MS, 19 * HOUR_MS),
  );
  return times
    .sort((a, b) => a - b)
    .map((time, index) => {
      const user = dice.pick(USERS);
      const journey = dice.pick(JOURNEYS, ({ weights }) => weights[user.job] ?? 0);
      return {
        id: `d${day}v${index}`,
        startsAt: midnight + time,
        user,
        journey,
        release: releaseOn(day),
        hasMoved: day >= MOVE_DAY && user.customer.name === MOVING_CUSTOMER,
      };
    });
}

/** The Monday from which eight whole weeks end before `now`. */
export function startBefore(now: Date): Date {
  const today = Math.floor(now.getTime() / DAY_MS);
  const daysSinceMonday = (now.getUTCDay() + 6) % 7;
  return new Date((today - daysSinceMonday - DAYS) * DAY_MS);
}

/** Eight weeks of traffic. Whatever the start, the calls are the same but for their dates. */
export function playHistory(start: Date): Promise<Traffic> {
  const dice = new Dice("demo");
  const visits = Array.from({ length: DAYS }, (_, day) => planDay(start, day, dice)).flat();
  return playVisits(visits, dice);
}
