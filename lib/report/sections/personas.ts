import { loadPersonaTallies } from "@/lib/counts/persona-tallies";
import { PERSONA_LABELS } from "@/lib/model/stages";
import { TALLY_COLUMNS, tallyCells } from "@/lib/report/cells";
import type { ReportSubject, Section } from "@/lib/report/section";

export async function personasSection({ db, project }: ReportSubject): Promise<Section | null> {
  const personas = await loadPersonaTallies(db, project, {});
  if (personas.every(({ persona }) => persona === null)) return null;
  return {
    title: "Who is asking",
    sentences: ["Conversations by what their user mostly does."],
    table: {
      columns: [{ heading: "Persona" }, ...TALLY_COLUMNS],
      rows: personas.map(({ persona, tally }) => [
        persona ? PERSONA_LABELS[persona] : "No persona",
        ...tallyCells(tally),
      ]),
    },
  };
}
