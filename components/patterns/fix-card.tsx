import { Card } from "@/components/ui/card";
import { Term } from "@/components/ui/term";
import type { Pattern } from "@/lib/fixes/list-patterns";
import { formatScore } from "@/lib/fixes/rank";
import { OWNER_LABELS, PART_LABELS } from "@/lib/model/patterns";
import { formatCount } from "@/lib/util/format";

export function FixCard({ pattern }: { pattern: Pattern }) {
  const { whatToFix, owner, part, effort, score, conversations, customers } = pattern;
  return (
    <Card title="What to fix">
      <p className="wrap-anywhere whitespace-pre-line">{whatToFix}</p>
      <dl className="mt-3 grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 border-t pt-3 [&_dt]:text-muted">
        <dt>Owner</dt>
        <dd>{OWNER_LABELS[owner]}</dd>
        {part && (
          <>
            <dt>
              <Term name="part">Part</Term>
            </dt>
            <dd>{PART_LABELS[part]}</dd>
          </>
        )}
        <dt>
          <Term name="effort">Effort</Term>
        </dt>
        <dd>{effort}</dd>
        <dt>
          <Term name="score">Score</Term>
        </dt>
        <dd>
          {formatScore(score)}{" "}
          <span className="text-muted">
            = {formatCount(conversations)} × {formatCount(Math.max(customers, 1))} ÷ {effort}
          </span>
        </dd>
      </dl>
    </Card>
  );
}
