import { isDeepStrictEqual } from "node:util";
import type { Database } from "@/db/client";
import type { GradeRow } from "@/db/schema/grades";
import {
  catalogueIdsInForce,
  loadCatalogueHistory,
  loadCatalogues,
} from "@/lib/calls/catalogues-in-force";
import type { Stitched } from "@/lib/conversations/stitch";
import { type JudgeGrade, loadJudgeGrades } from "@/lib/judge/grades";
import { currentGraderVersion } from "@/lib/judge/versions";
import type { Ruling, Witness } from "@/lib/model/grade";
import { type UnmeasurableReason, whyUnmeasurable } from "@/lib/model/measurability";
import type { ReadCall } from "@/lib/model/reading";
import { withoutReports } from "@/lib/model/signals";
import { applyRules } from "@/lib/rules/apply-rules";
import { findWitness, soughtBy } from "@/lib/rules/witnesses";
import { logFault } from "@/lib/runtime/log";
import { distinct, type NonEmpty } from "@/lib/util/collections";
import { hashOf, uuidOf } from "@/lib/util/hash";
import { storableText } from "@/lib/util/text";

export interface ReadConversation extends Stitched {
  readCalls: NonEmpty<ReadCall>;
}

export interface Assessed extends ReadConversation {
  unmeasurableReason: UnmeasurableReason | null;
  /** Null when it is unmeasurable. */
  grade: Omit<GradeRow, "createdAt"> | null;
  /** The judge's latest grade of the same revision and inputs, which need not be paid for again. */
  judgeGrade: JudgeGrade | null;
  /** Of the names that came back empty and have no witness yet. */
  soughtKeys: string[];
}

/** One conversation that trips a rule must not hold up the rest. */
function applyRulesSafely(input: Parameters<typeof applyRules>[0]): Ruling {
  try {
    return applyRules(input);
  } catch (error) {
    logFault(error, "The rules failed on a conversation");
    const reason = "The rules failed on this conversation. The worker's log has the cause.";
    return { result: null, rule: "rules_failed", reason, evidence: [], infra: false };
  }
}

async function seekWitnesses(db: Database, projectId: string, calls: NonEmpty<ReadCall>) {
  const witnesses: Witness[] = [];
  const soughtKeys: string[] = [];
  for (const sought of soughtBy(calls)) {
    const witness = await findWitness(db, projectId, calls, sought);
    if (witness) witnesses.push(witness);
    else soughtKeys.push(sought.key);
  }
  return { witnesses, soughtKeys };
}

/** Gathers each conversation's catalogues and witnesses, and applies the rules. */
export async function assess(
  tx: Database,
  projectId: string,
  conversations: readonly ReadConversation[],
): Promise<Assessed[]> {
  const graderVersion = await currentGraderVersion(tx, projectId);
  const history = await loadCatalogueHistory(tx, projectId);
  const needed = distinct(
    conversations.flatMap(({ calls }) => catalogueIdsInForce(history, calls)),
  );
  const loaded = await loadCatalogues(tx, projectId, needed);
  const revisionIds = conversations.map(({ revisionId }) => revisionId);
  const judgeGrades = await loadJudgeGrades(tx, projectId, revisionIds, graderVersion);

  async function gradeOf({ revisionId, readCalls }: ReadConversation) {
    const calls = withoutReports(readCalls);
    const catalogueIds = catalogueIdsInForce(history, calls);
    const catalogues = loaded.filter(({ id }) => catalogueIds.includes(id));
    const { witnesses, soughtKeys } = await seekWitnesses(tx, projectId, calls);
    const ruling = applyRulesSafely({ calls, catalogues, witnesses });

    const witnessCallIds = distinct(witnesses.map((witness) => witness.callId));
    const inputs = [catalogueIds, witnessCallIds];
    const meanings = calls.flatMap(({ reading }) =>
      reading.meaning ? `${reading.replyKey} ${reading.meaning}` : [],
    );
    const inputsHash = hashOf([...inputs, ...distinct(meanings)]);
    const grade = {
      projectId,
      ...ruling,
      reason: storableText(ruling.reason),
      id: uuidOf([revisionId, graderVersion, "rules", inputsHash]),
      gradedBy: "rules" as const,
      revisionId,
      graderVersion,
      catalogueIds,
      witnessCallIds,
      inputsHash,
      findings: null,
      probability: 1,
    };
    // The judge read the reply for itself, so a member's word on it is not paid for again.
    const judgeGrade = judgeGrades
      .get(revisionId)
      ?.find((each) => isDeepStrictEqual([each.catalogueIds, each.witnessCallIds], inputs));
    return { grade, judgeGrade: judgeGrade ?? null, soughtKeys };
  }

  const assessed: Assessed[] = [];
  for (const conversation of conversations) {
    const unmeasurableReason = whyUnmeasurable(conversation.calls);
    const graded = unmeasurableReason
      ? { grade: null, judgeGrade: null, soughtKeys: [] }
      : await gradeOf(conversation);
    assessed.push({ unmeasurableReason, ...conversation, ...graded });
  }
  return assessed;
}
