import { reviewFieldAction } from "@/actions/tools";
import { FormDialog } from "@/components/access/form-dialog";
import { visibleText } from "@/components/conversations/visible-text";
import { AddCase } from "@/components/evals/case-fields";
import { Badge } from "@/components/ui/badge";
import { Code } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { Checkbox, Textarea } from "@/components/ui/input";
import { Item, ItemDetails } from "@/components/ui/items";
import { Notice } from "@/components/ui/notice";
import type { Project } from "@/db/schema/projects";
import type { Drift, FieldReview } from "@/db/schema/signals";
import type { ToolKey } from "@/lib/signals/catalogue-history";
import type { ReturnedField } from "@/lib/signals/fields/list-fields";
import { lapseOf, type ShownSignOff, SIGN_OFF_DAYS } from "@/lib/signals/fields/reviews";
import type { UnitHint } from "@/lib/signals/fields/units";
import { distinct } from "@/lib/util/collections";
import { truncate } from "@/lib/util/text";

const LAPSES = {
  drift: "Sign-off lapsed: the field has drifted",
  age: `Sign-off lapsed: older than ${SIGN_OFF_DAYS} days`,
};

interface FieldItemProps {
  project: Project;
  tool: ToolKey;
  field: ReturnedField;
  review: FieldReview | undefined;
  drifts: readonly Drift[];
  canEdit: boolean;
}

function ReviewDialog({ project, tool, field, review, drifts }: FieldItemProps) {
  const signOff = review && lapseOf(review, drifts) ? "lapsed" : "holds";
  const shown: ShownSignOff = review?.signedBy ? signOff : "none";
  const name = visibleText(field.path);
  return (
    <FormDialog
      title={name}
      opener="Review"
      openerLabel={`Review ${name}`}
      action={reviewFieldAction.bind(null, project.slug, { ...tool, field: field.path })}
      submitLabel="Save"
    >
      <Field label="What it means" hint="With its unit, and what it leaves out.">
        <Textarea name="explanation" rows={4} defaultValue={review?.explanation} />
      </Field>
      <Checkbox name="highStakes" defaultChecked={review?.highStakes}>
        High stakes: a wrong value would do harm
      </Checkbox>
      <input type="hidden" name="shown" value={shown} />
      <Checkbox name="signed" defaultChecked={shown === "holds"}>
        I sign off that the examples mean this
      </Checkbox>
      {shown === "holds" && (
        <p className="text-muted text-xs">
          The sign-off of {review?.signedBy} stays. If you change the meaning it becomes yours, and
          if you clear the box it is withdrawn.
        </p>
      )}
    </FormDialog>
  );
}

function UnitNotice({ hint: { sibling, medians } }: { hint: UnitHint }) {
  const sizes = medians.map(({ value, median }) => `${median} for “${value}”`);
  return (
    <Notice tone="warning">
      Its unit may depend on <Code>{visibleText(sibling)}</Code>. The median is{" "}
      {visibleText(sizes.join(", "))}.
    </Notice>
  );
}

export function FieldItem(props: FieldItemProps) {
  const { project, tool, field, review, drifts, canEdit } = props;
  const { path, types, examples, siblings, unitHint, latest } = field;
  const lapse = review ? lapseOf(review, drifts) : null;
  const signer = lapse ? null : review?.signedBy;
  const draft = {
    ask: latest.call.ask ?? undefined,
    server: tool.server,
    call: latest.call,
    answer: latest.value,
  };
  return (
    <Item>
      <ItemDetails>
        <span className="font-medium font-mono text-ink text-sm">{visibleText(path)}</span>
        <span>{types.join(" or ")}</span>
        {review?.highStakes && <Badge tone="danger">High stakes</Badge>}
        {lapse && <Badge tone="warning">{LAPSES[lapse]}</Badge>}
        {signer && <Badge tone="success">Signed off by {signer}</Badge>}
        {canEdit && (
          <span className="ml-auto flex flex-wrap gap-1">
            {signer && <AddCase slug={project.slug} kind="known_answer" draft={draft} />}
            <ReviewDialog {...props} />
          </span>
        )}
      </ItemDetails>
      {review?.explanation && <p className="whitespace-pre-line">{review.explanation}</p>}
      <p className="flex flex-wrap gap-1">
        {distinct(examples).map((example) => (
          <Code key={example}>{visibleText(example) || '""'}</Code>
        ))}
      </p>
      {siblings.length > 0 && (
        <p className="text-muted text-xs">
          Beside {visibleText(truncate(siblings.join(", "), 240))}
        </p>
      )}
      {unitHint && <UnitNotice hint={unitHint} />}
    </Item>
  );
}
