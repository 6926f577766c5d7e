import { loadClientCoverage } from "@/lib/counts/client-coverage";
import { cutNotice, figure, shareCell } from "@/lib/report/cells";
import { type ReportSubject, type Section, TOP_ROWS } from "@/lib/report/section";
import { formatCount } from "@/lib/util/format";

export async function clientsSection({ db, project }: ReportSubject): Promise<Section> {
  const clients = await loadClientCoverage(db, project, {});
  return {
    title: "What clients send",
    sentences: [
      "Without an ask a conversation cannot be graded. Without an outcome_id it is inferred.",
      ...cutNotice(clients.length, "clients"),
    ],
    table: {
      columns: [
        { heading: "Client" },
        figure("Conversations"),
        figure("With an ask"),
        figure("With an outcome_id"),
      ],
      rows: clients
        .slice(0, TOP_ROWS)
        .map(({ client, tally, withAsk, withOutcomeId }) => [
          client ?? "No client",
          formatCount(tally.conversations),
          shareCell(withAsk, tally.conversations),
          shareCell(withOutcomeId, tally.conversations),
        ]),
    },
  };
}
