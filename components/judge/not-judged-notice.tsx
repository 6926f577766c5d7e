import { visibleText } from "@/components/conversations/visible-text";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { projectHref } from "@/lib/filters/filters";
import { JUDGE_FAULTS } from "@/lib/model/judge";
import type { JudgeProgress } from "@/lib/screens/conversation/judge-progress";
import { formatPercent } from "@/lib/util/format";

function explain({ state, probability }: JudgeProgress): { text: string; link?: string } | null {
  switch (state) {
    case "no_judge":
      return { text: "No judge is set.", link: "Set one" };
    case "history":
      return { text: "It arrived before the judge was set.", link: "Start a backfill" };
    case "settling":
      return { text: "The judge takes it once it has been quiet for a while longer." };
    case "waiting":
    case "backfill":
      return { text: "It is waiting for the judge.", link: "See the queue" };
    case "not_sampled":
      return probability < 1
        ? { text: `Not sampled: the judge read ${formatPercent(probability)} of those like it.` }
        : { text: "Not sampled: its backfill was stopped.", link: "Start another" };
    case "failed":
      return { text: "The judge failed, which says nothing of the server.", link: "Try again" };
    default:
      return null;
  }
}

/** Why the judge has not graded a conversation that the rules left undecided. */
export function NotJudgedNotice({ slug, judge }: { slug: string; judge: JudgeProgress }) {
  const explanation = explain(judge);
  if (!explanation) return null;
  const { fault, faultDetail } = judge;
  return (
    <Notice tone={fault ? "warning" : "info"}>
      <p>
        {explanation.text} {fault && JUDGE_FAULTS[fault]}
      </p>
      {faultDetail && (
        <p className="wrap-anywhere my-1 font-mono text-xs">{visibleText(faultDetail)}</p>
      )}
      {explanation.link && (
        <Link href={projectHref(slug, "settings/judge")} className="link">
          {explanation.link}
        </Link>
      )}
    </Notice>
  );
}
