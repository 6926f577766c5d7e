import { and, eq, inArray, lte, ne, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type Ticket, tickets } from "@/db/schema/integrations";
import type { Project } from "@/db/schema/projects";
import { requirePatternRow } from "@/lib/fixes/find-pattern";
import { type ChosenStatus, loadHistory, nextStatuses, setStatus } from "@/lib/fixes/life-cycle";
import { STATUS_LABELS } from "@/lib/model/patterns";
import { TRACKER_LABELS } from "@/lib/model/tickets";
import type { Config } from "@/lib/runtime/config";
import { UserError } from "@/lib/util/errors";
import { deliver } from "./file-ticket";
import { markdownText } from "./inert";
import { RateLimited } from "./service";
import { claimTicket, findTicket, isUnclaimed, updateClaimed } from "./ticket-rows";
import type { Issue } from "./tracker";
import { availableTrackers, openTracker } from "./trackers";

/** A closed ticket seldom changes, and there are ever more of them. */
const SYNC_SECONDS = { open: 600, closed: 3_600 };

const STATUS_FOR: Record<Issue["state"], ChosenStatus> = {
  open: "ticketed",
  done: "fixed",
  dropped: "wont_fix",
  gone: "open",
};

/** After a merge a pattern may have two tickets, and closing the spare one says nothing of it. */
async function speaksForPattern(db: Database, { projectId, patternId, id }: Ticket) {
  const pattern = await requirePatternRow(db, projectId, patternId);
  return (await findTicket(db, projectId, pattern.id))?.id === id;
}

/** What somebody did in the tracker becomes the pattern's status. */
async function pull(db: Database, ticket: Ticket, issue: Issue | null): Promise<Issue["state"]> {
  const state = issue?.state ?? "gone";
  const { projectId, patternId } = ticket;
  if (state === ticket.state) return state;
  const { status } = await requirePatternRow(db, projectId, patternId);
  const applies =
    state === "gone" ? status === "ticketed" : nextStatuses(status).includes(STATUS_FOR[state]);
  if (applies && (await speaksForPattern(db, ticket))) {
    await setStatus(db, projectId, patternId, STATUS_FOR[state], {
      actor: TRACKER_LABELS[ticket.tracker],
      note: ticket.reference ?? undefined,
      at: issue?.closedAt ?? undefined,
    });
  }
  await updateClaimed(db, ticket, { state });
  return state;
}

/** What the traffic has shown since goes to the ticket, which reopens if the fix did not hold. */
async function push(db: Database, config: Config, ticket: Ticket): Promise<void> {
  const tracker = openTracker(ticket.tracker, config);
  const pattern = await requirePatternRow(db, ticket.projectId, ticket.patternId);
  const [latest] = await loadHistory(db, ticket.projectId, pattern.id);
  if (!latest || latest.actor !== null || latest.ordinal <= ticket.toldEvent) return;
  if (!(await speaksForPattern(db, ticket))) return;

  if (latest.status !== "verified" && ticket.state === "done") {
    await tracker.reopen(ticket);
    await updateClaimed(db, ticket, { state: "open" });
  }
  await tracker.comment(
    ticket,
    `**${STATUS_LABELS[latest.status]}.** ${markdownText(latest.note ?? "")}`,
  );
  await updateClaimed(db, ticket, { toldEvent: latest.ordinal });
}

async function sync(db: Database, project: Project, config: Config, ticket: Ticket): Promise<void> {
  const after = (seconds: number) => sql`now() + make_interval(secs => ${seconds})`;
  try {
    if (ticket.state === "filing") return void (await deliver(db, project, config, ticket));
    const state = await pull(db, ticket, await openTracker(ticket.tracker, config).find(ticket));
    if (state !== "gone") await push(db, config, { ...ticket, state });
    const syncAt = after(SYNC_SECONDS[state === "open" ? "open" : "closed"]);
    await updateClaimed(db, ticket, { syncAt, claimedUntil: null, problem: null });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const wait = Math.max(SYNC_SECONDS.open, error instanceof RateLimited ? error.waitSeconds : 0);
    const claimedUntil = ticket.state === "filing" ? undefined : null;
    await updateClaimed(db, ticket, { syncAt: after(wait), claimedUntil, problem: error.message });
  }
}

/** At once, whenever it was due. */
export async function syncTicket(
  db: Database,
  project: Project,
  config: Config,
  id: string,
): Promise<void> {
  const claimed = await claimTicket(db, { projectId: project.id, id });
  if (claimed) await sync(db, project, config, claimed);
}

function isDue(config: Config) {
  const canReach = inArray(tickets.tracker, availableTrackers(config));
  return and(lte(tickets.syncAt, sql`now()`), ne(tickets.state, "gone"), isUnclaimed, canReach);
}

export async function syncDueTickets(
  db: Database,
  project: Project,
  config: Config,
  shouldStop: () => boolean = () => false,
): Promise<void> {
  const due = await db
    .select({ id: tickets.id })
    .from(tickets)
    .where(and(eq(tickets.projectId, project.id), isDue(config)))
    .orderBy(tickets.syncAt);
  for (const { id } of due) {
    if (!shouldStop()) await syncTicket(db, project, config, id);
  }
}

export async function projectsToSync(db: Database, config: Config): Promise<string[]> {
  const rows = await db
    .selectDistinct({ id: tickets.projectId })
    .from(tickets)
    .where(isDue(config));
  return rows.map(({ id }) => id);
}
