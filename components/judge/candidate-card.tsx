import { createCandidateAction, removeExampleAction } from "@/actions/judge";
import { ActionButton } from "@/components/access/action-button";
import { ActionForm } from "@/components/access/action-form";
import { Row, RowList } from "@/components/settings/row-list";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import type { JudgeSpec, RubricExample } from "@/lib/model/judge";
import { RESULT_TABLE } from "@/lib/model/results";

interface CandidateCardProps {
  slug: string;
  live: JudgeSpec | null;
  examples: RubricExample[];
}

function Examples({ slug, examples }: CandidateCardProps) {
  if (examples.length === 0) {
    return <p className="text-muted">To give it examples, pick disagreements under Calibration.</p>;
  }
  return (
    <RowList label="Rubric examples">
      {examples.map(({ revisionId, result, note }) => (
        <Row
          key={revisionId}
          title={`Example of “${RESULT_TABLE[result].label}”`}
          detail={note || "No note"}
        >
          <ActionButton variant="ghost" action={removeExampleAction.bind(null, slug, revisionId)}>
            Remove
          </ActionButton>
        </Row>
      ))}
    </RowList>
  );
}

export function CandidateCard(props: CandidateCardProps) {
  const { slug, live } = props;
  const isCommand = live?.provider === "command";
  return (
    <Card title="New candidate" description="It grades nothing until you promote it.">
      <ActionForm action={createCandidateAction.bind(null, slug)} submitLabel="Make a candidate">
        <Field label="Model" hint={isCommand ? "The command chooses it." : "Of the same provider."}>
          <Input name="model" defaultValue={live?.model} readOnly={isCommand} required />
        </Field>
        <Field label="Guidance" hint="What a newcomer to your product would need to grade well.">
          <Textarea name="guidance" rows={4} defaultValue={live?.guidance} />
        </Field>
        <Examples {...props} />
      </ActionForm>
    </Card>
  );
}
