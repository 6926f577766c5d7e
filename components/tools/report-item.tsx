import { triageReportAction } from "@/actions/tools";
import { FormDialog } from "@/components/access/form-dialog";
import { nameText, visibleText } from "@/components/conversations/visible-text";
import { Badge } from "@/components/ui/badge";
import { Field } from "@/components/ui/field";
import { Input, Options, Select } from "@/components/ui/input";
import { Item, ItemDetails } from "@/components/ui/items";
import { TextLink } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import type { Project } from "@/db/schema/projects";
import { projectHref } from "@/lib/filters/filters";
import { REPORT_CATEGORIES, REPORT_STATUS_LABELS } from "@/lib/model/signals";
import type { ListedReport } from "@/lib/screens/tools/report-inbox";
import { truncate } from "@/lib/util/text";
import { toolHref } from "./links";

interface ReportItemProps {
  project: Project;
  report: ListedReport;
  canEdit: boolean;
}

function TriageDialog({ project, report }: ReportItemProps) {
  return (
    <FormDialog
      title="Triage the report"
      opener="Triage"
      action={triageReportAction.bind(null, project.slug, report.id)}
      submitLabel="Save"
    >
      <Field label="Status">
        <Select name="status" defaultValue={report.status === "new" ? "triaged" : report.status}>
          <Options labels={REPORT_STATUS_LABELS} />
        </Select>
      </Field>
      <Field label="Note" hint="The link to the fix, or the reason why there will be none.">
        <Input name="note" defaultValue={report.note ?? ""} />
      </Field>
    </FormDialog>
  );
}

export function ReportItem(props: ReportItemProps) {
  const { project, report, canEdit } = props;
  const { reasoning, complaint, category, server, tool, customer, status, note, changedBy } =
    report;
  const text = (words: string) => visibleText(truncate(words, 2000));
  return (
    <Item>
      <p className="max-w-3xl whitespace-pre-line">
        {reasoning ? text(reasoning) : "The agent gave no reasoning."}
      </p>
      {complaint && <p className="max-w-3xl text-muted">Complaint: {text(complaint)}</p>}
      {note && (
        <p className="text-xs">
          {changedBy}:{" "}
          {status === "fixed" ? (
            <TextLink href={note} rel="noreferrer">
              {note}
            </TextLink>
          ) : (
            note
          )}
        </p>
      )}
      <ItemDetails>
        <Badge>{REPORT_CATEGORIES[category]}</Badge>
        {tool && (
          <TextLink href={toolHref({ slug: project.slug, filters: {} }, { server, tool })}>
            {nameText(tool)}
          </TextLink>
        )}
        {customer !== null && <span>{nameText(customer)}</span>}
        <Time value={report.timestamp} timeZone={project.timeZone} />
        <TextLink href={projectHref(project.slug, `conversations/${report.conversationId}`)}>
          Conversation
        </TextLink>
        {canEdit && (
          <span className="ml-auto">
            <TriageDialog {...props} />
          </span>
        )}
      </ItemDetails>
    </Item>
  );
}
