export const AUDIT_SUBJECTS = {
  keys: "Keys",
  people: "People",
  settings: "Settings",
  erasure: "Erasure",
} as const;

export type AuditSubject = keyof typeof AUDIT_SUBJECTS;
