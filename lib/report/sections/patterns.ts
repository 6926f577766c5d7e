import { reachOf } from "@/lib/fixes/describe";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { OWNER_LABELS } from "@/lib/model/patterns";
import { cutNotice, figure } from "@/lib/report/cells";
import { type ReportSubject, type Section, TOP_ROWS } from "@/lib/report/section";
import { formatCount } from "@/lib/util/format";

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
