import { PlainTable } from "@/components/charts/plain-table";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Term } from "@/components/ui/term";
import { formatShare } from "@/lib/counts/wording";
import type { Accuracy, Fit } from "@/lib/model/estimate";
import { FEWEST_LABELS } from "@/lib/model/label";
import { formatCount } from "@/lib/util/format";
import type { Fraction } from "@/lib/util/statistics";
import { plural } from "@/lib/util/text";

const rightIn = ({ served, failed }: Accuracy): Fraction => ({
  count: served.count + failed.count,
  total: served.total + failed.total,
});

function Right({ count, total }: Fraction) {
  return (
    <>
      {formatShare(count, total)}{" "}
      <span className="text-muted text-xs">
        ({formatCount(count)} of {formatCount(total)})
      </span>
    </>
  );
}

function describeFit({ labels, verdicts, accuracy, isUsed }: Fit): string {
  const examples = [
    ...(labels > 0 ? [plural(labels, "label")] : []),
    ...(verdicts > 0 ? [plural(verdicts, "judge’s verdict")] : []),
  ].join(" and ");
  if (isUsed && accuracy) {
    const isTied = rightIn(accuracy.learned).count === rightIn(accuracy.byEnding).count;
    const how = isTied
      ? "tells as many right as going by the ending, with truer chances"
      : "beats going by the ending";
    return `It has learned from ${examples}, and that ${how}.`;
  }
  if (accuracy) {
    return `What it could learn from ${examples} does not beat going by the ending, so it still goes by that.`;
  }
  const needs =
    labels + verdicts < FEWEST_LABELS
      ? `${FEWEST_LABELS} labels or judge’s verdicts, and has ${labels + verdicts}`
      : "labels of served users too";
  return `It goes by how each conversation ended. To learn from this project it needs ${needs}.`;
}

const NO_FIT: Fit = { labels: 0, verdicts: 0, accuracy: null, isUsed: false };

/** How far the estimate can be trusted on this project. */
export function EstimateCard({ fit = NO_FIT }: { fit?: Fit }) {
  const { accuracy, isUsed } = fit;
  const rows = accuracy && [
    { name: "Having learned", score: accuracy.learned, isInUse: isUsed },
    { name: "Going by the ending", score: accuracy.byEnding, isInUse: !isUsed },
  ];
  return (
    <Card title={<Term name="estimate">The estimate</Term>} description={describeFit(fit)}>
      {rows && (
        <PlainTable
          label="The estimate’s accuracy"
          rows={rows}
          rowKey={({ name }) => name}
          columns={[
            {
              header: <Term name="cross_validated">Cross-validated</Term>,
              cell: ({ name, isInUse }) => (
                <>
                  {name} {isInUse && <Badge tone="accent">In use</Badge>}
                </>
              ),
            },
            { header: "Told right", cell: ({ score }) => <Right {...rightIn(score)} /> },
            { header: "Of the served", cell: ({ score }) => <Right {...score.served} /> },
            { header: "Of the failed", cell: ({ score }) => <Right {...score.failed} /> },
          ]}
        />
      )}
    </Card>
  );
}
