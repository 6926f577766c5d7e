import { removeRouteAction, saveRouteAction } from "@/actions/integrations";
import { ActionButton } from "@/components/access/action-button";
import { FormDialog } from "@/components/access/form-dialog";
import { Code } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { TicketRoute } from "@/db/schema/integrations";
import { MAX_DAILY_TICKETS } from "@/lib/integrations/daily";
import { OWNER_LABELS, OWNERS } from "@/lib/model/patterns";
import type { Owner } from "@/lib/model/results";
import { TRACKER_LABELS, type TrackerName } from "@/lib/model/tickets";
import { Row, RowList } from "./row-list";
import { SettingsSection } from "./settings-section";

interface RouteProps {
  slug: string;
  owner: Owner;
  route: TicketRoute | undefined;
  trackers: readonly TrackerName[];
}

function describeRoute(route: TicketRoute | undefined): string {
  if (!route) return "No tracker. Tickets can be copied as Markdown.";
  const when =
    route.dailyFromScore === null ? "by hand" : `daily from a score of ${route.dailyFromScore}`;
  return `${TRACKER_LABELS[route.tracker]}, ${route.target}, ${when}`;
}

function RouteDialog({ slug, owner, route, trackers }: RouteProps) {
  return (
    <FormDialog
      title={`Tickets for ${OWNER_LABELS[owner].toLowerCase()}`}
      opener={route ? "Change" : "Choose"}
      openerLabel={`${route ? "Change" : "Choose"} the tracker of ${OWNER_LABELS[owner]}`}
      action={saveRouteAction.bind(null, slug, owner)}
      submitLabel="Save"
    >
      <Field label="Tracker">
        <Select name="tracker" defaultValue={route?.tracker}>
          {trackers.map((name) => (
            <option key={name} value={name}>
              {TRACKER_LABELS[name]}
            </option>
          ))}
        </Select>
      </Field>
      <Field
        label="Team or repository"
        hint="A Linear team's key, such as ENG, or a repository, such as acme/catalog."
      >
        <Input name="target" required defaultValue={route?.target} />
      </Field>
      <Field
        label="File daily from a score of"
        hint={`At most ${MAX_DAILY_TICKETS} a day. Leave it empty to file by hand only.`}
      >
        <Input
          name="dailyFromScore"
          type="number"
          step="any"
          defaultValue={route?.dailyFromScore ?? ""}
        />
      </Field>
    </FormDialog>
  );
}

interface RoutesSectionProps extends Pick<RouteProps, "slug" | "trackers"> {
  routes: readonly TicketRoute[];
  canEdit: boolean;
}

export function RoutesSection({ slug, routes, trackers, canEdit }: RoutesSectionProps) {
  return (
    <SettingsSection
      title="Tickets"
      description="Where each owner's tickets go. A ticket quotes asks and outputs, so choose a private place."
    >
      {trackers.length === 0 && (
        <Notice>
          Set <Code>VALUELOOP_LINEAR_KEY</Code> or <Code>VALUELOOP_GITHUB_TOKEN</Code>, and restart.
          Keys are kept in the environment, never in the database.
        </Notice>
      )}
      <RowList label="Ticket routes">
        {OWNERS.map((owner) => {
          const route = routes.find((each) => each.owner === owner);
          return (
            <Row key={owner} title={OWNER_LABELS[owner]} detail={describeRoute(route)}>
              {canEdit && trackers.length > 0 && (
                <RouteDialog slug={slug} owner={owner} route={route} trackers={trackers} />
              )}
              {canEdit && route && (
                <ActionButton variant="ghost" action={removeRouteAction.bind(null, slug, owner)}>
                  Remove
                </ActionButton>
              )}
            </Row>
          );
        })}
      </RowList>
    </SettingsSection>
  );
}
