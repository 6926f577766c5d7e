"use client";

import { saveEditAction } from "@/actions/taxonomy";
import { ConfirmButton } from "@/components/settings/confirm-button";
import type { Proposal } from "@/lib/model/taxonomy";
import { RowDialog } from "./edit-dialog";
import type { Editor } from "./edit-form";
import { IntentForm } from "./intent-form";

export function ProposalControls({ editor, proposal }: { editor: Editor; proposal: Proposal }) {
  const { key: proposalKey, name } = proposal;
  return (
    <div className="flex">
      <RowDialog verb="Accept" object={name}>
        {(close) => (
          <IntentForm
            editor={editor}
            initial={proposal}
            editOf={(draft) => ({ kind: "add", draft, proposalKey })}
            onDone={close}
          />
        )}
      </RowDialog>
      <ConfirmButton
        verb="Dismiss"
        object={name}
        consequence="It will not be proposed again. You can still add it yourself."
        action={() => saveEditAction(editor.slug, { kind: "dismiss", proposalKey })}
      />
    </div>
  );
}
