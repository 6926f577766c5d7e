import { confirmPatternAction } from "@/actions/evals";
import { ActionButton } from "@/components/access/action-button";
import { Card } from "@/components/ui/card";
import { type EvalCase, isReady } from "@/lib/evals/eval-case";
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
        description={
          cases.some(isReady)
            ? "They fail while the fault is there, and pass once it is fixed."
            : "None of them is run yet. Each says what it lacks."
        }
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
        None yet. Confirming the examples, or filing the ticket, makes a case of each one in which a
        single call shows the fault.
      </p>
    </Card>
  );
}
