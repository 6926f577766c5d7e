import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import {
  eraseAction,
  previewFieldsAction,
  remaskAction,
  saveFieldsAction,
  savePrivacyAction,
} from "@/actions/privacy";
import { ActionForm } from "@/components/access/action-form";
import { EraseForm } from "@/components/settings/erase-form";
import { NeverStoredSection } from "@/components/settings/never-stored-section";
import { RemaskSection } from "@/components/settings/remask-section";
import { SettingsSection } from "@/components/settings/settings-section";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Checkbox, Input } from "@/components/ui/input";
import { loadIntake } from "@/lib/ingest/intake";
import { loadRemask } from "@/lib/ingest/remask/queue";
import type { Privacy } from "@/lib/model/intake";

export const metadata: Metadata = { title: "Privacy" };

const SWITCHES: [name: Exclude<keyof Privacy, "neverStored">, label: string, effect: string][] = [
  [
    "maskPersonal",
    "Mask personal data",
    "Email addresses, phone, card, IBAN and US social security numbers, and IPv4 addresses. Not names or streets, and not the customer and user fields.",
  ],
  [
    "dropAsk",
    "Drop the ask",
    "With the rationale and the intent. Conversations can then not be graded, but tool health still works.",
  ],
  [
    "shapeOnly",
    "Keep only the shape",
    "Of arguments, responses and errors: which fields, how many rows, what kind of error.",
  ],
];

export default async function PrivacyPage({ params }: { params: Promise<{ project: string }> }) {
  const { db, user, project } = await requireProject((await params).project);
  const intake = await loadIntake(db, project.id);
  const canEdit = user.role === "admin";

  return (
    <>
      <SettingsSection
        title="What is kept"
        description="These act before a call is written. Credentials are always masked."
      >
        <Card>
          <fieldset disabled={!canEdit}>
            <ActionForm
              action={savePrivacyAction.bind(null, project.slug)}
              submitLabel="Save"
              confirmation="Saved."
            >
              {SWITCHES.map(([name, label, effect]) => (
                <div key={name}>
                  <Checkbox name={name} defaultChecked={intake[name]}>
                    {label}
                  </Checkbox>
                  <p className="pl-6 text-muted text-xs">{effect}</p>
                </div>
              ))}
              <Field
                label="Days to keep a conversation"
                hint="From the arrival of its last call. Leave it empty to keep them for ever."
              >
                <Input
                  name="retentionDays"
                  type="number"
                  min={1}
                  className="max-w-32"
                  defaultValue={intake.retentionDays ?? ""}
                />
              </Field>
            </ActionForm>
          </fieldset>
        </Card>
      </SettingsSection>
      <NeverStoredSection
        fields={intake.neverStored}
        canEdit={canEdit}
        preview={previewFieldsAction.bind(null, project.slug)}
        save={saveFieldsAction.bind(null, project.slug)}
      />
      {canEdit && (
        <RemaskSection
          pass={await loadRemask(db, project.id)}
          timeZone={project.timeZone}
          start={remaskAction.bind(null, project.slug)}
        />
      )}
      {canEdit && (
        <SettingsSection
          title="Erase"
          description="Deletes a customer's or a user's calls, with all that was made of them. A receipt then lists what is out of reach, such as tickets."
        >
          <Card>
            <EraseForm action={eraseAction.bind(null, project.slug)} />
          </Card>
        </SettingsSection>
      )}
    </>
  );
}
