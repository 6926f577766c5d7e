import type { TicketState } from "@/lib/model/tickets";

export interface TicketText {
  title: string;
  /** Markdown. */
  body: string;
}

export interface Issue {
  /** Such as ENG-12 or acme/catalog#12. */
  reference: string;
  url: string;
  state: Exclude<TicketState, "filing">;
  closedAt: Date | null;
}

/** What a tracker needs to know of one of our tickets. */
export interface TicketKey {
  id: string;
  target: string;
  reference: string | null;
  createdAt: Date;
}

export interface Tracker {
  /** Throws unless the key can see this repository or team. */
  check(target: string): Promise<void>;
  create(ticket: TicketKey, text: TicketText): Promise<Issue>;
  /** Null when it never arrived, or has been deleted. */
  find(ticket: TicketKey): Promise<Issue | null>;
  reopen(ticket: TicketKey): Promise<void>;
  comment(ticket: TicketKey, body: string): Promise<void>;
}
