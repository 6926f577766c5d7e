import { loadIntentTallies } from "@/lib/counts/intent-tallies";
import { cutNotice, TALLY_COLUMNS, tallyCells } from "@/lib/report/cells";
import { type ReportSubject, type Section, TOP_ROWS } from "@/lib/report/section";

export async function outcomesSection({ db, project }: ReportSubject): Promise<Section | null> {
  const intents = await loadIntentTallies(db, project, {});
  if (intents.every(({ intent }) => intent === null)) return null;
  return {
    title: "What users came for",
    sentences: [
      "The busiest intents, under their outcomes.",
      ...cutNotice(intents.length, "intents"),
    ],
    table: {
      columns: [{ heading: "Outcome › intent" }, ...TALLY_COLUMNS],
      rows: intents
        .slice(0, TOP_ROWS)
        .map(({ intent, tally }) => [
          intent ? `${intent.outcome} › ${intent.name}` : "Unclassified",
          ...tallyCells(tally),
        ]),
    },
  };
}
