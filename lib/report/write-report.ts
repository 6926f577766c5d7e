import type { Database } from "@/db/client";
import { summarize } from "@/lib/counts/summary";
import { loadDataSpan } from "@/lib/filters/data-span";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { formatDayRange } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import type { Report, SectionWriter } from "./section";
import { clientsSection } from "./sections/clients";
import { customersSection } from "./sections/customers";
import { failuresSection } from "./sections/failures";
import { outcomesSection } from "./sections/outcomes";
import { patternsSection } from "./sections/patterns";
import { personasSection } from "./sections/personas";
import { satisfactionSection } from "./sections/satisfaction";
import { stagesSection } from "./sections/stages";
import { toolsSection } from "./sections/tools";

const SECTIONS: SectionWriter[] = [
  satisfactionSection,
  stagesSection,
  patternsSection,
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
