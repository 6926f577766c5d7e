import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { requireProject } from "@/actions/access/session";
import { fileTicketAction, syncTicketAction } from "@/actions/patterns";
import type { ProjectPageProps } from "@/app/projects/[project]/page-props";
import { ActionButton } from "@/components/access/action-button";
import { TicketFault } from "@/components/patterns/ticket-fault";
import { TicketPreview } from "@/components/patterns/ticket-preview";
import { CopyButton } from "@/components/ui/copy-button";
import { TextLink } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { projectHref } from "@/lib/filters/filters";
import { findPattern } from "@/lib/fixes/find-pattern";
import { loadDossier } from "@/lib/integrations/dossier";
import { listRoutes } from "@/lib/integrations/routes";
import { findTicket } from "@/lib/integrations/ticket-rows";
import { asMarkdown, composeTicket } from "@/lib/integrations/ticket-text";
import { OWNER_LABELS } from "@/lib/model/patterns";
import { roleAllows } from "@/lib/model/roles";
import { TRACKER_LABELS } from "@/lib/model/tickets";
import { getConfig } from "@/lib/runtime/config";

export const metadata: Metadata = { title: "Ticket" };

export default async function TicketPage({ params }: ProjectPageProps<{ id: string }>) {
  const { project: slug, id } = await params;
  const { db, user, project } = await requireProject(slug);
  const pattern = await findPattern(db, project, id);
  if (!pattern) notFound();

  const text = composeTicket(await loadDossier(db, project, getConfig(), pattern.id));
  const ticket = await findTicket(db, project.id, pattern.id);
  const route = (await listRoutes(db, project.id)).find(({ owner }) => owner === pattern.owner);
  const canEdit = roleAllows(user.role, "member");
  const canFile = route && !ticket && canEdit;
  const actions = (
    <>
      <CopyButton text={asMarkdown(text)} label="Copy as Markdown" size="md" />
      {canFile && (
        <ActionButton
          variant="primary"
          size="md"
          action={fileTicketAction.bind(null, slug, pattern.id)}
        >
          File in {TRACKER_LABELS[route.tracker]}: {route.target}
        </ActionButton>
      )}
      {canEdit && ticket?.state === "filing" && (
        <ActionButton
          variant="primary"
          size="md"
          action={syncTicketAction.bind(null, slug, ticket.id)}
        >
          Try filing again
        </ActionButton>
      )}
    </>
  );

  return (
    <>
      <PageHeader
        title="Ticket"
        back={{ label: "Pattern", href: projectHref(slug, `patterns/${pattern.id}`) }}
        actions={actions}
      />
      {ticket?.url && (
        <Notice tone="success">
          Filed as{" "}
          <TextLink href={ticket.url} rel="noreferrer">
            {ticket.reference}
          </TextLink>
          . Below is the text with today's figures.
        </Notice>
      )}
      {ticket?.state === "filing" && !ticket.problem && (
        <Notice>It is being filed in {TRACKER_LABELS[ticket.tracker]}.</Notice>
      )}
      {ticket && <TicketFault ticket={ticket} />}
      {!ticket && !route && (
        <Notice>
          {OWNER_LABELS[pattern.owner]} has no tracker yet. An admin chooses one under{" "}
          <TextLink href={projectHref(slug, "settings/integrations")}>
            Settings › Integrations
          </TextLink>
          .
        </Notice>
      )}
      <TicketPreview {...text} />
    </>
  );
}
