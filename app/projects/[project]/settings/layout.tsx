import type { ReactNode } from "react";
import { requireProject } from "@/actions/access/session";
import { SettingsTabs } from "@/components/settings/settings-tabs";
import { PageHeader } from "@/components/ui/page-header";

interface Props {
  params: Promise<{ project: string }>;
  children: ReactNode;
}

export default async function SettingsLayout({ params, children }: Props) {
  const { user, project } = await requireProject((await params).project);
  return (
    <>
      <div className="flex flex-col gap-2">
        <PageHeader title="Settings" />
        <SettingsTabs slug={project.slug} userRole={user.role} />
      </div>
      {children}
    </>
  );
}
