import { isDeepStrictEqual } from "node:util";
import { and, eq, isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations, revisions } from "@/db/schema/conversations";
import { labels, roundItems, rounds } from "@/db/schema/labels";
import { requireRevisionCalls, subjectOf } from "@/lib/calibration/revision-calls";
import { saveLabel } from "@/lib/calibration/save-label";
import { resolveConversationId } from "@/lib/conversations/redirects";
import type { LabelVerdict } from "@/lib/model/label";
import type { Row } from "@/lib/readers/format";
import { objectIn } from "@/lib/readers/look-up";
import { fileRows } from "@/lib/readers/rows";
import { getOrMake } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";
import type { Json } from "@/lib/util/json";
import {
  asIdentifier,
  type IncomingLabel,
  type LabelDefaults,
  readLabelRecord,
  UNNAMED,
} from "./label-record";

async function describedBy(db: Database, projectId: string, label: IncomingLabel) {
  const { conversation_id: id, outcome_id: outcomeId, customer, user } = label;
  const liveId = id && (await resolveConversationId(db, projectId, id));
  if (liveId) return eq(conversations.id, liveId);
  if (outcomeId) {
    return and(
      eq(conversations.outcomeId, outcomeId),
      customer === undefined ? undefined : eq(conversations.customer, customer),
      user === undefined ? undefined : eq(conversations.user, user),
    );
  }
  if (id) throw new UserError("not_found", `no conversation has the id ${id}`);
  throw new UserError("invalid_input", 'needs "revision_id", "conversation_id" or "outcome_id"');
}

/** The revision that a record names, or else the present one of the conversation that it names. */
async function findRevisionId(
  db: Database,
  projectId: string,
  label: IncomingLabel,
): Promise<string> {
  const { revision_id: named, outcome_id: outcomeId } = label;
  if (named) {
    const isNamed = and(eq(revisions.projectId, projectId), eq(revisions.id, named));
    if ((await db.$count(revisions, isNamed)) > 0) return named;
    const advice = "leave it out to label the conversation as it is now";
    throw new UserError("not_found", `this project has no revision ${named}; ${advice}`);
  }

  const [found, another] = await db
    .select({ revisionId: conversations.revisionId })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), await describedBy(db, projectId, label)))
    .limit(2);
  if (!found) throw new UserError("not_found", `no conversation has the outcome_id ${outcomeId}`);
  if (another) {
    const advice = 'add "customer" and "user", or give "conversation_id"';
    throw new UserError(
      "conflict",
      `several conversations have the outcome_id ${outcomeId}; ${advice}`,
    );
  }
  if (found.revisionId) return found.revisionId;
  throw new UserError("conflict", "the conversation is pending; import again once it is graded");
}

export type LabelFate = "added" | "changed" | "unchanged";

export interface LabelImport extends Record<LabelFate, number> {
  rejected: { line: number; reason: string }[];
}

/** A label rejoins its round only if that round is here, drew it, and takes labels of its source. */
async function roundOf(db: Database, projectId: string, revisionId: string, label: IncomingLabel) {
  if (!label.round_id) return null;
  const [round] = await db
    .select({ id: rounds.id, simulated: rounds.simulated })
    .from(rounds)
    .innerJoin(
      roundItems,
      and(eq(roundItems.projectId, projectId), eq(roundItems.roundId, rounds.id)),
    )
    .where(
      and(
        eq(rounds.projectId, projectId),
        eq(rounds.id, label.round_id),
        eq(roundItems.revisionId, revisionId),
      ),
    );
  return round && label.source === (round.simulated ? "simulated" : "person") ? round.id : null;
}

/** Two people who differ, and are not named, must not pass for one who changed their mind. */
function refuseContradiction(
  earlier: Map<string, LabelVerdict>,
  key: string,
  verdict: LabelVerdict,
): void {
  if (getOrMake(earlier, key, () => verdict) === verdict) return;
  throw new UserError(
    "conflict",
    'contradicts an earlier record; say who made each in "labelled_by"',
  );
}

/** Stores one record. Throws a `UserError`, whose message follows a line number, for a bad one. */
export async function importLabel(
  db: Database,
  projectId: string,
  record: unknown,
  defaults: LabelDefaults = {},
  earlierInFile = new Map<string, LabelVerdict>(),
): Promise<LabelFate> {
  const label = readLabelRecord(record, defaults);
  const { source, labelled_by: author, verdict, result = null, note = "", flags = [] } = label;
  const revisionId = await findRevisionId(db, projectId, label);
  if (author === UNNAMED) refuseContradiction(earlierInFile, `${revisionId} ${source}`, verdict);
  const roundId = await roundOf(db, projectId, revisionId, label);

  const said = { verdict, result, note, flags };
  const [before] = await db
    .select({
      verdict: labels.verdict,
      result: labels.result,
      note: labels.note,
      flags: labels.flags,
    })
    .from(labels)
    .where(
      and(
        eq(labels.projectId, projectId),
        eq(labels.revisionId, revisionId),
        roundId === null ? isNull(labels.roundId) : eq(labels.roundId, roundId),
        eq(labels.source, source),
        eq(labels.author, author),
      ),
    );
  if (isDeepStrictEqual(before, said)) return "unchanged";
  if (before && roundId !== null) {
    const advice = 'clear its "round_id" to add it as a second opinion';
    throw new UserError("conflict", `would change a blind label from a round; ${advice}`);
  }

  await saveLabel(db, {
    ...said,
    ...subjectOf(revisionId, await requireRevisionCalls(db, projectId, revisionId)),
    projectId,
    roundId,
    source,
    author,
    revised: label.revised,
    firstVerdict: label.first_verdict,
    createdAt: label.labelled_at,
  });
  return before ? "changed" : "added";
}

const ID_COLUMNS = ["revision_id", "conversation_id", "outcome_id"];
/** The apostrophe with which an export keeps a spreadsheet from running a cell. */
const FORMULA_GUARD = /^'(?=[=+\-@\t\r＝＋－＠])/;

function recordIn(row: Row): Json {
  if ("problem" in row) throw new UserError("invalid_input", row.problem);
  if (!row.delimiter) return row.record;
  const cells = Object.entries(objectIn(row.record));
  return Object.fromEntries(
    cells.map(([name, cell]) => [name, String(cell).replace(FORMULA_GUARD, "")]),
  );
}

/** Stores every good record, and says what is wrong with the rest. Importing again adds nothing. */
export async function importLabelFile(
  db: Database,
  projectId: string,
  bytes: Uint8Array,
  defaults: LabelDefaults = {},
): Promise<LabelImport> {
  const done: LabelImport = { added: 0, changed: 0, unchanged: 0, rejected: [] };
  const earlier = new Map<string, LabelVerdict>();
  let isEmpty = true;
  for await (const row of fileRows([bytes], (name) => ID_COLUMNS.includes(asIdentifier(name)))) {
    isEmpty = false;
    try {
      done[await importLabel(db, projectId, recordIn(row), defaults, earlier)] += 1;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      done.rejected.push({ line: row.line, reason: error.message });
    }
  }
  if (isEmpty) throw new UserError("invalid_input", "The file holds no labels.");
  return done;
}
