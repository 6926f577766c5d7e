"use client";

import { useRef, useState } from "react";
import { ActionButton } from "@/components/access/action-button";
import { ActionForm, type FormAction } from "@/components/access/action-form";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import type { FieldPreview } from "@/lib/model/intake";
import { plural } from "@/lib/util/text";
import { SettingsSection } from "./settings-section";

interface NeverStoredProps {
  fields: readonly string[];
  canEdit: boolean;
  preview: FormAction<FieldPreview>;
  save: FormAction;
}

const TOOLS_NAMED = 3;

function describeReach({ calls, tools }: FieldPreview["fields"][number], recentCalls: number) {
  const latest = `the latest ${plural(recentCalls, "call")}`;
  if (calls === 0) return `is not in ${latest}. Check its spelling.`;
  const others = tools.length - TOOLS_NAMED;
  const named = tools.slice(0, TOOLS_NAMED).join(", ");
  return `is in ${calls} of ${latest}, to ${named}${others > 0 ? ` and ${others} more` : ""}.`;
}

function Preview({ recentCalls, fields }: FieldPreview) {
  if (fields.length === 0) return <p className="text-muted">Name a field first.</p>;
  if (recentCalls === 0) return <p className="text-muted">No call has arrived yet.</p>;
  return (
    <ul aria-label="Preview" className="divide-y rounded-md border px-3">
      {fields.map((reach) => (
        <li key={reach.field} className="wrap-anywhere py-2">
          <Code>{reach.field}</Code> {describeReach(reach, recentCalls)}
          {reach.examples.length > 0 && (
            <p className="mt-0.5 text-muted text-xs">Such as: {reach.examples.join(" · ")}</p>
          )}
        </li>
      ))}
    </ul>
  );
}

export function NeverStoredSection({ fields, canEdit, preview, save }: NeverStoredProps) {
  const list = useRef<HTMLTextAreaElement>(null);
  const [previewed, setPreviewed] = useState<FieldPreview | null>(null);

  async function showPreview() {
    const result = await preview(new FormData(list.current?.form ?? undefined));
    setPreviewed(result.ok ? result.value : null);
    return result;
  }

  return (
    <SettingsSection
      title="Never stored"
      description="The values of these fields are masked before a call is written, in its arguments, response, error and metadata."
    >
      <Card>
        <fieldset disabled={!canEdit} className="min-w-0">
          <ActionForm action={save} submitLabel="Save fields" confirmation="Fields saved.">
            <Field
              label="Fields"
              hint="One on each line. A key such as salary counts at any depth, and a path such as patient.name only there. Case, _ and - are ignored."
            >
              <Textarea
                ref={list}
                name="fields"
                rows={4}
                spellCheck={false}
                autoCapitalize="none"
                className="font-mono"
                defaultValue={fields.join("\n")}
                onChange={() => setPreviewed(null)}
              />
            </Field>
            <div className="flex flex-wrap items-center gap-2">
              <ActionButton type="button" action={showPreview}>
                Preview on recent calls
              </ActionButton>
              <div aria-live="polite" className="min-w-0 not-empty:basis-full">
                {previewed && <Preview {...previewed} />}
              </div>
            </div>
          </ActionForm>
        </fieldset>
      </Card>
    </SettingsSection>
  );
}
