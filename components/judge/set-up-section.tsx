import { SettingsSection } from "@/components/settings/settings-section";
import { Card } from "@/components/ui/card";
import { Snippet } from "@/components/ui/snippet";
import type { ConnectStep } from "@/lib/screens/judge/judge-step";
import { describeConnecting } from "./judge-step";
import { RECIPES } from "./recipes";

export function SetUpSection({ step }: { step: ConnectStep | null }) {
  return (
    <SettingsSection
      title="Connect a judge"
      description="The rules decide only plain cases. A language model can grade the rest, and is sent those conversations to do so."
    >
      <p>
        Paste one of these into the shell that starts Valueloop, and start it again. From then on,
        new conversations go to the judge. {step && describeConnecting(step)}
      </p>
      {RECIPES.map(({ title, description, lines }) => (
        <Card key={title} title={title} description={description}>
          <Snippet>{lines.join("\n")}</Snippet>
        </Card>
      ))}
    </SettingsSection>
  );
}
