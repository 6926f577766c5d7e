import { cancelBackfillAction } from "@/actions/judge";
import { ActionButton } from "@/components/access/action-button";
import { SettingsSection } from "@/components/settings/settings-section";
import { Card } from "@/components/ui/card";
import { plural } from "@/lib/util/text";
import { BackfillForm } from "./backfill-form";
import type { JudgeSectionProps } from "./section-props";

export function BackfillSection({ project: { slug }, status, canEdit }: JudgeSectionProps) {
  if (!canEdit) return null;
  const left = status.counts.backfill;
  return (
    <SettingsSection
      title="Backfill"
      description="Has the live version grade history. It waits behind live traffic, and takes at most half of a day’s budget."
    >
      {left > 0 && (
        <Card
          title={`${plural(left, "conversation")} to go`}
          actions={<ActionButton action={cancelBackfillAction.bind(null, slug)}>Stop</ActionButton>}
        />
      )}
      <Card>
        <BackfillForm slug={slug} />
      </Card>
    </SettingsSection>
  );
}
