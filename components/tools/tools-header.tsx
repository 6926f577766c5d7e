import type { Slice } from "@/components/charts/slice";
import { nameText } from "@/components/conversations/visible-text";
import { LinkTabs } from "@/components/ui/link-tabs";
import { PageHeader } from "@/components/ui/page-header";
import { barFilters, projectHref } from "@/lib/filters/filters";
import { type ToolView, toolHref } from "./links";

const VIEWS = {
  tools: "Tools",
  "tools/reports": "Problem reports",
  "tools/digest": "Weekly digest",
};

export function ToolsHeader({ slice, view }: { slice: Slice; view: keyof typeof VIEWS }) {
  const tabs = Object.entries(VIEWS).map(([path, label]) => ({
    label,
    href: projectHref(slice.slug, path, barFilters(slice.filters)),
    isCurrent: path === view,
  }));
  return (
    <>
      <PageHeader title="Tool health" />
      <LinkTabs label="Tool health" tabs={tabs} />
    </>
  );
}

export function ToolHeader({ slice, tool, view }: { slice: Slice; tool: string; view: ToolView }) {
  const { server } = slice.filters;
  const tabs = [
    { label: "Health", href: toolHref(slice, { tool }), isCurrent: view === "health" },
    {
      label: "Field review",
      href: toolHref(slice, { tool }, "fields"),
      isCurrent: view === "fields",
    },
  ];
  return (
    <>
      <PageHeader
        title={nameText(tool)}
        description={server && `A tool of ${nameText(server)}`}
        back={{ label: "Tools", href: projectHref(slice.slug, "tools", barFilters(slice.filters)) }}
      />
      <LinkTabs label="Tool" tabs={tabs} />
    </>
  );
}
