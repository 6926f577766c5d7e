import type { Metadata } from "next";
import { z } from "zod";
import { requireProject } from "@/actions/access/session";
import type { ProjectPageProps } from "@/app/projects/[project]/page-props";
import { visibleText } from "@/components/conversations/visible-text";
import { Row, RowList } from "@/components/settings/row-list";
import { SettingsSection } from "@/components/settings/settings-section";
import { Badge } from "@/components/ui/badge";
import { TextLink } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import { listAuditEvents } from "@/lib/access/audit";
import { AUDIT_SUBJECTS } from "@/lib/model/audit";

export const metadata: Metadata = { title: "Audit log" };

const PAGE_SIZE = 100;

export default async function AuditPage({ params, searchParams }: ProjectPageProps) {
  const { db, project } = await requireProject((await params).project, "admin");
  const before = z.coerce
    .number()
    .pipe(z.int())
    .safeParse((await searchParams).before).data;
  const events = await listAuditEvents(db, project.id, PAGE_SIZE, before);

  return (
    <SettingsSection
      title="Audit log"
      description="Changes to this project's keys, settings, taxonomy and patterns, its erasures, and changes to people. Nobody can edit it here."
    >
      {events.length === 0 && <p className="text-muted">Nothing has been changed yet.</p>}
      {events.length > 0 && (
        <RowList label="Audit log">
          {events.map(({ id, summary, subject, actor, createdAt }) => (
            <Row
              key={id}
              title={visibleText(summary)}
              badges={<Badge>{AUDIT_SUBJECTS[subject]}</Badge>}
              detail={
                <>
                  {actor ?? "The command line or the worker"},{" "}
                  <Time value={createdAt} timeZone={project.timeZone} />
                </>
              }
            />
          ))}
        </RowList>
      )}
      {events.length === PAGE_SIZE && (
        <TextLink href={`?before=${events.at(-1)?.id}`}>Older</TextLink>
      )}
    </SettingsSection>
  );
}
