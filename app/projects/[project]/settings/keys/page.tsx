import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import { createKeyAction, revokeKeyAction } from "@/actions/keys";
import { KeyForm } from "@/components/settings/key-form";
import { KeyList } from "@/components/settings/key-list";
import { SettingsSection } from "@/components/settings/settings-section";
import { Card } from "@/components/ui/card";
import { listKeys } from "@/lib/access/keys";

export const metadata: Metadata = { title: "Keys" };

export default async function KeysPage({ params }: { params: Promise<{ project: string }> }) {
  const { db, project } = await requireProject((await params).project, "admin");
  return (
    <>
      <SettingsSection
        title="New key"
        description="A key opens this project's HTTP API. Give each program its own, with only the scopes that it needs."
      >
        <Card>
          <KeyForm create={createKeyAction.bind(null, project.slug)} />
        </Card>
      </SettingsSection>
      <SettingsSection title="Keys" description="Only the start of each key is kept to show here.">
        <KeyList
          keys={await listKeys(db, project.id)}
          timeZone={project.timeZone}
          revoke={revokeKeyAction.bind(null, project.slug)}
        />
      </SettingsSection>
    </>
  );
}
