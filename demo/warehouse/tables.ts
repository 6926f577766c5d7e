export type Industry = "retail" | "logistics" | "health" | "media";

/** Name, owner, rows, columns, description. */
export type LoadedTable = [string, string, number, string, string];

// biome-ignore format: a table
export const COMMON_TABLES: LoadedTable[] = [
  ["orders", "sales-ops", 4_812_330, "customer_id status region total_amount created_at", "One row for each order placed, in any channel."],
  ["customers", "sales-ops", 310_442, "email segment region created_at", "Everyone who has bought from us, with their current segment."],
  ["invoices", "finance-data", 1_204_118, "customer_id status total_amount due_at", "Invoices as issued, in the billing currency."],
  ["payments", "finance-data", 3_950_276, "invoice_id status paid_amount created_at", "Payment attempts and their final state."],
  ["subscriptions", "finance-data", 88_204, "customer_id plan status started_at", "Recurring plans, one row for each term."],
  ["support_tickets", "support-insights", 642_907, "customer_id status channel created_at", "Requests to the help desk, from every channel."],
  ["campaigns", "growth", 2_311, "channel status budget_amount started_at", "Paid and owned marketing campaigns."],
  ["web_sessions", "growth", 912_448_105, "customer_id channel region started_at", "Visits to the site, cut after 30 idle minutes."],
  ["employees", "people-analytics", 1_876, "email region status hired_at", "Current and former staff."],
];

// biome-ignore format: a table
export const INDUSTRY_TABLES: Record<Industry, LoadedTable[]> = {
  retail: [
    ["products", "merchandising", 54_120, "supplier_id status price_amount created_at", "Everything that is or was on sale."],
    ["stock_levels", "merchandising", 7_310_554, "product_id region unit_count counted_at", "Units on hand, by product and store, each night."],
    ["basket_events", "growth", 402_771_930, "product_id channel region created_at", "Items put in or taken out of a basket."],
  ],
  logistics: [
    ["shipments", "network-planning", 9_120_448, "order_id status region shipped_at", "Consignments, from pick-up to the door."],
    ["vehicles", "fleet", 3_402, "region status trip_count serviced_at", "Vans and lorries, owned or leased."],
    ["parcel_scans", "network-planning", 688_015_262, "shipment_id region status scanned_at", "Each scan of a parcel at a depot or a door."],
  ],
  health: [
    ["appointments", "clinic-ops", 2_740_915, "clinic_id status region booked_at", "Booked visits, whether or not they were kept."],
    ["claims", "finance-data", 1_933_087, "appointment_id status claimed_amount filed_at", "Claims sent to insurers."],
    ["device_readings", "clinic-ops", 530_664_871, "device_id region status taken_at", "Readings from home monitors, without names."],
  ],
  media: [
    ["articles", "editorial-data", 420_118, "author_id status word_count published_at", "Every story, with its latest revision."],
    ["newsletters", "editorial-data", 9_644, "segment status open_count sent_at", "Each issue that was sent to a list."],
    ["ad_impressions", "growth", 1_480_902_344, "campaign_id channel region shown_at", "Advertisements shown on our own pages."],
  ],
};

export interface DerivedTable {
  name: string;
  sources: string[];
  description: string;
  /** What is wrong with it, if anything. */
  flaws?: ("unindexed" | "undocumented" | "unowned" | "stale")[];
}

// biome-ignore format: a table
export const DERIVED_TABLES: DerivedTable[] = [
  { name: "daily_revenue", sources: ["orders", "payments"], description: "Recognised revenue by day and region." },
  { name: "customer_ltv", sources: ["customers", "orders"], description: "Expected lifetime value of each customer.", flaws: ["unowned"] },
  { name: "ticket_backlog", sources: ["support_tickets"], description: "Open requests at the end of each day.", flaws: ["stale"] },
  { name: "refund_ledger", sources: ["payments", "orders"], description: "Money given back, by order.", flaws: ["unindexed"] },
  { name: "churn_scores", sources: ["subscriptions", "customers"], description: "Each customer's chance of leaving within 90 days.", flaws: ["unindexed"] },
  { name: "overdue_balances", sources: ["invoices", "payments"], description: "What is owed past its due date.", flaws: ["unindexed", "stale"] },
  { name: "margin_bridge", sources: ["orders", "invoices"], description: "Why the margin moved from one month to the next.", flaws: ["undocumented"] },
  { name: "attribution_touches", sources: ["campaigns", "web_sessions"], description: "Each marketing contact before a sale, with its weight.", flaws: ["undocumented", "unowned"] },
  { name: "renewal_forecast", sources: ["subscriptions"], description: "Renewals expected in each of the next six months.", flaws: ["undocumented"] },
  { name: "headcount_plan", sources: ["employees"], description: "Approved roles by team and quarter.", flaws: ["undocumented"] },
];

/** Each dashboard, and the tables that it reads. */
export const DASHBOARDS: Record<string, string[]> = {
  board_pack: ["daily_revenue", "margin_bridge", "headcount_plan"],
  retention_review: ["churn_scores", "renewal_forecast", "customer_ltv"],
  cash_position: ["overdue_balances", "refund_ledger"],
  marketing_funnel: ["attribution_touches"],
  help_desk_health: ["ticket_backlog"],
};

/** These live in a vendor's storage, and the warehouse reads them from there. */
export const EXTERNAL_TABLES = ["campaigns", "subscriptions"];

/** The glossary. Nobody has got round to two of its terms. */
export const TERMS: Record<string, string> = {
  "active customer": "A customer with at least one paid order in the last 90 days.",
  "net revenue": "Invoiced amounts less refunds, discounts and tax.",
  "churn rate":
    "The share of subscriptions that were live on the first of a month and ended in it.",
  "fiscal week": "Monday to Sunday. Week 1 holds the first of February.",
  "gross margin": "Net revenue less the cost of goods, as a share of net revenue.",
  "first response time": "Minutes from a ticket's creation to the first reply by a person.",
  "lifetime value": "The margin expected from a customer over five years, discounted at 8%.",
  "qualified lead": "TBD",
  "run rate": "",
};

/** The people and jobs that query tables. */
// biome-ignore format: a list
export const READERS = [
  "nightly-export", "m.okafor", "bi-service", "l.brandt", "s.ito", "forecast-job",
  "c.navarro", "a.lefevre", "audit-bot", "r.singh", "t.walsh",
];
