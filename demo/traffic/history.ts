import type { Fault } from "../server";
import type { Journey } from "./agent";
import { Dice } from "./dice";
import * as changes from "./journeys/changes";
import * as explorations from "./journeys/explorations";
import * as lookUps from "./journeys/look-ups";
import * as pipelines from "./journeys/pipelines";
import * as queries from "./journeys/queries";
import * as wishes from "./journeys/wishes";
import { MOVING_CUSTOMER, USERS, type User } from "./people";
import { type PlannedVisit, playVisits, type Release, type Traffic } from "./play";

export const DAY_MS = 86_400_000;
const HOUR_MS = 3_600_000;
export const DAYS = 56;
const VISITS = { weekday: 34, weekend: 9 };
/** By name, since bundlers differ in the order of a module's exports, and the dice depend on it. */
const JOURNEYS = Object.entries<Journey>({
  ...lookUps,
  ...pipelines,
  ...queries,
  ...explorations,
  ...changes,
  ...wishes,
})
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(([, journey]) => journey);

/** What some customers chiefly use the server for. The rest of their visits go by each user's job. */
const MAIN_USES: Record<string, Journey> = {
  "Cobblemoor Clinics": changes.createTerm,
  "Daybell Media": lookUps.listColumns,
  "Ginkawa Health": lookUps.findTopic,
  "Juniperline Cargo": wishes.exportTable,
};
const MAIN_USE_SHARE = 0.25;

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

function pickJourney({ customer, job }: User, dice: Dice): Journey {
  const mainUse = MAIN_USES[customer.name];
  if (mainUse && dice.chance(MAIN_USE_SHARE)) return mainUse;
  return dice.pick(JOURNEYS, ({ weights }) => weights[job] ?? 0);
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
      const journey = pickJourney(user, dice);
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
