"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { type Intent, NO_MATCH } from "@/lib/model/taxonomy";
import { groupBy } from "@/lib/util/collections";
import { EditDialog, RowDialog } from "./edit-dialog";
import { EditForm, type Editor, type FormProps } from "./edit-form";
import { IntentForm } from "./intent-form";

function MergeForm({ id, ...form }: FormProps & { id: string }) {
  const [intoId, setIntoId] = useState("");
  const others = form.editor.intents.filter((intent) => intent.id !== id);
  return (
    <EditForm {...form} verb="Merge" edit={intoId ? { kind: "merge", id, intoId } : null}>
      <Field label="Merge into">
        <Select value={intoId} onChange={(event) => setIntoId(event.target.value)} required>
          <option value="">Choose an intent</option>
          {[...groupBy(others, ({ outcome }) => outcome)].map(([outcome, intents]) => (
            <optgroup key={outcome} label={outcome}>
              {intents.map((intent) => (
                <option key={intent.id} value={intent.id}>
                  {intent.name}
                </option>
              ))}
            </optgroup>
          ))}
        </Select>
      </Field>
    </EditForm>
  );
}

export function IntentControls({ editor, intent }: { editor: Editor; intent: Intent }) {
  const { id, name } = intent;
  return (
    <div className="flex">
      <RowDialog verb="Edit" object={name}>
        {(close) => (
          <IntentForm
            editor={editor}
            initial={intent}
            editOf={(draft) => ({ kind: "update", id, draft })}
            onDone={close}
          />
        )}
      </RowDialog>
      <RowDialog
        verb="Merge"
        object={name}
        description="The other intent keeps its name, and takes all that this one matches."
      >
        {(close) => <MergeForm editor={editor} id={id} onDone={close} />}
      </RowDialog>
      <RowDialog
        verb="Delete"
        object={name}
        description="Its conversations are kept. It will not be added or proposed again."
      >
        {(close) => (
          <EditForm editor={editor} verb="Delete" edit={{ kind: "delete", id }} onDone={close} />
        )}
      </RowDialog>
    </div>
  );
}

export function AddIntent({ editor }: { editor: Editor }) {
  const trigger = (
    <Button>
      <Plus aria-hidden />
      Add an intent
    </Button>
  );
  return (
    <EditDialog title="Add an intent" trigger={trigger}>
      {(close) => (
        <IntentForm
          editor={editor}
          initial={{ name: "", outcome: "", match: NO_MATCH }}
          editOf={(draft) => ({ kind: "add", draft })}
          onDone={close}
        />
      )}
    </EditDialog>
  );
}
