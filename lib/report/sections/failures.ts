import { RESULT_TABLE } from "@/lib/model/results";
import { cutNotice } from "@/lib/report/cells";
import { type ReportSubject, type Section, TOP_ROWS } from "@/lib/report/section";
import { listConversations } from "@/lib/screens/conversations/conversation-list";
import { NO_VALUE } from "@/lib/util/format";
import { truncate } from "@/lib/util/text";

const LONGEST_CELL = 200;

export async function failuresSection({ db, project }: ReportSubject): Promise<Section | null> {
  const newestFirst = { sort: "started", order: "desc", page: 1 } as const;
  const { rows, total } = await listConversations(db, project, { verdict: ["fail"] }, newestFirst);
  if (total === 0) return null;
  return {
    title: "The latest failures",
    sentences: ["What was asked, and why it failed.", ...cutNotice(total, "failures")],
    table: {
      columns: [{ heading: "Ask" }, { heading: "Result" }, { heading: "Reason" }],
      rows: rows
        .slice(0, TOP_ROWS)
        .map(({ ask, result, reason }) => [
          truncate(ask ?? NO_VALUE, LONGEST_CELL),
          result ? RESULT_TABLE[result].label : NO_VALUE,
          truncate(reason ?? NO_VALUE, LONGEST_CELL),
        ]),
    },
  };
}
