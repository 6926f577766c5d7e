import Link from "next/link";
import { Count, type Tallied } from "@/components/charts/count";
import { conversationsHref } from "@/components/charts/slice";
import { Notice } from "@/components/ui/notice";
import { Term } from "@/components/ui/term";
import { isMostlyUndecided } from "@/lib/analytics/rates";

/** What would most improve the figures, when something keeps them from meaning much. */
export function NextStep(props: Tallied) {
  const { slice, tally } = props;
  if (tally.pending > tally.conversations / 2) {
    return (
      <Notice>
        Most conversations (<Count {...props} of="pending" />) are still <Term name="pending" />.
        Reload in a moment to see their results.
      </Notice>
    );
  }
  if (tally.unmeasurable > tally.measurable) {
    return (
      <Notice tone="warning">
        Most conversations (<Count {...props} of="unmeasurable" />) are <Term name="unmeasurable" />
        . Have each call carry the user’s <Term name="ask" /> as <code>user_query</code>, and its
        response, or at least its <code>row_count</code>.
      </Notice>
    );
  }
  if (!isMostlyUndecided(tally)) return null;
  return (
    <Notice>
      The <Term name="rules" /> decide only plain cases, and left{" "}
      <Count {...props} of="undecided" /> <Term name="undecided" />.{" "}
      <Link href={conversationsHref(slice, { verdict: ["undecided"] })} className="link">
        Read a few
      </Link>{" "}
      to see where in the range the truth lies. If the server’s <Term name="catalogue" /> has not
      been sent, send it: the rules can then decide more.
    </Notice>
  );
}
