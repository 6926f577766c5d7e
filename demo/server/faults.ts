/** Each fault that is planted in the demo server, and what goes wrong while it is on. */
export const FAULTS = {
  search_misses: "search_assets does not find some tables that exist",
  blank_descriptions: "Some tables have no description",
  confusing_argument: "get_lineage wants IN or OUT as its direction, and does not say so",
  no_create_tool: "No tool creates anything",
  short_lists: "list_readers stops at five names, and does not say so",
  stale_marts: "Two tables have not been loaded for three weeks",
  errors_as_text:
    "run_sql and list_loads cannot reach some tables, and say so under a clean status",
  lost_writes: "annotate_asset answers ok for a certified table, and changes nothing",
  type_drift: "describe_table returns row_count as text, not as a number",
} as const;

export type Fault = keyof typeof FAULTS;

export const ALL_FAULTS = Object.keys(FAULTS) as Fault[];

/** Reads "all", "none", or names between commas. */
export function parseFaults(text: string): Fault[] {
  if (text === "all") return ALL_FAULTS;
  if (text === "none") return [];
  const names = text.split(",").map((name) => name.trim());
  return names.filter(Boolean).map(faultNamed);
}

function faultNamed(name: string): Fault {
  const fault = ALL_FAULTS.find((known) => known === name);
  if (fault) return fault;
  throw new Error(`There is no fault "${name}". Use all, none, or ${ALL_FAULTS.join(", ")}.`);
}
