import type { Database } from "@/db/client";
import { summarize } from "@/lib/counts/summary";
import { loadDataSpan } from "@/lib/filters/data-span";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { formatDayRange } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { movementSection, satisfactionSection } from "./satisfaction";
import type { Report, SectionWriter } from "./section";
import {
  clientsSection,
  customersSection,
  failuresSection,
  outcomesSection,
  patternsSection,
  personasSection,
  stagesSection,
  toolsSection,
} from "./sections";

const SECTIONS: SectionWriter[] = [
  satisfactionSection,
  movementSection,
  patternsSection,
  stagesSection,
  toolsSection,
  outcomesSection,
  customersSection,
  personasSection,
  clientsSection,
  failuresSection,
];

export async function writeReport(
  db: Database,
  project: ProjectScope,
  title: string,
): Promise<Report> {
  const span = await loadDataSpan(db, project);
  if (!span) return { title, scope: "No calls yet.", sections: [] };

  const summary = await summarize(db, project, {});
  const sections = await Promise.all(SECTIONS.map((write) => write({ db, project, summary })));
  const size = `${plural(summary.calls, "call")} in ${plural(summary.conversations, "conversation")}`;
  return {
    title,
    scope: `${size}, ${formatDayRange(span.from, span.to)}`,
    sections: sections.filter((section) => section !== null),
  };
}
