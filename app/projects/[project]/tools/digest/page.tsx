import type { Metadata } from "next";
import { z } from "zod";
import { requireProject } from "@/actions/access/session";
import type { ProjectPageProps } from "@/app/projects/[project]/page-props";
import { visibleText } from "@/components/conversations/visible-text";
import { ToolsHeader } from "@/components/tools/tools-header";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Item, Items } from "@/components/ui/items";
import { TextLink } from "@/components/ui/link";
import { projectHref } from "@/lib/filters/filters";
import { latestWeek, loadDigest, weekOf } from "@/lib/screens/tools/weekly-digest";
import { addDays } from "@/lib/util/days";
import { formatDayRange } from "@/lib/util/format";

export const metadata: Metadata = { title: "Weekly digest" };

export default async function DigestPage({ params, searchParams }: ProjectPageProps) {
  const { db, project } = await requireProject((await params).project);
  const { slug } = project;
  const chosen = z.iso
    .date()
    .regex(/^2/)
    .safeParse((await searchParams).week).data;
  const week = chosen ? weekOf(chosen) : await latestWeek(db, project);
  const { items } = await loadDigest(db, project, week);
  const weekHref = (days: number) =>
    `${projectHref(slug, "tools/digest")}?week=${addDays(week.from, days)}`;
  const paging = (
    <>
      <TextLink href={weekHref(-7)}>Week before</TextLink>
      <TextLink href={weekHref(7)}>Week after</TextLink>
    </>
  );

  return (
    <>
      <ToolsHeader slice={{ slug, filters: {} }} view="tools/digest" />
      <Card
        title={`Worth an hour, ${formatDayRange(week.from, week.to)}`}
        description="What is new or growing comes before what is merely large. What has a ticket is left out."
        actions={paging}
      >
        {items.length === 0 && <p className="text-muted">Nothing in that week needs you.</p>}
        <Items label="Digest">
          {items.map(({ reason, title, detail, path }) => (
            <Item key={path}>
              <p className="space-x-2">
                <Badge tone="accent">{reason}</Badge>
                <TextLink href={`/projects/${slug}/${path}`} className="font-medium">
                  {visibleText(title)}
                </TextLink>
              </p>
              <p className="max-w-3xl text-muted">{visibleText(detail)}</p>
            </Item>
          ))}
        </Items>
      </Card>
    </>
  );
}
