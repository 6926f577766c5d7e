import type { Project } from "@/db/schema/projects";
import type { FilterKey, Filters } from "@/lib/filters/filters";
import { describePatternFilter } from "@/lib/fixes/find-pattern";
import { getDatabase } from "@/lib/runtime/database";
import { loadFilterContext } from "@/lib/screens/shell/filter-context";
import { FilterControls } from "./filter-controls";

interface FilterBarProps {
  project: Project;
  filters: Filters;
  /** Keys that the page fixes or shows by itself, such as the customer on a customer's page. */
  omit?: readonly FilterKey[];
}

export async function FilterBar({ project, filters, omit = [] }: FilterBarProps) {
  const context = await loadFilterContext(getDatabase(), project, filters);
  const patternTitle = await describePatternFilter(getDatabase(), project.id, filters);
  return (
    <FilterControls
      slug={project.slug}
      timeZone={project.timeZone}
      filters={filters}
      context={context}
      patternTitle={patternTitle}
      omit={omit}
    />
  );
}
