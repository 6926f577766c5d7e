import { loadDemoAction } from "@/actions/projects";
import { ActionButton } from "@/components/access/action-button";
import { Card } from "@/components/ui/card";

export function DemoButton() {
  return (
    <ActionButton size="md" action={loadDemoAction}>
      Load the demo
    </ActionButton>
  );
}

export function DemoCard() {
  return (
    <Card
      title="Look around first"
      description="Eight weeks of made-up traffic to a server with planted faults, in a project of its own. It takes about half a minute."
      actions={<DemoButton />}
    />
  );
}
