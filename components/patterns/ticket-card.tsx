import { syncTicketAction } from "@/actions/patterns";
import { ActionButton } from "@/components/access/action-button";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { ButtonLink, TextLink } from "@/components/ui/link";
import type { Ticket } from "@/db/schema/integrations";
import { projectHref } from "@/lib/filters/filters";
import { TICKET_STATE_LABELS, TRACKER_LABELS } from "@/lib/model/tickets";
import { TicketFault } from "./ticket-fault";

interface TicketCardProps {
  slug: string;
  patternId: string;
  ticket: Ticket | null;
  canEdit: boolean;
}

export function TicketCard({ slug, patternId, ticket, canEdit }: TicketCardProps) {
  const preview = (
    <ButtonLink
      href={projectHref(slug, `patterns/${patternId}/ticket`)}
      size="sm"
      variant={ticket ? "secondary" : "primary"}
    >
      {ticket ? "Its text" : "Preview the ticket"}
    </ButtonLink>
  );
  return (
    <Card title="Ticket" actions={preview}>
      {ticket ? (
        <div className="flex flex-wrap items-center gap-2">
          {ticket.url && (
            <TextLink href={ticket.url} rel="noreferrer">
              {ticket.reference}
            </TextLink>
          )}
          <Badge>
            {TICKET_STATE_LABELS[ticket.state]} in {TRACKER_LABELS[ticket.tracker]}
          </Badge>
          {canEdit && (
            <ActionButton variant="ghost" action={syncTicketAction.bind(null, slug, ticket.id)}>
              {ticket.state === "filing" ? "Try again" : "Sync now"}
            </ActionButton>
          )}
          <TicketFault ticket={ticket} />
        </div>
      ) : (
        <p className="text-muted">None yet. File it in Linear or GitHub, or copy it as Markdown.</p>
      )}
    </Card>
  );
}
