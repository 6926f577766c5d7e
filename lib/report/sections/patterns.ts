import { formatCount } from "@/lib/model/format";
import { OWNER_LABELS } from "@/lib/model/patterns";
import { reachOf } from "@/lib/patterns/describe";
import { listPatterns } from "@/lib/patterns/list-patterns";
import { cutNotice, figure } from "@/lib/report/cells";
import { type ReportSubject, type Section, TOP_ROWS } from "@/lib/report/section";

export async function patternsSection({ db, project }: ReportSubject): Promise<Section | null> {
  const { rows, total } = await listPatterns(db, project, {}, { limit: TOP_ROWS });
  const [top] = rows;
  if (!top) return null;
  return {
    title: "What to fix first",
    sentences: [`${top.title}: ${reachOf(top)}.`, top.whatToFix, ...cutNotice(total, "patterns")],
    table: {
      columns: [
        { heading: "Pattern" },
        figure("Conversations"),
        figure("Failed"),
        figure("Customers"),
        { heading: "Owner" },
      ],
      rows: rows.map(({ title, conversations, failed, customers, owner }) => [
        title,
        ...[conversations, failed, customers].map(formatCount),
        OWNER_LABELS[owner],
      ]),
    },
  };
}
