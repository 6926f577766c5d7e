import { jobOf } from "@/lib/taxonomy/job";
import { matcherFor } from "@/lib/taxonomy/match-intent";
import { pathOf, type Taxonomy } from "@/lib/taxonomy/taxonomy";

/** Made-up conversations on three kinds of server: an ask, then the tools that were called. */
export type Errand = [ask: string | null, ...tools: string[]];

export const DATA_CATALOGUE: Errand[] = [
  ["Does the orders table exist?", "search_assets"],
  ["Find tables about customer churn", "search_assets"],
  ["Is there a table with refunds?", "search_assets", "search_assets"],
  ["Which dashboards show revenue?", "search_assets"],
  ["Who owns the payments table?", "search_assets", "get_asset"],
  ["Who is the owner of dim_users?", "search_assets", "get_asset"],
  ["who maintains the churn model", "search_assets"],
  ["What feeds fct_revenue?", "search_assets", "get_lineage"],
  ["Show everything downstream of raw_events", "search_assets", "traverse_lineage"],
  ["What breaks if I drop orders.total?", "search_assets", "get_lineage"],
  ["What does ARR mean here?", "search_glossary"],
  ["Show me the columns of dim_users", "search_assets", "get_asset"],
  ["Add a description to the orders table", "search_assets", "update_description"],
  ["Document the refunds table", "search_assets", "update_description", "get_asset"],
  ["Tag the email column as PII", "search_assets", "add_tag"],
  ["Create a glossary term for churn", "search_glossary", "create_glossary_term"],
  ["Delete the stale Q3 dashboard", "search_assets"],
  ["How many orders came in last week?", "search_assets", "run_sql"],
];

export const ISSUE_TRACKER: Errand[] = [
  ["File a bug about the login page", "list_teams", "create_issue"],
  ["Open a ticket for the slow export", "list_teams", "list_labels", "create_issue"],
  ["Create an issue for dark mode", "list_teams", "create_issue", "get_issue"],
  ["What's the status of ENG-42?", "get_issue"],
  ["Show me ENG-7", "get_issue", "get_user"],
  ["What am I working on?", "get_me", "list_issues"],
  ["List the open bugs in this sprint", "list_cycles", "list_issues"],
  ["Any issues about SSO?", "search_issues"],
  ["Move ENG-42 to done", "get_issue", "list_statuses", "transition_issue"],
  ["Assign ENG-9 to Priya", "list_users", "update_issue"],
  ["Comment on ENG-9 that the fix is out", "add_comment"],
  ["Summarise the last sprint", "list_cycles", "list_issues"],
  ["Please delete the duplicate issue", "search_issues"],
];

export const CRM: Errand[] = [
  ["Find the contact for Acme", "crm_search_contacts"],
  ["What's the phone number of Dana at Initech?", "crm_search_contacts", "crm_get_contact"],
  ["Which deals close this month?", "crm_describe_object", "crm_query_deals"],
  ["Show my open deals", "crm_query_deals"],
  ["Log a call with Globex", "crm_search_companies", "crm_log_call"],
  ["Move the Acme deal to negotiation", "crm_query_deals", "crm_update_deal"],
  ["Add Dana as a lead", "crm_search_contacts", "crm_create_lead"],
  ["Email Dana the proposal", "crm_search_contacts", "crm_send_email"],
  ["Forecast next quarter's revenue", "crm_query_deals", "crm_get_forecast"],
  ["Merge the duplicate contacts for Acme", "crm_search_contacts"],
  ["Zeige mir die offenen Deals", "crm_query_deals"],
  [null, "crm_search_contacts", "crm_get_contact"],
];

/** The calls of these conversations in the wire format, an hour apart. */
export function callsOf(
  errands: readonly Errand[],
  fields: { user?: string; batch?: string } = {},
) {
  const { user, batch = "errand" } = fields;
  return errands.flatMap(([ask, ...tools], number) =>
    tools.map((tool, step) => ({
      id: `${batch}-${number}-${step}`,
      timestamp: new Date(Date.UTC(2026, 10, 3, number, 0, step)).toISOString(),
      outcome_id: `${batch}-${number}`,
      customer: "acme",
      user: user ?? `user-${number}`,
      user_query: ask,
      tool,
      response: { ok: true },
    })),
  );
}

export function jobsOf(errands: readonly Errand[]) {
  return errands.map(([ask, ...tools], number) => {
    const steps = tools.map((tool) => ({ tool }));
    return { id: String(number), ask, job: jobOf(ask, steps) };
  });
}

/** Each conversation's "Outcome › Intent", or null. */
export function pathsOf(taxonomy: Taxonomy, errands: readonly Errand[]): (string | null)[] {
  const place = matcherFor(taxonomy.intents);
  return jobsOf(errands).map(({ job }) => pathOf(place(job)?.intent));
}
