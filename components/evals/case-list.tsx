import { editExpectationAction, retireCaseAction } from "@/actions/evals";
import { ActionButton } from "@/components/access/action-button";
import { FormDialog } from "@/components/access/form-dialog";
import { nameText, visibleText } from "@/components/conversations/visible-text";
import { Badge } from "@/components/ui/badge";
import { Code } from "@/components/ui/code";
import { Item, ItemDetails, Items } from "@/components/ui/items";
import { TextLink } from "@/components/ui/link";
import { describeExpectation, type EvalCase } from "@/lib/evals/eval-case";
import { projectHref } from "@/lib/filters/filters";
import { CASE_KIND_LABELS } from "@/lib/model/evals";
import { truncate } from "@/lib/util/text";
import { ExpectationFields } from "./case-fields";

export function caseTitle({ title }: Pick<EvalCase, "title">): string {
  return visibleText(truncate(title, 200));
}

function CaseControls({ slug, evalCase }: { slug: string; evalCase: EvalCase }) {
  const { id, expectation, retiredAt } = evalCase;
  return (
    <span className="ml-auto flex flex-wrap gap-1">
      <FormDialog
        title="What a right answer is"
        description="Earlier runs keep what was expected then."
        opener="Edit"
        className="max-w-xl"
        action={editExpectationAction.bind(null, slug, id)}
        submitLabel="Save"
      >
        <ExpectationFields expectation={expectation} />
      </FormDialog>
      <ActionButton variant="ghost" action={retireCaseAction.bind(null, slug, id, !retiredAt)}>
        {retiredAt ? "Restore" : "Retire"}
      </ActionButton>
    </span>
  );
}

interface CaseListProps {
  slug: string;
  cases: readonly EvalCase[];
  canEdit: boolean;
}

export function CaseList({ slug, cases, canEdit }: CaseListProps) {
  return (
    <Items label="Eval cases">
      {cases.map((evalCase) => {
        const { id, kind, calls, expectation, obstacles, author, conversationId, patternId } =
          evalCase;
        return (
          <Item key={id}>
            <p className="font-medium">{caseTitle(evalCase)}</p>
            <p className="text-muted">
              {calls[0] ? <Code>{nameText(calls[0].tool)}</Code> : "The server"}{" "}
              {visibleText(describeExpectation(expectation).join("; "))}.
            </p>
            {obstacles.replay && <p className="text-warning text-xs">{obstacles.replay}</p>}
            <ItemDetails>
              <Badge>{CASE_KIND_LABELS[kind]}</Badge>
              {evalCase.retiredAt && <Badge tone="warning">Retired</Badge>}
              {author && <span>by {author}</span>}
              {conversationId && (
                <TextLink href={projectHref(slug, `conversations/${conversationId}`)}>
                  Conversation
                </TextLink>
              )}
              {patternId && (
                <TextLink href={projectHref(slug, `patterns/${patternId}`)}>Pattern</TextLink>
              )}
              {canEdit && <CaseControls slug={slug} evalCase={evalCase} />}
            </ItemDetails>
          </Item>
        );
      })}
    </Items>
  );
}
