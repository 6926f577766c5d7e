import { markExpectedAction, setStatusAction } from "@/actions/patterns";
import { ActionButton } from "@/components/access/action-button";
import { ActionForm } from "@/components/access/action-form";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { type ChosenStatus, nextStatuses, type PatternEvent } from "@/lib/fixes/life-cycle";
import type { Pattern } from "@/lib/fixes/list-patterns";
import { describeCheck, describeRate } from "@/lib/fixes/wording";
import { GLOSSARY } from "@/lib/model/glossary";
import { STATUS_LABELS, type Status } from "@/lib/model/patterns";
import { StatusBadge } from "./badges";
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

function Measurement({ pattern, timeZone }: { pattern: Pattern; timeZone: string }) {
  const { fixCheck: check, fixedAt, status } = pattern;
  const tone = TONES[status];
  if (!check || !fixedAt || !tone) return null;
  const since = check.baseline === "since_ticket" ? "the ticket" : "it first struck";
  return (
    <Notice tone={tone}>
      <p>{describeCheck(check)}</p>
      <p className="mt-1 text-muted text-xs">
        Fixed <Time value={fixedAt} timeZone={timeZone} />. From {since} until then, it affected{" "}
        {describeRate(check.before)} of the conversations that it could have.
        {check.graderVersion !== null && ` Grader version ${check.graderVersion}.`}
      </p>
    </Notice>
  );
}

type StatusCardProps = PatternProps & { history: PatternEvent[]; timeZone: string };

export function StatusCard({ slice, pattern, canEdit, history, timeZone }: StatusCardProps) {
  const target = { slug: slice.slug, id: pattern.id };
  return (
    <Card title="Status" actions={<StatusBadge status={pattern.status} />}>
      <div className="space-y-3">
        <Measurement pattern={pattern} timeZone={timeZone} />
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
