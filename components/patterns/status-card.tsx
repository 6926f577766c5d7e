import { markExpectedAction, setStatusAction } from "@/actions/patterns";
import { ActionButton } from "@/components/access/action-button";
import { ActionForm } from "@/components/access/action-form";
import { visibleText } from "@/components/conversations/visible-text";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { TextLink } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { Successor } from "@/lib/fixes/check-fix";
import { type ChosenStatus, nextStatuses, type PatternEvent } from "@/lib/fixes/life-cycle";
import { describeCheck, describeRate } from "@/lib/fixes/wording";
import { GLOSSARY } from "@/lib/model/glossary";
import { STATUS_LABELS, type Status } from "@/lib/model/patterns";
import { StatusBadge } from "./badges";
import { patternHref } from "./links";
import type { PatternProps } from "./pattern-header";

const STEPS: Record<ChosenStatus, { verb: string; consequence: string }> = {
  open: { verb: "Reopen", consequence: "It goes back on the fix list." },
  ticketed: {
    verb: "Mark ticketed",
    consequence: "Traffic from now until the fix becomes the baseline for measuring that fix.",
  },
  fixed: {
    verb: "Mark fixed",
    consequence: "The next conversations are compared with those before, to verify the fix.",
  },
  wont_fix: { verb: "Won't fix", consequence: "It leaves the fix list, and is still counted." },
};

interface StatusDialogProps {
  slug: string;
  id: string;
  status: ChosenStatus;
  timeZone: string;
}

/** A step that was taken is no longer offered, which is what closes its dialog. */
function StatusDialog({ slug, id, status, timeZone }: StatusDialogProps) {
  const { verb, consequence } = STEPS[status];
  return (
    <Dialog title={verb} description={consequence} trigger={<Button size="sm">{verb}</Button>}>
      <ActionForm action={setStatusAction.bind(null, slug, id, status)} submitLabel={verb}>
        {status === "fixed" && (
          <Field label="Deployed at" hint={`In ${timeZone}. Leave it empty for now.`}>
            <Input name="at" type="datetime-local" />
          </Field>
        )}
        <Field label="Note" hint="Optional: a link, or a reason.">
          <Input name="note" />
        </Field>
      </ActionForm>
    </Dialog>
  );
}

const TONES: Partial<Record<Status, "info" | "success" | "warning">> = {
  fixed: "info",
  verified: "success",
  regressed: "warning",
};

type StatusCardProps = PatternProps & {
  history: PatternEvent[];
  successor: Successor;
  timeZone: string;
};

function Measurement({ slice, pattern, history, successor, timeZone }: StatusCardProps) {
  const { fixCheck: check, fixedAt, status } = pattern;
  const wasSentBack = history[0]?.actor === null;
  const tone = TONES[status] ?? (wasSentBack ? "warning" : null);
  if (!check || !fixedAt || !tone) return null;
  const since = check.baseline === "since_ticket" ? "the ticket" : "its first occurrence";
  const until = check.baselineUntil ? "an earlier fix" : "then";
  return (
    <Notice tone={tone}>
      <p>{describeCheck(check)}</p>
      {successor && (
        <p className="mt-1">
          In its place:{" "}
          <TextLink href={patternHref(slice, successor.id)}>
            {visibleText(successor.title)}
          </TextLink>
        </p>
      )}
      <p className="mt-1 text-muted text-xs">
        Fixed <Time value={fixedAt} timeZone={timeZone} />. From {since} until {until}, it affected{" "}
        {describeRate(check.before)} of the conversations that it could have.
        {check.graderVersion !== null && ` Grader version ${check.graderVersion}.`}
      </p>
    </Notice>
  );
}

export function StatusCard(props: StatusCardProps) {
  const { slice, pattern, canEdit, history, timeZone } = props;
  const target = { slug: slice.slug, id: pattern.id };
  return (
    <Card title="Status" actions={<StatusBadge status={pattern.status} />}>
      <div className="space-y-3">
        <Measurement {...props} />
        {canEdit && (
          <div className="flex flex-wrap gap-2">
            {nextStatuses(pattern.status).map((status) => (
              <StatusDialog key={status} {...target} status={status} timeZone={timeZone} />
            ))}
            <ActionButton
              title={GLOSSARY.expected}
              action={markExpectedAction.bind(null, slice.slug, pattern.id, !pattern.expected)}
            >
              {pattern.expected ? "Not expected" : "Mark expected"}
            </ActionButton>
          </div>
        )}
        <ol aria-label="History" className="space-y-2 text-muted text-xs">
          {history.map(({ ordinal, status, actor, note, createdAt }) => (
            <li key={ordinal} className="wrap-anywhere">
              <span className="font-medium text-ink">{STATUS_LABELS[status]}</span> by{" "}
              {actor ?? "measurement"}, <Time value={createdAt} timeZone={timeZone} />
              {note && <p>{note}</p>}
            </li>
          ))}
          <li>
            <span className="font-medium text-ink">Found</span>{" "}
            <Time value={pattern.createdAt} timeZone={timeZone} />
          </li>
        </ol>
      </div>
    </Card>
  );
}
