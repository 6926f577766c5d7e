import { confirmFailureAction } from "@/actions/evals";
import { ActionButton } from "@/components/access/action-button";
import { Card } from "@/components/ui/card";
import type { EvalCase } from "@/lib/evals/eval-case";
import { RESULT_TABLE, type Result } from "@/lib/model/results";
import { CaseList } from "./case-list";

interface ConversationCaseProps {
  slug: string;
  revisionId: string | null;
  /** What a person found, or else the grader. */
  result: Result | null;
  cases: readonly EvalCase[];
  canEdit: boolean;
}

export function ConversationCaseCard({
  slug,
  revisionId,
  result,
  cases,
  canEdit,
}: ConversationCaseProps) {
  if (cases.length > 0) {
    return (
      <Card title="Eval case">
        <CaseList slug={slug} cases={cases} canEdit={canEdit} />
      </Card>
    );
  }
  const hasFailed = result !== null && RESULT_TABLE[result].verdict === "fail";
  if (!canEdit || !revisionId || !hasFailed) return null;
  return (
    <Card title="Eval case" description="Confirm the failure, and every eval run tries it again.">
      <ActionButton action={confirmFailureAction.bind(null, slug, revisionId, result)}>
        Confirm the failure
      </ActionButton>
    </Card>
  );
}
