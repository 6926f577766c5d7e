import { Notice } from "@/components/ui/notice";
import type { Ticket } from "@/db/schema/integrations";
import { isGivenUp } from "@/lib/integrations/ticket-rows";

/** What went wrong in the last exchange with the tracker, and what happens next. */
export function TicketFault({ ticket }: { ticket: Ticket }) {
  if (!ticket.problem) return null;
  return (
    <Notice tone="warning" className="basis-full">
      <p>{ticket.problem}</p>
      <p className="mt-1 text-muted text-xs">
        {isGivenUp(ticket)
          ? "The same request would be refused again, so it is not repeated until you ask."
          : "It will be tried again automatically."}
      </p>
    </Notice>
  );
}
