import { confirmFailureAction } from "@/actions/evals";
import { ActionButton } from "@/components/access/action-button";
import { Card } from "@/components/ui/card";
import type { EvalCase } from "@/lib/evals/eval-case";
import type { Result } from "@/lib/model/results";
import { CaseList } from "./case-list";

interface ConversationCaseProps {
  slug: string;
  revisionId: string | null;
  /** Null unless it failed. A reviewer need not have named a result. */
  failure: { result: Result | null } | null;
  cases: readonly EvalCase[];
  canEdit: boolean;
}

export function ConversationCaseCard({
  slug,
  revisionId,
  failure,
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
  if (!canEdit || !revisionId || !failure) return null;
  return (
    <Card title="Eval case" description="Confirm the failure, and every eval run tries it again.">
      <ActionButton action={confirmFailureAction.bind(null, slug, revisionId, failure.result)}>
        Confirm the failure
      </ActionButton>
    </Card>
  );
}
