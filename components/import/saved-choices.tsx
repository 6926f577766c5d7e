import { removeChoiceAction } from "@/actions/import";
import { ActionButton } from "@/components/access/action-button";
import { Card } from "@/components/ui/card";
import type { ReadSettings } from "@/lib/model/intake";
import { choicesIn, describeChoice } from "@/lib/model/read-choices";

interface SavedChoicesProps {
  slug: string;
  settings: ReadSettings;
  canRemove: boolean;
}

export function SavedChoices({ slug, settings, canRemove }: SavedChoicesProps) {
  const choices = choicesIn(settings);
  if (choices.length === 0) return null;
  return (
    <Card
      title="Saved mappings"
      description="Later files and requests are read this way, but a record's own field always wins. Removing one changes no stored call."
    >
      <ul aria-label="Saved mappings" className="divide-y border-t">
        {choices.map((choice) => {
          const [what, how] = describeChoice(choice);
          return (
            <li key={what} className="flex flex-wrap items-center gap-x-3 py-1.5 last:pb-0">
              <p className="wrap-anywhere min-w-0 flex-1">
                <span className="font-medium">{what}</span> {how}
              </p>
              {canRemove && (
                <ActionButton
                  variant="ghost"
                  aria-label={`Remove: ${what} ${how}`}
                  action={removeChoiceAction.bind(null, slug, choice)}
                >
                  Remove
                </ActionButton>
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
