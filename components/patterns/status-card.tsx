import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { nextStatuses, type PatternEvent } from "@/lib/fixes/life-cycle";
import type { Pattern } from "@/lib/fixes/list-patterns";
import { describeCheck, describeRate } from "@/lib/fixes/wording";
import { STATUS_LABELS, type Status } from "@/lib/model/patterns";
import { StatusBadge } from "./badges";
import type { PatternProps } from "./pattern-header";
import { ExpectedButton, StatusDialog } from "./status-controls";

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
            <ExpectedButton {...target} expected={pattern.expected} />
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
