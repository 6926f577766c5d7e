import { Count, type Tallied } from "@/components/charts/count";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Term } from "@/components/ui/term";
import { isMostlyUndecided } from "@/lib/counts/rates";
import { projectHref } from "@/lib/filters/filters";
import { FEWEST_LABELS, REVIEW_BATCH } from "@/lib/model/label";
import type { Anchoring } from "@/lib/screens/overview/anchoring";

type NextStepProps = Tallied & { anchoring: Anchoring };

function Step({ slug, path, children }: { slug: string; path: string; children: string }) {
  return (
    <Link href={projectHref(slug, path)} className="link">
      {children}
    </Link>
  );
}

function LabelSome({ slice, tally, anchoring }: NextStepProps) {
  if (anchoring.measured) return null;
  const some = tally.measurable < REVIEW_BATCH ? "a sample" : `${REVIEW_BATCH} conversations`;
  return (
    <>
      <Step slug={slice.slug} path="review">{`Label ${some}`}</Step> to get a{" "}
      <Term name="corrected_rate">corrected rate</Term> with its interval.
    </>
  );
}

function ManyUndecided(props: NextStepProps) {
  const { slice, tally, anchoring } = props;
  const undecided = (
    <>
      <Count slice={slice} tally={tally} of="undecided" /> <Term name="undecided" />
    </>
  );
  const toJudge = (words: string) => (
    <Step slug={slice.slug} path="settings/judge">
      {words}
    </Step>
  );
  return (
    <Notice>
      {anchoring.hasJudge ? (
        <>
          The <Term name="judge" /> has not graded the {undecided}. {toJudge("See why")}.
        </>
      ) : (
        <>
          The <Term name="rules" /> decide only plain cases, and left {undecided}.{" "}
          {toJudge("Set a judge")} to grade them.
        </>
      )}{" "}
      <LabelSome {...props} />
    </Notice>
  );
}

/** What would most improve the figures, when something keeps them from meaning much. */
export function NextStep(props: NextStepProps) {
  const { anchoring, ...tallied } = props;
  const { slice, tally } = tallied;
  if (tally.pending > tally.conversations / 2) {
    return (
      <Notice>
        Most conversations (<Count {...tallied} of="pending" />) are still <Term name="pending" />.
        Reload in a moment to see their results.
      </Notice>
    );
  }
  if (tally.unmeasurable > tally.measurable) {
    return (
      <Notice tone="warning">
        Most conversations (<Count {...tallied} of="unmeasurable" />) are{" "}
        <Term name="unmeasurable" />. Have each call carry the user’s <Term name="ask" /> as{" "}
        <code>user_query</code>, and its response, or at least its <code>row_count</code>.
      </Notice>
    );
  }
  if (anchoring.daysStale !== null) {
    return (
      <Notice tone="warning">
        Traffic has gone on for {anchoring.daysStale} days since the period that was labelled.{" "}
        <Step slug={slice.slug} path="review">
          Start a new round
        </Step>{" "}
        to bring the corrected rate up to date.
      </Notice>
    );
  }
  if (isMostlyUndecided(tally)) return <ManyUndecided {...props} />;
  if (anchoring.measured || tally.measurable < FEWEST_LABELS) return null;
  return (
    <Notice>
      This is the grader’s own figure, which can be many points off what people would say.{" "}
      <LabelSome {...props} />
    </Notice>
  );
}
