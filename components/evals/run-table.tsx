import { nameText, visibleText } from "@/components/conversations/visible-text";
import { cn } from "@/components/ui/cn";
import { type Column, DataTable } from "@/components/ui/data-table";
import { Time } from "@/components/ui/time";
import type { RunSummary } from "@/lib/evals/register";
import { projectHref } from "@/lib/filters/filters";
import { RUN_MODE_LABELS } from "@/lib/model/evals";

function columnsFor(timeZone: string): Column<RunSummary>[] {
  return [
    {
      id: "run",
      header: "Run",
      cell: ({ number, label }) => `#${number} ${visibleText(label ?? "")}`,
    },
    {
      id: "server",
      header: "Server",
      className: "max-sm:hidden",
      cell: (run) => nameText(`${run.serverName} ${run.serverVersion}`),
    },
    {
      id: "mode",
      header: "Mode",
      className: "max-sm:hidden",
      cell: ({ mode, model }) => model ?? RUN_MODE_LABELS[mode],
    },
    {
      id: "started",
      header: "Started",
      className: "whitespace-nowrap max-sm:hidden",
      cell: ({ startedAt }) => <Time value={startedAt} timeZone={timeZone} />,
    },
    {
      id: "passed",
      header: "Passed",
      className: "whitespace-nowrap",
      numeric: true,
      cell: ({ passed, cases, finishedAt }) =>
        finishedAt ? `${passed} of ${cases}` : "Unfinished",
    },
    {
      id: "failed",
      header: "Failed",
      numeric: true,
      cell: ({ failed }) => (
        <span className={cn(failed > 0 && "font-medium text-danger")}>{failed}</span>
      ),
    },
  ];
}

interface RunTableProps {
  slug: string;
  runs: readonly RunSummary[];
  timeZone: string;
}

export function RunTable({ slug, runs, timeZone }: RunTableProps) {
  return (
    <DataTable
      label="Runs"
      columns={columnsFor(timeZone)}
      rows={runs}
      rowKey={({ id }) => id}
      rowHref={({ number }) => projectHref(slug, `evals/${number}`)}
    />
  );
}
