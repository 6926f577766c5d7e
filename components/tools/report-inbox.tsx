import { PlainTable } from "@/components/charts/plain-table";
import type { Slice } from "@/components/charts/slice";
import { nameText } from "@/components/conversations/visible-text";
import { Card } from "@/components/ui/card";
import { TextLink } from "@/components/ui/link";
import { LinkTabs } from "@/components/ui/link-tabs";
import { filterParams, projectHref } from "@/lib/filters/filters";
import { REPORT_CATEGORIES, REPORT_STATUS_LABELS, REPORT_STATUSES } from "@/lib/model/signals";
import { type InboxView, REPORTS_A_PAGE, type ReportCount } from "@/lib/screens/tools/report-inbox";
import { sum } from "@/lib/util/collections";
import { formatCount } from "@/lib/util/format";

interface InboxProps {
  slice: Slice;
  view: InboxView;
  counts: readonly ReportCount[];
}

function inboxHref({ slug, filters }: Slice, view: Partial<InboxView>): string {
  const query = filterParams(filters);
  for (const [name, value] of Object.entries(view)) if (value) query.set(name, String(value));
  return `${projectHref(slug, "tools/reports")}?${query}`;
}

function countWithin(
  counts: readonly ReportCount[],
  { status, category, about }: Omit<InboxView, "page">,
): number {
  const within = counts.filter(
    (row) =>
      row.status === status &&
      (!category || row.category === category) &&
      (!about || row.tool === about),
  );
  return sum(within.map((row) => row.count));
}

export function InboxTabs({ slice, view, counts }: InboxProps) {
  const tabs = REPORT_STATUSES.map((status) => ({
    label: `${REPORT_STATUS_LABELS[status]} (${formatCount(countWithin(counts, { status }))})`,
    href: inboxHref(slice, { status }),
    isCurrent: status === view.status,
  }));
  return <LinkTabs label="Status" tabs={tabs} />;
}

export function InboxGroups({ slice, view, counts }: InboxProps) {
  const groups = counts.filter(({ status }) => status === view.status);
  const isNarrowed = view.category || view.about;
  const all = isNarrowed && (
    <TextLink href={inboxHref(slice, { status: view.status })}>Show all</TextLink>
  );
  return (
    <Card title="By category and tool" actions={all}>
      <PlainTable
        label="Reports by category and tool"
        rows={groups}
        rowKey={({ category, tool }) => `${category} ${tool}`}
        columns={[
          {
            header: "About",
            cell: ({ status, category, tool }) => (
              <TextLink href={inboxHref(slice, { status, category, about: tool ?? undefined })}>
                {REPORT_CATEGORIES[category]}
                {tool && ` in ${nameText(tool)}`}
              </TextLink>
            ),
          },
          { header: "Reports", cell: (row) => formatCount(row.count) },
        ]}
      />
    </Card>
  );
}

export function InboxPages({ slice, view, counts }: InboxProps) {
  const hasOlder = view.page * REPORTS_A_PAGE < countWithin(counts, view);
  return (
    <p className="flex gap-4 pt-3 empty:hidden">
      {view.page > 1 && (
        <TextLink href={inboxHref(slice, { ...view, page: view.page - 1 })}>Newer</TextLink>
      )}
      {hasOlder && (
        <TextLink href={inboxHref(slice, { ...view, page: view.page + 1 })}>Older</TextLink>
      )}
    </p>
  );
}
