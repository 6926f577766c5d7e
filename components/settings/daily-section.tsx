import { scheduleAction, testSlackAction } from "@/actions/integrations";
import { ActionForm } from "@/components/access/action-form";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { Checkbox, Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { DailyRun } from "@/db/schema/integrations";
import type { Project } from "@/db/schema/projects";
import { DEFAULT_DAILY_HOUR } from "@/lib/model/tickets";
import { SettingsSection } from "./settings-section";

interface DailySectionProps {
  project: Project;
  schedule: DailyRun | null;
  hasSlack: boolean;
  canEdit: boolean;
}

export function DailySection({ project, schedule, hasSlack, canEdit }: DailySectionProps) {
  const hour = schedule?.hour ?? DEFAULT_DAILY_HOUR;
  return (
    <SettingsSection
      title="Daily run"
      description="Files the tickets above their threshold, and tells Slack of new and regressed patterns. Once a week it adds the digest."
    >
      {schedule?.problem && (
        <Notice tone="warning">
          The last run failed, and is tried again hourly. {schedule.problem}
        </Notice>
      )}
      {!hasSlack && (
        <Notice>
          For Slack, set <Code>VALUELOOP_SLACK_WEBHOOK_URL</Code> to an incoming webhook, and
          restart.
        </Notice>
      )}
      <Card>
        <fieldset disabled={!canEdit}>
          <ActionForm
            action={scheduleAction.bind(null, project.slug)}
            submitLabel="Save"
            confirmation="Saved."
          >
            <Field label="Hour" hint={`0 to 23, in ${project.timeZone}.`} className="max-w-48">
              <Input name="hour" type="number" min={0} max={23} required defaultValue={hour} />
            </Field>
            <Checkbox name="slack" disabled={!hasSlack} defaultChecked={schedule?.slackSummary}>
              Tell Slack
            </Checkbox>
          </ActionForm>
        </fieldset>
      </Card>
      {hasSlack && canEdit && (
        <ActionForm
          action={testSlackAction.bind(null, project.slug)}
          submitLabel="Send a test message"
          confirmation="Slack took it."
        >
          {null}
        </ActionForm>
      )}
    </SettingsSection>
  );
}
