export const AUDIT_SUBJECTS = {
  keys: "Keys",
  people: "People",
  settings: "Settings",
  taxonomy: "Taxonomy",
  patterns: "Patterns",
  erasure: "Erasure",
} as const;

export type AuditSubject = keyof typeof AUDIT_SUBJECTS;
