"use client";

import { useId, useState } from "react";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { type IntentDraft, MAX_LABEL_LENGTH, type TaxonomyEdit } from "@/lib/model/taxonomy";
import { distinct } from "@/lib/util/collections";
import { EditForm, type FormProps } from "./edit-form";

const MATCH_FIELDS = [
  { kind: "phrases", label: "Phrases", hint: "Words in the ask, in order: who owns" },
  { kind: "requests", label: "Requests", hint: "A verb and its object: cancel order" },
  { kind: "tools", label: "Tools", hint: "The tool that finished the job" },
] as const;

interface IntentFormProps extends FormProps {
  initial: IntentDraft;
  editOf: (draft: IntentDraft) => TaxonomyEdit;
}

export function IntentForm({ initial, editOf, ...form }: IntentFormProps) {
  const [name, setName] = useState(initial.name);
  const [outcome, setOutcome] = useState(initial.outcome);
  const [match, setMatch] = useState(initial.match);
  const outcomesId = useId();
  const outcomes = distinct(form.editor.intents.map((intent) => intent.outcome));
  const isNamed = name.trim() !== "" && outcome.trim() !== "";

  return (
    <EditForm {...form} verb="Save" edit={isNamed ? editOf({ name, outcome, match }) : null}>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Name">
          <Input
            value={name}
            onChange={(event) => setName(event.target.value)}
            maxLength={MAX_LABEL_LENGTH}
            required
          />
        </Field>
        <Field label="Outcome" hint="Choose one, or type a new one">
          <Input
            value={outcome}
            onChange={(event) => setOutcome(event.target.value)}
            list={outcomesId}
            maxLength={MAX_LABEL_LENGTH}
            required
          />
        </Field>
        <datalist id={outcomesId}>
          {outcomes.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      </div>
      <fieldset className="grid gap-3 sm:grid-cols-3">
        <legend className="mb-2 text-muted">
          It takes a conversation that matches any one line below.
        </legend>
        {MATCH_FIELDS.map(({ kind, label, hint }) => (
          <Field key={kind} label={label} hint={hint}>
            <Textarea
              rows={4}
              spellCheck={false}
              value={match[kind].join("\n")}
              onChange={(event) => setMatch({ ...match, [kind]: event.target.value.split("\n") })}
            />
          </Field>
        ))}
      </fieldset>
    </EditForm>
  );
}
