import {
  couldMove,
  decidedIn,
  isMostlyUndecided,
  satisfaction,
  satisfactionRange,
} from "@/lib/counts/rates";
import type { Summary } from "@/lib/counts/summary";
import { isWeighted } from "@/lib/counts/tally";
import { formatRange, formatShare } from "@/lib/counts/wording";
import { VERDICTS } from "@/lib/model/results";
import { VERDICT_LABELS } from "@/lib/model/stages";
import type { ReportSubject, Section } from "@/lib/report/section";
import { type CorrectedRate, loadCorrectedRate } from "@/lib/screens/calibration/corrected-rate";
import { formatCount, formatDayRange, formatPercent } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { figure, shareCell } from "./section";

function whatLabelsSay(corrected: CorrectedRate): string[] {
  const { rate, conversations, labels, from, to, simulated } = corrected;
  const population = `${plural(conversations, "measurable conversation")} of ${formatDayRange(from, to)}`;
  return [
    `Going by ${simulated ? "simulated labels" : "reviewers"}, users got what they came for in ` +
      `${formatPercent(rate)} of the ${population}.`,
    `The 95% interval is ${formatRange(corrected)}, from ${plural(labels, "label")}.`,
  ];
}

function whatTheGraderSays(summary: Summary): string[] {
  if (decidedIn(summary) === 0) return [];
  const decided = plural(decidedIn(summary), "decided conversation");
  return [`The grader's raw rate is ${formatPercent(satisfaction(summary))} of ${decided}.`];
}

function whatUsersGot(summary: Summary, corrected: CorrectedRate | null): string[] {
  if (corrected) return [...whatLabelsSay(corrected), ...whatTheGraderSays(summary)];
  const range = satisfactionRange(summary);
  if (!range) return ["It is not known: no conversation has been graded."];
  if (isMostlyUndecided(summary)) {
    return [
      `Satisfaction could be ${formatRange(range)}: ${formatCount(summary.undecided)} of ` +
        `${plural(summary.measurable, "measurable conversation")} got no verdict.`,
      "The rules decide only plain cases. A judge, or 50 labels, would narrow the range.",
    ];
  }
  const rate = formatPercent(satisfaction(summary));
  const decided = plural(decidedIn(summary), "decided conversation");
  const weighting = isWeighted(summary) ? ", weighted for the judge's sample" : "";
  const answer = `Users got what they came for, wholly or partly, in ${rate} of ${decided}${weighting}.`;
  if (!couldMove(summary)) return [answer];
  return [answer, `With the undecided, it could be ${formatRange(range)}.`];
}

function whatTracesShow(summary: Summary): string[] {
  const { calls, failedCalls, hiddenErrors, fail, cleanFailures } = summary;
  const success = [`${formatShare(calls - failedCalls, calls)} of calls reported no failure.`];
  if (hiddenErrors > 0) {
    const without = formatShare(calls - failedCalls - hiddenErrors, calls);
    success.push(
      `${formatCount(hiddenErrors)} of those answered with an error, so ${without} gave none.`,
    );
  }
  if (cleanFailures === 0) return success;
  const share = `${formatCount(cleanFailures)} of ${plural(fail, "failed conversation")}`;
  return [...success, `In ${share}, every call was a clean 200.`];
}

function whatIsMissing({ unmeasurableBecause: because }: Summary): string[] {
  const lacks = [
    { count: because.no_ask + because.no_ask_or_output, what: "an ask (send user_query)" },
    { count: because.no_output + because.no_ask_or_output, what: "an output (send response)" },
  ];
  return lacks
    .filter(({ count }) => count > 0)
    .map(({ count, what }) => `${plural(count, "conversation")} cannot be graded without ${what}.`);
}

export async function satisfactionSection(subject: ReportSubject): Promise<Section> {
  const { db, project, summary } = subject;
  const corrected = await loadCorrectedRate(db, project);
  return {
    title: "Did users get what they came for?",
    sentences: [
      ...whatUsersGot(summary, corrected),
      ...whatTracesShow(summary),
      ...whatIsMissing(summary),
    ],
    table: {
      columns: [{ heading: "Verdict" }, figure("Conversations"), figure("Share")],
      rows: VERDICTS.filter((verdict) => verdict !== "pending" || summary.pending > 0).map(
        (verdict) => [
          VERDICT_LABELS[verdict],
          formatCount(summary[verdict]),
          shareCell(summary[verdict], summary.conversations),
        ],
      ),
    },
  };
}
