import { isDeepStrictEqual } from "node:util";
import { and, eq, isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { labels, roundItems, rounds } from "@/db/schema/labels";
import { requireRevisionCalls, subjectOf } from "@/lib/calibration/revision-calls";
import { saveLabel } from "@/lib/calibration/save-label";
import type { Row } from "@/lib/readers/format";
import { objectIn } from "@/lib/readers/look-up";
import { fileRows } from "@/lib/readers/rows";
import { UserError } from "@/lib/util/errors";
import type { Json } from "@/lib/util/json";
import { findRevisionId } from "./find-revision";
import {
  asIdentifier,
  type IncomingLabel,
  type LabelDefaults,
  readLabelRecord,
} from "./label-record";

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

/** Stores one record. Throws a `UserError`, whose message follows a line number, for a bad one. */
export async function importLabel(
  db: Database,
  projectId: string,
  record: unknown,
  defaults: LabelDefaults = {},
): Promise<LabelFate> {
  const label = readLabelRecord(record, defaults);
  const { source, labelled_by: author, verdict, result = null, note = "", flags = [] } = label;
  const revisionId = await findRevisionId(db, projectId, label);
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
  let isEmpty = true;
  for await (const row of fileRows([bytes], (name) => ID_COLUMNS.includes(asIdentifier(name)))) {
    isEmpty = false;
    try {
      done[await importLabel(db, projectId, recordIn(row), defaults)] += 1;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      done.rejected.push({ line: row.line, reason: error.message });
    }
  }
  if (isEmpty) throw new UserError("invalid_input", "The file holds no labels.");
  return done;
}
