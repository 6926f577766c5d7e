import type { Database } from "@/db/client";
import { estimateBackfill } from "@/lib/judge/backfill";
import { describeEstimate } from "@/lib/judge/cost-estimate";
import { openLiveJudge } from "@/lib/judge/judge";
import { modelAccess } from "@/lib/judge/model";
import { saveJudgeLimits } from "@/lib/judge/settings";
import { loadJudgeStatus, unfinishedWork } from "@/lib/judge/status";
import { judgeDue } from "@/lib/pipeline/judge-due";
import { getConfig } from "@/lib/runtime/config";
import { formatCount } from "@/lib/util/format";
import { note, showProgress } from "./terminal";

/** Has the judge, if one is set, grade what the rules left in a throw-away project. */
export async function judgeFiles(db: Database, projectId: string): Promise<void> {
  const config = getConfig();
  if (!modelAccess(config)) return;
  // An audit changes no verdict, and would be thrown away unread.
  await saveJudgeLimits(db, projectId, { auditRate: 0 });
  const judge = await openLiveJudge(db, projectId, config);
  const estimate = await estimateBackfill(db, judge, {});
  if (estimate.conversations === 0) return;
  note(`Asking ${judge.spec.model} about ${describeEstimate({ ...estimate, days: 1 })}`);

  const total = formatCount(estimate.conversations);
  await judgeDue(db, projectId, config, {
    settleSeconds: 0,
    onProgress: (count) => showProgress(`Judged ${formatCount(count)} of ${total}`),
  });
  const warnings = unfinishedWork(await loadJudgeStatus(db, projectId, config));
  for (const warning of warnings) note(`warning: ${warning}`);
}
