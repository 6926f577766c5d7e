export const AUDIT_SUBJECTS = {
  keys: "Keys",
  people: "People",
  settings: "Settings",
  conversations: "Conversations",
  taxonomy: "Taxonomy",
  patterns: "Patterns",
  erasure: "Erasure",
} as const;

export type AuditSubject = keyof typeof AUDIT_SUBJECTS;
