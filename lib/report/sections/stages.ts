import { failureShape } from "@/lib/counts/failure-shape";
import { describeShape } from "@/lib/counts/wording";
import { STAGES } from "@/lib/model/results";
import { STAGE_LABELS, STAGE_QUESTIONS } from "@/lib/model/stages";
import { figure, shareCell } from "@/lib/report/cells";
import type { ReportSubject, Section } from "@/lib/report/section";
import { formatCount } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

export function stagesSection({ summary }: ReportSubject): Section | null {
  if (summary.fail === 0) return null;
  const shape = describeShape(failureShape(summary));
  const failures = plural(summary.fail, "failure");
  return {
    title: "Where the loop broke",
    sentences: [
      shape ? `The ${failures} are ${shape}.` : `With ${failures}, no stage stands out yet.`,
      "Connection and discovery happen before a call arrives, so a server cannot observe them.",
    ],
    table: {
      columns: [{ heading: "Stage" }, { heading: "Question" }, figure("Failed"), figure("Share")],
      rows: STAGES.map((stage) => [
        STAGE_LABELS[stage],
        STAGE_QUESTIONS[stage],
        formatCount(summary[stage]),
        shareCell(summary[stage], summary.fail),
      ]),
    },
  };
}
