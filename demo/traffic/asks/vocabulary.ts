import type { Words } from "./wordings";

/** What people call the contents of each table. Often no word of it is in the table's name. */
// biome-ignore format: a table
export const TOPICS: (Words & { table: string })[] = [
  { table: "orders", en: "purchases", de: "Bestellungen", es: "pedidos", fr: "commandes", ja: "注文" },
  { table: "orders", en: "orders", de: "Aufträge", es: "ventas", fr: "ventes", ja: "受注" },
  { table: "customers", en: "clients", de: "Kunden", es: "clientes", fr: "clients", ja: "顧客" },
  { table: "invoices", en: "bills", de: "Rechnungen", es: "facturas", fr: "factures", ja: "請求書" },
  { table: "invoices", en: "invoices", de: "Ausgangsrechnungen", es: "facturas emitidas", fr: "factures émises", ja: "請求" },
  { table: "payments", en: "payments", de: "Zahlungen", es: "cobros", fr: "paiements", ja: "入金" },
  { table: "payments", en: "card transactions", de: "Kartenzahlungen", es: "pagos con tarjeta", fr: "règlements par carte", ja: "カード決済" },
  { table: "subscriptions", en: "memberships", de: "Abos", es: "suscripciones", fr: "abonnements", ja: "定期契約" },
  { table: "support_tickets", en: "helpdesk cases", de: "Supportanfragen", es: "incidencias", fr: "réclamations", ja: "問い合わせ" },
  { table: "support_tickets", en: "support tickets", de: "Tickets", es: "tickets", fr: "tickets", ja: "サポートチケット" },
  { table: "campaigns", en: "campaigns", de: "Kampagnen", es: "campañas", fr: "campagnes", ja: "キャンペーン" },
  { table: "web_sessions", en: "site visits", de: "Seitenbesuche", es: "visitas web", fr: "visites du site", ja: "サイト訪問" },
  { table: "employees", en: "staff", de: "Beschäftigte", es: "empleados", fr: "salariés", ja: "従業員" },
];

/** No customer has data on these. */
// biome-ignore format: a table
export const ABSENT_TOPICS: Words[] = [
  { en: "weather forecasts", de: "Wetterdaten", es: "previsiones del tiempo", fr: "prévisions météo", ja: "天気予報" },
  { en: "competitor prices", de: "Wettbewerberpreise", es: "precios de la competencia", fr: "prix des concurrents", ja: "競合の価格" },
  { en: "carbon emissions", de: "Emissionen", es: "emisiones", fr: "émissions de carbone", ja: "CO2排出量" },
  { en: "exchange rates", de: "Wechselkurse", es: "tipos de cambio", fr: "taux de change", ja: "為替レート" },
  { en: "job applicants", de: "Bewerbungen", es: "candidaturas", fr: "candidatures", ja: "採用応募者" },
  { en: "gift cards", de: "Gutscheine", es: "tarjetas regalo", fr: "cartes cadeaux", ja: "ギフトカード" },
];

/** The daily figures that people follow, and the table of each. */
// biome-ignore format: a table
export const FIGURES: (Words & { table: string })[] = [
  { table: "daily_revenue", en: "revenue", de: "Umsatz", es: "ingresos", fr: "chiffre d'affaires", ja: "売上" },
  { table: "daily_revenue", en: "takings", de: "Tagesumsatz", es: "facturación", fr: "recettes", ja: "日次売上" },
  { table: "refund_ledger", en: "refunds", de: "Erstattungen", es: "reembolsos", fr: "remboursements", ja: "返金額" },
  { table: "renewal_forecast", en: "expected renewals", de: "Verlängerungen", es: "renovaciones", fr: "renouvellements", ja: "更新見込み" },
  { table: "ticket_backlog", en: "open tickets", de: "Ticketrückstand", es: "tickets abiertos", fr: "tickets ouverts", ja: "未対応チケット" },
  { table: "overdue_balances", en: "overdue balances", de: "Außenstände", es: "impagos", fr: "impayés", ja: "延滞残高" },
];

/** Each status as it is stored, and as an agent that has not looked would guess it. */
// biome-ignore format: a table
export const STATUSES: (Words & { stored: string; guess: string })[] = [
  { stored: "active", guess: "active", en: "active", de: "aktiv", es: "activo", fr: "actif", ja: "有効" },
  { stored: "active", guess: "open", en: "open", de: "offen", es: "abierto", fr: "ouvert", ja: "対応中" },
  { stored: "complete", guess: "completed", en: "completed", de: "abgeschlossen", es: "completado", fr: "terminé", ja: "完了" },
  { stored: "on_hold", guess: "on_hold", en: "on hold", de: "pausiert", es: "en espera", fr: "en attente", ja: "保留" },
];

/** Other names for terms that the glossary has. */
export const TERM_ALIASES: Record<string, string> = {
  "lifetime value": "LTV",
  "churn rate": "attrition",
  "first response time": "FRT",
  "net revenue": "net sales",
};

// biome-ignore format: a list
export const NEW_TERMS = ["repeat buyer", "dormant account", "booked revenue", "win-back", "cost to serve", "trial conversion", "late payer", "peak season"];
export const COLUMNS = ["region", "status", "email", "customer_id", "channel", "currency"];
export const TAGS = ["finance", "deprecated", "gold", "gdpr", "needs-review", "quarter-end"];
export const TEAMS = ["risk", "rev-ops", "insights", "treasury", "data-quality"];
export const COLLEAGUES = ["Priya", "Jonas", "Marta", "Kenji", "Amélie", "Tom"];

export const DESCRIPTIONS = [
  "Rebuilt every night, do not edit",
  "Amounts are before tax",
  "Source of truth for month-end",
  "Test accounts are left out",
];
