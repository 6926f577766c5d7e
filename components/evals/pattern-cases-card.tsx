import { confirmPatternAction } from "@/actions/evals";
import { ActionButton } from "@/components/access/action-button";
import { Card } from "@/components/ui/card";
import type { EvalCase } from "@/lib/evals/eval-case";
import { CaseList } from "./case-list";

interface PatternCasesProps {
  slug: string;
  patternId: string;
  cases: readonly EvalCase[];
  canEdit: boolean;
}

export function PatternCasesCard({ slug, patternId, cases, canEdit }: PatternCasesProps) {
  if (cases.length > 0) {
    return (
      <Card
        title="Eval cases"
        description="They fail while the fault is there, and pass once it is fixed."
      >
        <CaseList slug={slug} cases={cases} canEdit={canEdit} />
      </Card>
    );
  }
  const confirm = canEdit && (
    <ActionButton action={confirmPatternAction.bind(null, slug, patternId)}>
      Confirm the examples
    </ActionButton>
  );
  return (
    <Card title="Eval cases" actions={confirm}>
      <p className="text-muted">
        None yet. Confirming the examples, or filing the ticket, makes them into cases.
      </p>
    </Card>
  );
}
